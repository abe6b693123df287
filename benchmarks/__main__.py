"""`make bench`, or `make bench ONLY="pages cpu"`."""

import asyncio
import gc
import sys

from benchmarks import (
    big_jobs,
    challenge,
    clicks,
    course,
    leaderboard,
    lessons,
    post,
    rush,
    small_host,
    solving,
    sprint,
)

BENCHMARKS = {
    "cpu": clicks.cpu,
    "languages": clicks.languages,
    "pages": solving.pages,
    "stream": solving.stream,
    "leaderboard": leaderboard.leaderboard,
    "latency": clicks.latency,
    "memory": clicks.memory,
    "rush": rush.rush,
    "sprint": sprint.sprint,
    "course": course.course,
    "lessons": lessons.lessons,
    "training": lessons.dealing,
    "one-worker": small_host.one_worker,
    "idle-workers": small_host.idle_workers,
    "hand-ins": challenge.hand_ins,
    "individual": challenge.individual_puzzles,
    "closing": challenge.closing,
    "posts": post.posts,
    "deletions": big_jobs.deletions,
    "exports": big_jobs.exports,
    "reviews": big_jobs.reviews,
    "hostile": big_jobs.hostile,
    "backups": big_jobs.backups,
}


async def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {' '.join(BENCHMARKS)}")
    # This process keeps every request that it gets, so a full garbage collection here is slow, and
    # would be timed as the bot's delay. They are run only between benchmarks.
    gc.set_threshold(*gc.get_threshold()[:2], 2**30)
    for name in names or BENCHMARKS:
        gc.collect()
        async for comparison in BENCHMARKS[name]():
            print(comparison, flush=True)


asyncio.run(main(sys.argv[1:]))
