import re


async def test_help_lists_every_command_and_what_is_stored(ann):
    card = await ann.run("help")
    listed = re.findall(r"(?m)^`/(hanoi [a-z ]+)`$", card.text)
    assert sorted(listed) == sorted(ann.actor.available_commands(ann.channel))
    assert "Never put a larger disc on a smaller" in card and "Your data" in card
