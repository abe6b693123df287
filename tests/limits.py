"""Discord's limits on what a bot sends. discord.py checks few of them."""

import re

_EMPTY_MARKUP = re.compile(r"(?m)^(-#|#+|-) *$|\*\*\*\*")
COMPONENTS_V2 = 1 << 15
ROW, BUTTON, MENU, INPUT, TEXT, GALLERY, FILE, LABEL = 1, 2, 3, 4, 10, 12, 13, 18


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["component"]] if "component" in component else [])


def length(text):
    """In UTF-16 units, the strictest way in which Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def check_request(path, body, house_rules=True):
    """The house rules go beyond Discord's: no stray pings, no empty markup, and alt text."""
    if path.endswith("/commands"):
        for command in body:
            assert check_command(command) <= 8000
    elif not path.endswith("/callback"):
        check_message(body, house_rules)
    elif body["type"] == 8:
        check_choices(body["data"]["choices"])
    elif body["type"] == 9:
        check_modal(body["data"])
    elif body["type"] in (4, 7):
        check_message(body["data"], house_rules)


def check_message(message, house_rules=True):
    mentions = message["allowed_mentions"] if house_rules else message.get("allowed_mentions", {})
    assert not (house_rules and mentions.get("parse"))
    assert all(len(mentions.get(who, [])) <= 100 for who in ("users", "roles"))
    assert len(str(message.get("nonce", ""))) <= 25
    if "components" not in message:
        assert 1 <= length(message["content"]) <= 2000
        return
    assert message["flags"] & COMPONENTS_V2
    assert not message.get("content") and not message.get("embeds")
    parts = list(walk(message["components"]))
    assert len(parts) <= 40
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids)
    assert all(1 <= len(each) <= 100 for each in ids)
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    assert all(text.strip() for text in texts) and sum(map(length, texts)) <= 4000
    assert not (house_rules and any(map(_EMPTY_MARKUP.search, texts))), texts
    shown = []
    for part in parts:
        if part["type"] == ROW:
            kinds = [child["type"] for child in part["components"]]
            assert kinds == [MENU] or (set(kinds) == {BUTTON} and len(kinds) <= 5)
        elif part["type"] == BUTTON:
            assert 1 <= length(part["label"]) <= 80
        elif part["type"] == MENU:
            assert 1 <= len(part["options"]) <= 25 and length(part["placeholder"]) <= 150
            check_choices([{"name": o["label"], "value": o["value"]} for o in part["options"]])
            assert len({option["value"] for option in part["options"]}) == len(part["options"])
            assert all(length(option.get("description", "")) <= 100 for option in part["options"])
        elif part["type"] == GALLERY:
            alts = [item.get("description") or "" for item in part["items"]]
            assert max(map(length, alts)) <= 1024 and (all(alts) or not house_rules)
            shown += [item["media"]["url"] for item in part["items"]]
        elif part["type"] == FILE:
            shown.append(part["file"]["url"])
    assert shown == [f"attachment://{file['filename']}" for file in message.get("attachments", [])]


def check_modal(modal):
    assert length(modal["title"]) <= 45 and len(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        field = label["component"]
        assert label["type"] == LABEL and length(label["label"]) <= 45
        assert length(field.get("placeholder", "")) <= 100 and field.get("max_length", 0) <= 4000


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= length(c["name"]) <= 100 and length(str(c["value"])) <= 100 for c in choices)


def longest(item, field):
    """A text counts once, in whichever language makes it longest."""
    text = max([item[field], *(item.get(f"{field}_localizations") or {}).values()], key=length)
    assert length(text) <= 100
    return text


def check_command(command):
    """Returns how many characters it counts for."""
    options, choices = command.get("options", []), command.get("choices", [])
    if command["type"] == 3 and "contexts" in command:  # a message command, not a string option
        assert 1 <= length(longest(command, "name")) <= 32 and not command.get("description")
        return 0
    assert 1 <= len(command["name"]) <= 32 and command["name"].islower()
    is_entry_point = command.get("handler")  # an Activity's, which has no description
    assert is_entry_point or 1 < length(command["description"]) <= 100
    assert len(options) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert all(abs(command.get(bound, 0)) < 2**53 for bound in ("min_value", "max_value"))
    check_choices(choices)
    texts = [command["name"], longest(command, "description")]
    texts += [longest(choice, "name") + str(choice["value"]) for choice in choices]
    return sum(map(length, texts)) + sum(map(check_command, options))
