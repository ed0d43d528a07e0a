"""How often a comparison of synthetic runs errs, and how small a change it finds."""

import bisect
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from harness import Bench, Row, output_of, progress

RUNS_A_SIDE = (1, 3, 5)
SEED = 2026
POWER = 0.8
LARGEST_PERCENT = 63


@cache
def tally(build: Path, machine: str, runs: int, percent: int, trials: int) -> dict[str, int]:
    progress(f"{trials} trials of {runs} against {runs}, {machine}, {percent}% slower")
    arguments = [str(argument) for argument in (machine, runs, percent, trials, SEED)]
    counts: dict[str, int] = json.loads(
        output_of([build / "tests/bench/compare-trials", *arguments])
    )
    return counts


def smallest_found(build: Path, runs: int, outcome: str, trials: int) -> int:
    """Every size meets the same noise, so a larger one is found at least as often."""
    return bisect.bisect_left(
        range(LARGEST_PERCENT + 1),
        POWER * trials,
        key=lambda percent: tally(build, "loaded", runs, percent, trials)[outcome],
    )


def comparing(bench: Bench) -> Iterator[Row]:
    """Comparing synthetic runs"""
    trials = bench.scaled(1000)
    for machine in ("quiet", "loaded"):
        for runs in RUNS_A_SIDE:
            counts = tally(bench.build, machine, runs, 0, trials)
            for outcome, name in [
                ("any_change", "Any false verdict"),
                ("gate_failed", "False failures of a 5% gate"),
            ]:
                work = f"{name}, {machine} machine, {runs} a side"
                share = 100 * counts[outcome] / trials
                yield Row(work, f"{counts[outcome]} of {trials:,}", share, "%", 5)

    trials = bench.scaled(200)
    for runs in RUNS_A_SIDE:
        for outcome, name in [
            ("task_slower", "is called slower"),
            ("gate_failed", "fails the gate"),
        ]:
            percent = smallest_found(bench.build, runs, outcome, trials)
            found = tally(bench.build, "loaded", runs, percent, trials)[outcome]
            work = f"Smallest slowdown of a task that {name}, {runs} a side"
            yield Row(work, f"{found} of {trials}", percent, "%")
