"""The manual against the product that it describes."""

import re
from pathlib import Path

import pytest

from bot.host.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_every_link_and_named_file_exists(file):
    text = file.read_text(encoding="utf-8")
    links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)', text)
    named = re.findall(r"`((?:hanoi|db|bot|cogs|tests|benchmarks|tools)/[\w/.]*)`", text)
    paths = [file.parent / link for link in links] + [ROOT / name for name in named]
    assert {path.name for path in paths if not path.exists()} <= {"middle.py"}


def test_every_setting_is_documented_and_in_the_example():
    settings = [name.upper() for name in Settings.model_fields]
    assert re.findall(r"(?m)^\| `([A-Z_]+)` \|", page("hosting")) == settings
    assert re.findall("([A-Z_]+)=", (ROOT / ".env.example").read_text()) == settings
