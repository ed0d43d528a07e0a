"""Usage: fill-page.py TEMPLATE PROGRAM VERSION OUTPUT

Fills the @FIELDS@ of a manual page from what the program prints for --help.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

COMMAND = re.compile(r"^  ([a-z][a-z0-9-]*)  ", re.M)
OPTION = re.compile(r"^  ((?:-\S, )?--[^=\s]+)(?:=(\S+))?(.*(?:\n {3,}.*)*)", re.M)
ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "…": "..."})


class Option(NamedTuple):
    flags: str
    value: str
    description: str


class Help(NamedTuple):
    usage: str
    paragraphs: list[str]
    options: list[Option]
    examples: list[str]


def ask(*command: str) -> str:
    # A sanitized build must not fail here: leaks are for the tests to find.
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    environment["ASAN_OPTIONS"] = "detect_leaks=0"
    return subprocess.check_output([*command, "--help"], env=environment, encoding="utf-8")


def parse(text: str) -> Help:
    usage, *blocks = text.strip().split("\n\n")
    examples = text.partition("\nExamples:\n")[2]
    return Help(
        usage=usage.splitlines()[1].strip(),
        paragraphs=[block for block in blocks if not re.match(r"[\w ]+:\n  ", block)],
        options=[Option(a, b, " ".join(rest.split())) for a, b, rest in OPTION.findall(text)],
        examples=[line.strip() for line in examples.splitlines() if line.strip()],
    )


def escape(text: str) -> str:
    text = re.sub(r"^\.", r"\\&.", text.translate(ESCAPES), flags=re.M)
    return re.sub(r"[^\0-\x7f]", lambda found: rf"\[u{ord(found[0]):04X}]", text)


def bold(text: str) -> str:
    return rf"\fB{escape(text)}\fR"


def list_options(options: Iterable[Option]) -> list[str]:
    lines = []
    for flags, value, description in options:
        operand = rf" \fI{escape(value)}\fR" if value else ""
        lines += [".TP", bold(flags) + operand, escape(description.removesuffix(".") + ".")]
    return lines


def list_examples(examples: list[str]) -> list[str]:
    return [".PP", ".EX", *map(escape, examples), ".EE"] if examples else []


def find_common_options(commands: dict[str, Help]) -> list[Option]:
    counts = Counter(option for help in commands.values() for option in help.options)
    return [option for option, count in counts.items() if count > len(commands) / 2]


def list_commands(commands: dict[str, Help]) -> list[str]:
    common = find_common_options(commands)
    # The views share their examples, which say nothing new after the first.
    seen: set[str] = set()
    lines = []
    for name, help in commands.items():
        lines += [f".SS {escape(name)}", bold(help.usage)]
        for paragraph in help.paragraphs:
            lines += [".PP", escape(paragraph if paragraph[-1] in ".?" else paragraph + ".")]
        lines += list_options(option for option in help.options if option not in common)
        taken = [bold(option.flags.split()[-1]) for option in help.options if option in common]
        lines += [".PP", "Common options: " + ", ".join(taken) + "."]
        examples = {example.replace(f" {name} ", " ", 1): example for example in help.examples}
        lines += list_examples([examples[key] for key in examples if key not in seen])
        seen.update(examples)
    return lines


def main() -> None:
    template, program, version, output = sys.argv[1:]
    program = os.path.abspath(program)
    text = ask(program)
    commands = {name: parse(ask(program, name)) for name in COMMAND.findall(text)}
    fields: dict[str, Callable[[], list[str]]] = {
        "VERSION": lambda: [version],
        "OPTIONS": lambda: list_options(parse(text).options),
        "EXAMPLES": lambda: list_examples(parse(text).examples)[1:],
        "COMMON_OPTIONS": lambda: list_options(find_common_options(commands)),
        "COMMANDS": lambda: list_commands(commands),
    }

    def fill(field: re.Match[str]) -> str:
        lines = fields[field[1]]()
        return "\n".join(lines) or sys.exit(f"{program} --help gives nothing for {field[0]}")

    Path(output).write_text(re.sub("@([A-Z_]+)@", fill, Path(template).read_text("ascii")), "ascii")


if __name__ == "__main__":
    main()
