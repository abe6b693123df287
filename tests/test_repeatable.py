"""The suite's own promise: a test has the same result in every run, and in any order."""

from bot.games import reviews, turns
from db.engine.database import new_id
from hanoi import Rules
from hanoi.dealing.dealer import scramble
from tests.chance import seeded
from tests.memory import forget_everything


async def test_a_seed_decides_ids_and_deals_here_and_in_a_worker(workers):
    async def dealt(seed):
        deal = scramble, Rules.named("classic"), 8
        with seeded(seed):
            return new_id(), deal[0](*deal[1:]), await workers.quick.run(1, *deal)

    first, again, other = [await dealt(seed) for seed in ("one", "one", "two")]
    assert first == again
    assert all(one != two for one, two in zip(first, other, strict=True))


def test_every_kind_of_cache_is_forgotten():
    reviews._replays.results[1] = turns._recent[1] = b"old"
    forget_everything()
    assert not reviews._replays.results and not turns._recent
