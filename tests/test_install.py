"""The package as a host gets it: installed afresh, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.demo_page import demo_page, running_demo

pytestmark = pytest.mark.install
ROOT = Path(__file__).parents[1]


def run(*command, cwd):
    without_a_compiler = {**os.environ, "PIP_ONLY_BINARY": ":all:"}
    done = subprocess.run(command, cwd=cwd, env=without_a_compiler, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files as they are now, committed or not."""
    copy = tmp_path / "source"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *command, cwd=copy)
    return copy


def install(requirement, folder):
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run("venv/bin/pip", "install", "-c", ROOT / "constraints.txt", requirement, cwd=folder)
    return folder / "venv/bin/hanoi-bot"


@pytest.mark.parametrize("python", [f"python3.{minor}" for minor in range(11, 16)])
def test_the_readmes_two_commands_install_on_every_python_that_it_names(source, python):
    if not shutil.which(python) or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"{python} is not installed")
    run("make", ".venv/.demo", f"PYTHON={python}", cwd=source)
    with running_demo(source, [source / ".venv/bin/hanoi-bot"]) as url, demo_page(url) as demo:
        demo.type("/hanoi animate 2", "3 moves")
    run("make", ".venv/.ready", f"PYTHON={python}", cwd=source)
    run(".venv/bin/pytest", "README.md", "tests/db/test_backups.py", cwd=source)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_both_forms_of_the_demo(tmp_path, source, route):
    requirement = f"hanoi-bot[demo] @ git+file://localhost{source}"  # older pips need the host
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=tmp_path)
        requirement = f"{next(tmp_path.glob('*.whl'))}[demo]"
    hanoi_bot = install(requirement, tmp_path)
    shutil.rmtree(source)
    assert "15. disc 1: B → C" in run(hanoi_bot, "demo", "/hanoi solve 4", cwd=tmp_path)
    assert "[Reveal answer]" in run(hanoi_bot, "demo", "/hanoi trivia", cwd=tmp_path)
    with running_demo(tmp_path, [hanoi_bot]) as url, demo_page(url) as demo:
        demo.type("/hanoi animate 2", "3 moves")


def test_the_files_that_the_dockerfile_copies_make_a_working_install(tmp_path, source):
    dockerfile, context = (source / "Dockerfile").read_text(), tmp_path / "context"
    context.mkdir()
    copied = [
        name
        for line in re.findall(r"(?m)^COPY (?!--)(.*) \S+$", dockerfile)
        for name in line.split()
    ]
    assert re.findall(r"(?m)^!(.*)", (source / ".dockerignore").read_text()) == copied
    for name in copied:
        shutil.move(source / name, context / name)
    hanoi_bot = install(f"{context}[postgres]", tmp_path)
    report = subprocess.run([hanoi_bot, "doctor"], cwd=tmp_path, capture_output=True, text=True)
    assert "ok   database" in report.stdout and "DISCORD_TOKEN is not set" in report.stdout


def test_without_extras_it_says_which_one_is_needed(tmp_path, source):
    hanoi_bot = install(source, tmp_path)
    (tmp_path / ".env").write_text("DATABASE_URL=postgresql://localhost/hanoi")
    for arguments, extra in ((["demo"], "[demo]"), (["backup", "copy.db"], "[postgres]")):
        done = subprocess.run([hanoi_bot, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 78 and extra in done.stderr
