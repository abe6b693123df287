PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# The tests start many processes, each of which would otherwise compile the whole bot.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test test-sweeps test-browser test-install lint format bench screenshots translations

demo: .venv/.demo
	$(BIN)/hanoi-bot demo

run: .venv/.run
	$(BIN)/hanoi-bot run

test: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal

test-sweeps: $(READY)
	$(BIN)/pytest -q -n auto --dist worksteal -m sweep

test-browser: $(READY)
	$(BIN)/pytest -q -m browser

test-install: $(READY)
	$(BIN)/pytest -q -m install

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# hanoi-viz is a baseline. Its package is also called hanoi, so it is kept out of the way.
bench: $(READY)
	$(BIN)/pip install -q --no-deps --upgrade --target .venv/hanoi-viz hanoi-viz==0.3.8
	$(BIN)/python -m benchmarks $(ONLY)

translations: $(READY)
	$(BIN)/python -m tools.catalogues

screenshots: $(READY)
	$(BIN)/python -m tests.browser.tour

# Each of these installs only what its commands need.
.venv/.run: EXTRAS :=
.venv/.demo: EXTRAS := [demo]
$(READY): EXTRAS := [dev]
.venv/.run .venv/.demo $(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11+ is needed. Name one: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e '.$(EXTRAS)'
	touch $@
