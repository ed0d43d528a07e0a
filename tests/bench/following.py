"""The benchmark's section on following a log as it grows."""

import ctypes
import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import MEGABYTE, Bench, BenchmarkError, Command, Row, output_of, progress

RATE = 5 * MEGABYTE
WRITES_PER_SECOND = 20
SECONDS = 20


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    """Of all its threads. /proc would give only hundredths of a second."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock)) != 0:
        raise BenchmarkError("following ended early")
    return time.clock_gettime(clock.value)


def await_file(path: Path, process: subprocess.Popen[bytes]) -> None:
    while not path.exists():
        if process.poll() is not None:
            raise BenchmarkError(f"following ended with status {process.returncode}")
        time.sleep(0.05)


def measure(bench: Bench, view: list[str], size: int, seconds: int) -> tuple[float, int]:
    """The share of a core, and the number of refreshes, while a log of so many MB grows on."""
    text = memoryview(bench.log("llm", bench.scaled(200) + seconds * RATE // MEGABYTE).read_bytes())
    log, output = bench.scratch / "growing.log", bench.scratch / "growing.json"
    command: Command = [bench.cli, *view, "--format", "json", log]
    start, piece = size * MEGABYTE, RATE // WRITES_PER_SECOND
    versions = set()

    output.unlink(missing_ok=True)
    with log.open("wb", buffering=0) as file:
        file.write(text[:start])
        following: Command = [*command, "--follow", "-o", output]
        with subprocess.Popen(following, stderr=subprocess.DEVNULL) as process:
            try:
                await_file(output, process)
                began, cpu_before = time.monotonic(), cpu_seconds(process)
                for step in range(1, seconds * WRITES_PER_SECOND + 1):
                    file.write(text[start:][:piece])
                    start += piece
                    time.sleep(max(began + step / WRITES_PER_SECOND - time.monotonic(), 0))
                    versions.add(output.stat().st_mtime_ns)
                share = (cpu_seconds(process) - cpu_before) / (time.monotonic() - began)
            finally:
                process.terminate()

    if json.loads(output.read_text()) != json.loads(output_of(command)):
        raise BenchmarkError(f"following gives another {view[0]} than reading the finished log")
    return share, len(versions) - 1


def following(bench: Bench) -> Iterator[Row]:
    """Following a log that grows by 5 MB a second"""
    large, seconds = bench.scaled(200), 2 if bench.quick else SECONDS
    shares = {}
    for view, size in [
        ("breakdown", 1),
        ("breakdown", large),
        ("tasks --fold", large),
        ("overview", large),
        ("stats", large),
    ]:
        work = f"`anemo-cli {view} --follow`, from {size} MB"
        progress(work)
        share, refreshes = measure(bench, view.split(), size, seconds)
        shares[view, size] = share
        yield Row(work, f"{refreshes} refreshes in {seconds} s", 100 * share, "% of a core", 25)

    growth = shares["breakdown", large] / shares["breakdown", 1]
    yield Row(f"Reading and sums: `breakdown` from {large} MB against 1 MB", "", growth, "×", 1.5)
