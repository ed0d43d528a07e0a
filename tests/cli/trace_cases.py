"""What the tests of checkpoints and of ranks share."""

import gzip
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ["ANEMO_CLI"])
GENERATOR = os.path.abspath(os.environ["ANEMO_TRACE_GENERATOR"])
EPOCH = 1_700_000_000_000_000


def line(name, pid, args, **fields):
    record = {"name": name, "cat": "POSIX", "pid": pid, "tid": pid, "ph": "M", **fields}
    return json.dumps({**record, "args": {"hhash": "h", **args}}) + "\n"


def read(pid, start, size=100, file="f"):
    return line("read", pid, {"fhash": file, "ret": size}, ph="X", ts=EPOCH + start, dur=10)


def name_file(key, path):
    return line("FH", 1, {"name": path, "value": key})


class TraceTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.traces = self.folder / "traces"
        self.traces.mkdir()

    def write_awkward_traces(self):
        """7,003 reads of 100 bytes, in files that cannot be understood one by one."""
        later = "".join(read(3, 2_000_000 + 999 * i) for i in range(3500))
        for name, text in {
            "a.pfw": read(1, 1_500_000) + '{"name":"re',
            "b.pfw": name_file("f", "/data/first"),
            "c.pfw": name_file("f", "/data/second") + read(2, 2_400_000, file="g") + '{"na',
            "d.pfw.gz": later + read(3, 700_000) + later,  # a glance misses the earliest start
            "d.pfw.gz.zindex": "index",
            "notes.txt": "Not a trace.\n",
            ".hidden": "",
        }.items():
            data = text.encode()
            (self.traces / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)

    def run_command(self, *command, **variables):
        return subprocess.run(command, cwd=self.folder, env={**os.environ, **variables},
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              timeout=100)

    def layers(self, *arguments):
        run = self.run_command(PROGRAM, "layers", "--format=json", *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout)
