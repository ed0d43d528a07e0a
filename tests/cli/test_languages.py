"""Runs the program that ANEMO_CLI names in each language of po/LINGUAS, beside English."""

import csv
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ["ANEMO_CLI"]
SAMPLE = os.environ["ANEMO_SAMPLE"]
LINGUAS = Path(os.environ["ANEMO_SOURCE_ROOT"], "po/LINGUAS").read_text("utf-8")
LANGUAGES = re.sub("#.*", "", LINGUAS).split()
# A decimal comma, and nothing else: the language comes from LANGUAGE.
NUMBERS = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3;3\nEND LC_NUMERIC\n'
# Columns that hold words for people. Every other value is for scripts.
PROSE = {"title", "evidence", "advice", "message", "summary", "label", "action", "name",
         "metric_title"}


def without_prose(value):
    if isinstance(value, dict):
        return [(key, None if key in PROSE else without_prose(value[key])) for key in value]
    return [without_prose(item) for item in value] if isinstance(value, list) else value


@unittest.skipUnless(LANGUAGES, "po/LINGUAS lists no language")
class Languages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        # It warns of each category that is left out, and so never exits with 0.
        subprocess.run(["localedef", "-c", "-f", "UTF-8", cls.folder / "comma.UTF-8"],
                       input=NUMBERS.encode(), capture_output=True)
        if not (cls.folder / "comma.UTF-8/LC_NUMERIC").exists():
            raise unittest.SkipTest("localedef cannot build a locale")
        cls.trace = cls.folder / "trace"
        subprocess.run([os.environ["ANEMO_TRACE_GENERATOR"], "--size", "1", "--ranks", "2",
                        cls.trace], check=True, capture_output=True)

    def output(self, language, *arguments):
        variables = {**os.environ, "LOCPATH": str(self.folder), "LANGUAGE": language,
                     "LANG": "C.UTF-8", "LC_ALL": "", "LC_CTYPE": "C.UTF-8",
                     "LC_MESSAGES": "comma.UTF-8", "LC_NUMERIC": "comma.UTF-8"}
        done = subprocess.run([PROGRAM, *arguments], env=variables, capture_output=True,
                              encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_as_in_english(self, read, *arguments):
        english = read(self.output("en", *arguments))
        self.assertTrue(english)
        for language in LANGUAGES:
            with self.subTest(language=language, arguments=arguments):
                self.assertEqual(read(self.output(language, *arguments)), english)

    def test_help_is_translated(self):
        self.assertIn("Other commands:", self.output("en", "--help"))
        for language in LANGUAGES:
            with self.subTest(language):
                self.assertNotIn("Other commands:", self.output(language, "--help"))

    def test_text_is_translated_with_local_numbers(self):
        def figures(text):
            return sorted(re.findall(r"\d[\d.,]*(?=\s[µm]?s\b|%)", text))

        english = self.output("en", "tasks", "--unit=us", SAMPLE)
        swapped = english.translate(str.maketrans(".,", ",."))
        self.assertIn("Launches", english)
        self.assertRegex(english, r"\d,\d{3} µs +\d+\.\d%")
        for language in LANGUAGES:
            with self.subTest(language):
                text = self.output(language, "tasks", "--unit=us", SAMPLE)
                self.assertNotIn("Launches", text)
                self.assertEqual(figures(text), figures(swapped))

    def test_keywords_in_tables_are_translated(self):
        self.assertRegex(self.output("en", "iterations", SAMPLE), r"  steady  ")
        for language in LANGUAGES:
            with self.subTest(language):
                self.assertNotIn("steady", self.output(language, "iterations", SAMPLE))

    def test_json_is_for_scripts(self):
        calls = [[view, SAMPLE] for view in ("overview", "findings", "iterations", "transfers",
                                             "breakdown", "stats")]
        calls += [["compare", "--base", SAMPLE, "--new", SAMPLE], ["layers", self.trace],
                  ["layers", "--by=proc_name", self.trace], ["findings", self.trace]]
        for call in calls:
            self.assert_as_in_english(lambda text: without_prose(json.loads(text)),
                                      *call, "--format=json")

    def test_csv_is_for_scripts(self):
        def read(text):
            return without_prose(list(csv.DictReader(io.StringIO(text))))

        for view in "tasks", "transfers", "findings":
            self.assert_as_in_english(read, view, "--format=csv", SAMPLE)
        self.assert_as_in_english(str, "convert", "--to=pulse-csv", SAMPLE)


if __name__ == "__main__":
    unittest.main()
