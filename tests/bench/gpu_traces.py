"""The benchmark's section on Kineto traces."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import (
    MEGABYTE,
    Bench,
    BenchmarkError,
    Command,
    Row,
    frame_rows,
    output_of,
    peak_megabytes,
    progress,
)

TASKS = "`anemo-cli tasks`"
WC = "`wc -l`"


def generate(bench: Bench, size: int) -> Path:
    progress(f"Generating a Kineto trace of {size} MB")
    path = bench.scratch / f"synthetic-kineto-{size}.json"
    command: Command = [bench.build / "data/sample/generate-kineto", f"--size={size}"]
    with path.open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
        # Otherwise the kernel would write it out while commands are being timed.
        os.fsync(file.fileno())
    return path


def check_that_all_is_read(bench: Bench, path: Path) -> None:
    expected = int(output_of(["grep", "-c", '"cat": "kernel"', path]))
    result = json.loads(output_of([bench.cli, "tasks", "--format", "json", path]))
    found = sum(task["launches"] for task in result["tables"]["tasks"])
    if found != expected:
        raise BenchmarkError(f"grep finds {expected} kernels in {path}, but Anemo {found}")


def gpu_traces(bench: Bench) -> Iterator[Row]:
    """Reading a Kineto trace"""
    size = bench.scaled(1000)
    path = generate(bench, size)
    check_that_all_is_read(bench, path)

    tasks: Command = [bench.cli, "tasks", path]
    timings = bench.time({WC: ["wc", "-l", path], TASKS: tasks})
    for tool, timing in timings.items():
        ratio = timing.median / timings[WC].median
        limit = 20 if tool == TASKS else None
        yield Row(f"{tool}, {size} MB", str(timing), ratio, f"× {WC}", limit)

    peak = peak_megabytes(tasks)
    share = peak * MEGABYTE / path.stat().st_size
    yield Row("Peak memory", f"{peak:.1f} MB", share, "× the file", must=0.33)
    yield from frame_rows(bench, path, "its timeline", "kernel")
    path.unlink()
