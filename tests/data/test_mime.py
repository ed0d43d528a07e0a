"""Installs the MIME types into a scratch folder, and asks gio what files are."""

import configparser
import gzip
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

TYPES = Path(os.environ["ANEMO_MIME"])
SYSTEM_TYPES = Path("/usr/share/mime/packages/freedesktop.org.xml")
LOG, CSV = "text/x-tornadovm-log", "text/x-tornadovm-csv"
RECORD = b'{\n    "s0": {\n        "TOTAL_TASK_GRAPH_TIME": "7"\n    }\n}\n'
EVENT = b'[\n{"id":1,"name":"read","cat":"POSIX","ph":"X"}\n'

OURS = {
    "run.log": (b"Program output\n" * 200 + RECORD, LOG),
    "dump.json": (RECORD, LOG),
    "slurm-17.out": (RECORD, LOG),
    "old": (RECORD.replace(b"GRAPH", b"SCHEDULE"), LOG),
    "pulse.csv": (b"Task Graph,Task,Metric,Count,Mean,GeoMean,Median,CV(%),Min,Max\n", CSV),
    "tidy.csv": (b"record,kind,graph,task,method,backend,device_id,device,metric,value\n", CSV),
    "rank.pfw": (EVENT, "application/x-dftracer"),
    "rank.pfw.gz": (gzip.compress(EVENT), "application/x-compressed-dftracer"),
}
OTHERS = {
    "server.log": b"GET / 200\n",
    "binary.log": bytes(range(256)),
    "empty.log": b"",
    "mention.log": b"TOTAL_TASK_GRAPH_TIME was high\n",
    "package.json": b'{"name": "x"}\n',
    "list.json": b"[1, 2]\n",
    "prices.csv": b"item,price\ntea,2\n",
    "notes.md": RECORD,
    "Parser.java": RECORD,
    "other.gz": gzip.compress(b"text"),
}


class MimeTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, content in {**OTHERS, **{name: OURS[name][0] for name in OURS}}.items():
            (self.folder / name).write_bytes(content)

    def install(self, name, *packages):
        mime = self.folder / name / "mime"
        (mime / "packages").mkdir(parents=True)
        for package in packages:
            shutil.copy(package, mime / "packages")
        variables = {**os.environ, "XDG_DATA_HOME": str(mime.parent), "PKGSYSTEM_ENABLE_FSYNC": "0"}
        done = subprocess.run(["update-mime-database", mime], env=variables, capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return mime.parent

    def identify(self, names, home, system, attribute="standard::content-type"):
        variables = {"XDG_DATA_HOME": str(home), "XDG_DATA_DIRS": str(system), "LC_ALL": "C"}
        output = subprocess.check_output(["gio", "info", "-a", attribute, *names], text=True,
                                         cwd=self.folder, env={**os.environ, **variables})
        types = [line.split()[1] for line in output.splitlines() if attribute + ":" in line]
        return dict(zip(names, types, strict=True))

    def test_only_our_files_change_type(self):
        plain = self.install("plain", SYSTEM_TYPES)
        nothing = self.folder / "nothing"
        before = self.identify(OTHERS, nothing, plain)
        by_name = "standard::fast-content-type"
        self.assertEqual(before["server.log"], "text/x-log")

        layouts = {
            "package": (nothing, self.install("usr", SYSTEM_TYPES, TYPES)),
            "own prefix": (self.install("home", TYPES), plain),
        }
        for layout, folders in layouts.items():
            with self.subTest(layout):
                self.assertEqual(self.identify(OURS, *folders), {n: OURS[n][1] for n in OURS})
                self.assertEqual(self.identify(OTHERS, *folders), before)
                self.assertEqual(self.identify(OTHERS, *folders, by_name),
                                 self.identify(OTHERS, nothing, plain, by_name))

    def test_the_app_offers_to_open_these_types_alone(self):
        defined = {node.get("type") for node in ElementTree.parse(TYPES).getroot()}
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(os.environ["ANEMO_DESKTOP"], "utf-8")
        metainfo = ElementTree.parse(os.environ["ANEMO_METAINFO"])

        self.assertEqual(set(entry["Desktop Entry"]["MimeType"].rstrip(";").split(";")), defined)
        self.assertEqual({node.text for node in metainfo.iter("mediatype")}, defined)


if __name__ == "__main__":
    unittest.main()
