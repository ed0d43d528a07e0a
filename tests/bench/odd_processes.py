"""How fast odd processes are found in synthetic jobs, and how often wrongly or not at all."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, output_of, progress

# No threshold was chosen with these seeds in sight.
FIRST_SEED = 700_000
SHAPE = ("--workers=1", "--steps=16", "--reads=4", "--roughness=5")

# The odd ranks, and the ranks outside the largest group.
Outcome = tuple[set[str], set[str]]


def generate(bench: Bench, seed: int, n_ranks: int, *flags: str) -> Path:
    folder = bench.scratch / "synthetic-job"
    shutil.rmtree(folder, ignore_errors=True)
    generator = bench.build / "data/sample/generate-trace"
    output_of([generator, f"--seed={seed}", f"--ranks={n_ranks}", *SHAPE, *flags, folder])
    return folder


def analyse(bench: Bench, folder: Path) -> Outcome:
    result = json.loads(output_of([bench.cli, "anomalies", "--format=json", folder]))
    rows = result["tables"]["processes"]
    return (
        {row["process"] for row in rows if row["outlier"]},
        {row["process"] for row in rows if row["cluster"] > 1},
    )


def list_cases(n_ranks: int) -> list[tuple[str, list[str], Outcome]]:
    n_second = max(n_ranks // 10, 3)
    second = {f"rank {rank}" for rank in range(n_ranks - n_second, n_ranks)}
    straggler: Outcome = ({"rank 2"}, set())
    stretch = ["--straggler=2", "--slow-from=50", "--slow-until=75"]
    return [
        ("False alarms in a uniform job", [], (set(), set())),
        ("Missed or wrong, I/O twice as slow", ["--straggler=2", "--slowdown=2"], straggler),
        ("Missed or wrong, four times as slow for a quarter", stretch, straggler),
        ("Missed or wrong, a second group", [f"--second-group={n_second}"], (set(), second)),
    ]


def odd_processes(bench: Bench) -> Iterator[Row]:
    """Finding odd processes in synthetic jobs"""
    job = generate(bench, FIRST_SEED, 1000, "--straggler=2", "--second-group=100")
    timings = bench.time({view: [bench.cli, view, job] for view in ("layers", "anomalies")})
    ratio = timings["anomalies"].median / timings["layers"].median
    yield Row("`anomalies`, 1,000 ranks", str(timings["anomalies"]), ratio, "× `layers`", 3)

    for n_ranks, n_jobs in ((8, 200), (64, 100), (1000, 40)):
        n_seeds = bench.scaled(n_jobs)
        for work, flags, expected in list_cases(n_ranks):
            progress(f"{work}: {n_seeds} jobs of {n_ranks} ranks")
            seeds = range(FIRST_SEED, FIRST_SEED + n_seeds)
            wrong = sum(
                analyse(bench, generate(bench, seed, n_ranks, *flags)) != expected for seed in seeds
            )
            measured = f"{wrong} of {n_seeds}"
            yield Row(f"{work}, {n_ranks:,} ranks", measured, 100 * wrong / n_seeds, "%", aim=5)
