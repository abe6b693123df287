"""The cards that `hanoi-bot doctor --channel` tries on Discord, drawn by the cogs' own code."""

from collections.abc import Iterator
from typing import Any

from bot.cards import Card, Divider, Download
from bot.games import solutions, turns
from bot.games.buttons import game_card
from bot.games.solution_card import MOVES_PER_PAGE, SolutionPages, animated_card
from bot.visit import Visit
from cogs.daily.rules import day_numbered
from cogs.play import service as play_service
from cogs.play.cards import TowerGame
from cogs.post.cards import post_card
from cogs.post.service import Post
from db.scores import BoardEntry
from hanoi import Puzzle, Rules
from hanoi.attempt import Attempt

_UPLOAD_LIMIT = 10 * 2**20  # what Discord allows everywhere
_MOST_COMPONENTS, _MOST_CHARACTERS = 40, 4000


async def sample_cards(visit: Visit) -> tuple[dict[str, Card], Card]:
    """Cards by name, and what the first of them becomes after a move. They fill `visit`'s store."""
    tower, four_pegs = Puzzle.tower(5), Rules.named("classic", 4)
    largest = await play_service.start(
        visit, TowerGame.key, Puzzle.tower(four_pegs.max_played, rules=four_pegs)
    )
    game = await play_service.start(visit, TowerGame.key, tower)
    pages = await SolutionPages(Puzzle.tower(64)).book_for(visit)
    gif, _ = await solutions.animation_for(visit, tower, "normal", _UPLOAD_LIMIT)
    listing, _ = await solutions.listing_for(visit, tower, _UPLOAD_LIMIT)
    winner = BoardEntry(1, visit.user_id, visit.player.name, 31, 60_000, visit.now)
    # A past day's, so that a running bot can't take it for today's post.
    post = Post(day_numbered(1), tower.rules, [winner], solved=1, in_par=1, streak=1)
    cards = {
        "a game": await game_card(visit, game),
        "a page of moves": await pages.draw(range(pages.items - MOVES_PER_PAGE, pages.items), []),
        "an animation": animated_card(tower, "An animation", gif),
        "a file": Card(str(tower), Download("hanoi.txt", listing)),
        "the largest card": _filled_to_the_limits(await game_card(visit, largest, more=True)),
        "the post": post_card(post, None),
    }
    moved = await turns.move(visit, game.id, game.game.last.revision, Attempt(0, 2))
    return cards, await game_card(visit, moved)


def _filled_to_the_limits(card: Card) -> Card:
    """With as many components and as much text as any card may have."""
    view: Any = card.render(as_text=False)[0]
    parts = list(_nested(view.to_components()))
    characters = sum(len(part.get("content", "").encode("utf-16-le")) // 2 for part in parts)
    dividers = [Divider()] * (_MOST_COMPONENTS - len(parts) - 1)
    filler = "This text fills the card to Discord's limit. " * 100
    return Card(*card.parts, *dividers, filler[: _MOST_CHARACTERS - characters])


def _nested(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for component in components:
        yield component
        yield from _nested(component.get("components", []))
