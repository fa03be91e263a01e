"""How every Python peer times its work and reports to scripts/bench."""

import json
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

T = TypeVar("T")


def enough(runs: int, seconds: float) -> bool:
    """Ask for more runs of quick work, and fewer of slow, as measure.go does."""
    return any(runs >= n and seconds >= total for n, total in ((1, 5), (2, 2), (5, 1.5), (15, 0.2)))


def report(work: Callable[[], dict[str, float]]) -> None:
    """Print the median time of work, and the answers that it returns."""
    seconds: list[float] = []
    while not enough(len(seconds), sum(seconds)):
        start = time.perf_counter()
        answers = work()
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median_low(seconds), "answers": answers}, default=float))


def run(jobs: Mapping[str, Callable[[T], float]], read: Callable[..., T]) -> None:
    """Time the job that the first argument names. The others say what to read, off the clock."""
    if len(sys.argv) < 3:
        sys.exit(f"usage: {sys.argv[0]} {'|'.join(jobs)} PATH ...")
    job, data = jobs[sys.argv[1]], read(*sys.argv[2:])
    report(lambda: {"score": job(data)})
