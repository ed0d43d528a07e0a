"""Counts the test cases in Meson's JSON logs and in TAP files, and explains what did not pass."""

import json
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

TAP_CASE = re.compile(r"^(not )?ok\b[ \d]*(?:- )?(.*?)(?: *# (SKIP|TODO)\S* *(.*))?$", re.M)
TAP_PLAN = re.compile(r"^1\.\.(\d+)(?: *# (?:SKIP\S* *)?(.*))?$", re.M)
LOG_LINES = 150


@dataclass
class Tally:
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    skip_reasons: Counter[str] = field(default_factory=Counter)

    def add_cases(self, source: str, tap: str) -> int:
        """Counts the cases of a TAP stream, and returns how many there were."""
        cases = TAP_CASE.findall(tap)
        for negated, name, directive, reason in cases:
            if directive:
                self.skip_reasons[reason or f"{name} gives no reason"] += 1
            elif negated:
                self.failures.append(f"{source}: {name}")
            else:
                self.passed += 1
        return len(cases)

    def add_tap_file(self, path: Path) -> None:
        tap = path.read_text(errors="replace")
        n_cases = self.add_cases(path.stem, tap)
        plan = TAP_PLAN.search(tap)
        if plan is None or int(plan[1]) != n_cases:
            self.failures.append(f"{path.stem}: did not finish")

    def add_meson_test(self, name: str, result: str, stdout: str, stderr: str) -> None:
        earlier_failures = len(self.failures)
        n_cases = self.add_cases(name, stdout)
        if result not in ("OK", "SKIP", "EXPECTEDFAIL"):
            print_log(f"{name}: {result}", stdout, stderr)
            # A crash, a time-out or a leak at exit belongs to no case.
            if len(self.failures) == earlier_failures:
                self.failures.append(f"{name}: {result}")
        elif n_cases == 0 and result == "OK":
            self.passed += 1
        elif n_cases == 0:
            plan = TAP_PLAN.search(stdout)
            self.skip_reasons[f"{name}: {plan and plan[2] or 'no reason given'}"] += 1

    def add_meson_log(self, path: Path) -> None:
        tests = [json.loads(line) for line in path.read_bytes().splitlines()]
        if not tests:
            self.failures.append(f"{path.stem}: no test ran")
        for test in tests:
            self.add_meson_test(
                test["name"], test["result"], test.get("stdout") or "", test.get("stderr") or ""
            )

    def print_summary(self) -> None:
        print()
        for reason, count in self.skip_reasons.most_common():
            print(f"Skipped ({count}): {reason}")
        for failure in self.failures:
            print(f"Failed: {failure}")
        skipped = sum(self.skip_reasons.values())
        totals = f"{self.passed} passed, {len(self.failures)} failed"
        print(f"{totals}, {skipped} skipped" if skipped else totals)


def print_log(title: str, stdout: str, stderr: str) -> None:
    """A failed assertion ends the output, while a sanitizer's report opens with its cause."""
    print(f"\n──── {title} ────")
    print("\n".join(stdout.splitlines()[-LOG_LINES:] + stderr.splitlines()[:LOG_LINES]))


def main() -> int:
    tally = Tally()
    for path in map(Path, sys.argv[1:]):
        if not path.exists():
            tally.failures.append(f"{path.stem}: no results")
        elif path.suffix == ".json":
            tally.add_meson_log(path)
        else:
            tally.add_tap_file(path)
    tally.print_summary()
    return 1 if tally.failures else 0


if __name__ == "__main__":
    sys.exit(main())
