"""Chance that repeats: a test is dealt the same puzzles in every run, in the workers too."""

import random
import secrets
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from bot.jobs.pool import Pool


@contextmanager
def seeded(seed):
    """Within this, whatever the bot takes from the system's randomness follows from the seed."""
    source, run = random.Random(seed), Pool.run

    def run_seeded(pool, job, *args, **kwargs):
        return run(pool, partial(_seeded_job, source.random(), job), *args, **kwargs)

    with (
        patch.object(random.SystemRandom, "random", source.random),
        patch.object(random.SystemRandom, "getrandbits", source.getrandbits),
        patch.object(secrets, "randbits", source.getrandbits),
        patch.object(Pool, "run", run_seeded),
    ):
        yield


def _seeded_job(seed, job):
    with seeded(seed):
        return job()
