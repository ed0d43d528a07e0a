"""Runs `anemo-cli VIEW --follow` on real files, pipes and a terminal."""

import json
import os
import pty
import signal
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

CLI = os.environ["ANEMO_CLI"]
PATIENCE = 60


def record(graph, ns):
    return f'{{\n    "{graph}": {{\n        "TOTAL_TASK_GRAPH_TIME": "{ns}"\n    }}\n}}\n'


def total_of(document):
    return json.loads(document)["tables"]["totals"][0]["total_ns"]


def read_document(stream):
    lines = []
    for line in stream:
        lines.append(line)
        if line == "}\n":
            break
    return "".join(lines)


class Follow(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.log = Path(scratch.name) / "run.log"
        signal.alarm(PATIENCE)

    def append(self, text):
        with self.log.open("a") as file:
            file.write(text)

    def start(self, *arguments, view="overview", stdout=subprocess.PIPE):
        process = subprocess.Popen(
            [CLI, view, "--follow", *arguments],
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"TERM": "xterm"},
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_file_until_interrupted(self):
        process = self.start("--format=json", self.log)
        self.assertIn("run.log to appear", process.stderr.readline())
        self.append(record("a", 5))
        self.assertEqual(total_of(read_document(process.stdout)), 5)
        self.append(record("a", 7) + record("a", 100)[:-12])
        process.send_signal(signal.SIGINT)
        last = process.stdout.read().split("\n\n")[-1]
        self.assertEqual(total_of(last), 12)
        self.assertIn("cut-off-record", [notice["code"] for notice in json.loads(last)["notices"]])
        self.assertEqual(process.wait(), 0)

    def test_standard_input_until_it_ends(self):
        process = self.start("--format=json", "-")
        print(record("a", 5), file=process.stdin, flush=True)
        self.assertEqual(total_of(read_document(process.stdout)), 5)
        process.stdin.write(record("b", 7))
        process.stdin.close()
        self.assertEqual(total_of(process.stdout.read()), 12)
        self.assertEqual(process.wait(), 0)

    def test_output_file_and_uri(self):
        output = self.log.with_name("out.json")
        self.append(record("a", 5))
        process = self.start("--format=json", "-o", output, self.log.as_uri())
        while not output.exists():
            time.sleep(0.02)
        self.assertEqual(total_of(output.read_text()), 5)
        self.append(record("a", 7))
        process.terminate()
        self.assertEqual(process.wait(), 0)
        self.assertEqual(total_of(output.read_text()), 12)

    def test_graph_that_comes_later(self):
        self.append(record("a", 5))
        process = self.start("--format=json", "--graph=b", self.log)
        self.assertIn("Waiting for more records", process.stderr.readline())
        self.append(record("b", 7))
        self.assertEqual(total_of(read_document(process.stdout)), 7)

    def test_reader_that_leaves(self):
        self.append(record("a", 5))
        process = self.start(self.log)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(), 0)

    def test_terminal(self):
        self.append("".join(record(f"graph{i}", 1000 - i) for i in range(30)))
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (12, 100))
        process = self.start(self.log, view="raw", stdout=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal:
            while b"whole view.\r\n" not in shown:
                shown += terminal.read(4096)
            self.assertIn(b"30 records so far", shown)
            self.assertEqual(shown.count(b"\n"), 11)
            self.assertNotIn(b"graph29", shown)
            process.send_signal(signal.SIGINT)
            while b"graph29" not in shown:
                shown += terminal.read(4096)
            self.assertIn(b"\033[11A", shown)
            self.assertEqual(process.wait(), 0)

    def test_refusals(self):
        self.append(record("a", 5))
        for arguments, text, message in [
            ([self.log, "-"], "", "Only one file"),
            (["-o", self.log, self.log], "", "never overwritten"),
            (["--table=none", self.log], "", "has no table"),
            (["--graph=b", "-"], record("a", 5), "“b”"),
            (["-"], "Hello\n", "error: standard input: "),
        ]:
            with self.subTest(message):
                process = self.start(*arguments)
                out, err = process.communicate(text)
                self.assertIn(message, err)
                self.assertEqual((process.returncode, out), (2, ""))


if __name__ == "__main__":
    unittest.main()
