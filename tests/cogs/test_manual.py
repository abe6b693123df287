"""The manual's table of commands and its example cog, against the running bot."""

import re
import sys

from discord import app_commands

import cogs
from bot.ids import Identified
from tests.test_docs import page
from tools.catalogues import read


async def test_the_table_of_commands_is_the_command_tree(sim):
    """A host's own cog, which nobody has translated, needn't be in the manual."""
    translated = {message.id for message in read("de")}
    table = page("commands").partition("\n## ")[0]
    documented = {
        name: options.replace(",", "").split()
        for names, options in re.findall(r"(?m)^\| (`.*?) \|(.*?)\|", table)
        for name in re.findall("`(.*?)`", names)
    }
    assert documented == {
        command.qualified_name.removeprefix("hanoi "): [
            f"**{each.display_name}**" if each.required else each.display_name
            for each in command.parameters
        ]
        for command in sim.env.bot.hanoi.walk_commands()
        if isinstance(command, app_commands.Command)
        and (command.description in translated or command.name in documented)
    }


async def test_the_example_cog_works(sim, ann, tmp_path, monkeypatch):
    [example] = re.findall(r"(?s)```python\n(.*?)```", page("architecture"))
    (tmp_path / "middle.py").write_text(example, encoding="utf-8")
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    monkeypatch.delitem(sys.modules, "cogs.middle", raising=False)  # from the other engine's run
    sim.has_unmarked_cog = True
    monkeypatch.setattr(Identified, "_by_name", dict(Identified._by_name))
    await sim.restart()
    card = await ann.run("middle", discs=2)
    assert (await ann.press(card, "One more")).position == "ABB"
    assert "/hanoi middle" in await ann.read_help()
