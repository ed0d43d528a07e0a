"""Whether `anemo-cli listen` keeps up with senders that open a connection for each record."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, BenchmarkError, Command, Row, output_of, progress

RATE = 2000
SECONDS = 20


def count_records(bench: Bench, log: Path) -> int:
    overview = json.loads(output_of([bench.cli, "overview", "--format", "json", log]))
    return int(overview["tables"]["totals"][0]["records"])


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def send(bench: Bench, endpoint: str, arguments: Command, programs: int) -> int:
    """Returns the number of records that the programs sent."""
    command: Command = [
        bench.build / "tests/support/fake-tornado",
        "-Dtornado.profiler=True",
        "-Dtornado.log.profiler=True",
        f"-Dtornado.dump.to.ip={endpoint}",
        *arguments,
    ]
    senders = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(programs)]
    outputs = [sender.communicate()[0] for sender in senders]
    if any(sender.returncode != 0 for sender in senders):
        raise BenchmarkError(f"a program could not send to {endpoint}")
    return sum(int(output.split()[-1]) for output in outputs)


def trial(bench: Bench, programs: int) -> Iterator[Row]:
    log, out = bench.log("llm", 1), bench.scratch / "received.json"
    repeat = max(1, round(RATE * bench.scaled(SECONDS) / programs / count_records(bench, log)))
    arguments: Command = [f"--rate={RATE // programs}", f"--repeat={repeat}", log]
    listen: Command = [bench.cli, "listen", "-o", out]
    name = "one program" if programs == 1 else f"{programs} programs"

    progress(f"Listening to {name}")
    with subprocess.Popen(listen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as listener:
        try:
            assert listener.stdout is not None
            endpoint = listener.stdout.readline().decode().strip()
            start = time.perf_counter()
            sent = send(bench, endpoint, arguments, programs)
            cpu = cpu_seconds(listener.pid)
            seconds = time.perf_counter() - start
            # Stopping fetches what is queued, so the backlog is measured before that.
            behind = sent - out.read_bytes().count(b"\n}\n")
        finally:
            listener.send_signal(signal.SIGINT)
    received, size = count_records(bench, out), out.stat().st_size
    out.unlink()

    measured = f"{received:,} of {sent:,} in the file, {size / sent:,.0f} bytes each"
    yield Row(f"Records lost, {name}", measured, abs(sent - received), "records", must=0)
    measured = f"{(sent - behind) / seconds:,.0f} written a second for {seconds:.1f} s"
    pace = seconds * RATE / (sent - behind)
    yield Row(f"Time against the schedule, {name}", measured, pace, "×", must=1.02)
    yield Row(f"Anemo's processor time, {name}", f"{cpu:.2f} s", cpu / seconds, "cores")


def listening(bench: Bench) -> Iterator[Row]:
    """Listening to 2,000 records a second on loopback"""
    for programs in (1, 4):
        yield from trial(bench, programs)
