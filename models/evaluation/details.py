"""The shipped model in detail: `python -m models.evaluation.details --data DIR`."""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from guard import Category, Guard, Policy, Report, Sensitivity, Severity, Turn
from models.evaluation.figures import f1, print_head, print_line
from models.evaluation.harmless import system_clips
from models.rows import OWN_DATA, Row, discloses, read_rows


def check(guard: Guard, rows: list[Row], *, context: bool = True) -> list[Report]:
    return [guard.check(r["text"], [Turn(**t) for t in r["context"] if context]) for r in rows]


def flags(reports: list[Report]) -> np.ndarray:
    return np.array([bool(report.findings) for report in reports])


def by_category(real: list[Row], written: list[Row]) -> None:
    guards = {True: Guard(Policy(Sensitivity.STRICT)), False: Guard()}
    print_head("category", "real rows", "recall", "with written rows", "recall")
    for category in Category:
        guard, cells = guards[category is Category.PREFERENCE], []
        for rows in (real, real + written):
            said = flags(check(guard, [row for row in rows if category in row["categories"]]))
            cells += [str(len(said)), f"{said.mean():.2f}" if len(said) else "-"]
        print_line([category, *cells])


def by_setting(real: list[Row]) -> None:
    truth = np.array(list(map(discloses, real)))
    policies = {
        f"`{level}`": Policy(level, categories=frozenset(Category) - {Category.PREFERENCE})
        for level in Sensitivity
    }
    runs = {name: flags(check(Guard(policy), real)) for name, policy in policies.items()}
    runs["`balanced`, context withheld"] = flags(check(Guard(), real, context=False))
    print_head("setting", "real F1", "recall", "false alarms")
    for name, said in runs.items():
        print_line(
            [
                name,
                f"{f1(truth, said):.3f}",
                f"{said[truth].mean():.3f}",
                f"{said[~truth].mean():.1%}",
            ]
        )


def on_harmless_clips() -> None:
    written = [(row["kind"], row["text"]) for row in read_rows(OWN_DATA / "dev/clips.jsonl")]
    guard, counts = Guard(), dict[str, Counter[str]]()
    for kind, text in [*system_clips(), *written]:
        found = guard.check(text).findings
        lines = {
            n
            for f in found
            for n in range(text.count("\n", 0, f.start), text.count("\n", 0, f.end) + 1)
        }
        counts.setdefault(kind, Counter()).update(
            lines=sum(bool(line.strip()) for line in text.splitlines()),
            flagged=len(lines),
            clips=1,
            popups=any(finding.severity is not Severity.LOW for finding in found),
        )
    print_head("harmless text", "lines", "flagged", "clips", "popups")
    for kind, count in counts.items():
        print_line([kind, *(count[name] for name in ("lines", "flagged", "clips", "popups"))])


def on_languages(real: list[Row]) -> None:
    foreign = (OWN_DATA / "dev/foreign.txt").read_text(encoding="utf-8").splitlines()
    guard = Guard()
    print_head("language", "sentences", "left unchecked")
    for name, reports in (
        ("English", check(guard, real)),
        ("another", [guard.check(text) for text in foreign]),
    ):
        print_line([name, len(reports), sum(bool(report.unchecked) for report in reports)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    options = parser.parse_args()
    real = [r for r in read_rows(options.data / "labels/real-dev.jsonl.gz") if not r["unsure"]]
    by_setting(real)
    by_category(real, read_rows(OWN_DATA / "dev/categories.jsonl"))
    on_harmless_clips()
    on_languages(real)


if __name__ == "__main__":
    main()
