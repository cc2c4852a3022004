"""Print sentences for labelling, and read the answers back as pointers and labels.

    python -m models.labelling.sheets show SHEET
    python -m models.labelling.sheets collect OUT SHEET...

A sheet is a file of rows; keep it outside the project, as it holds corpus text. Its answers are
in the `.txt` file beside it, a line a row: `7 -` or `8 health,work s|d:flu|t:last week`.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from models.labelling.notation import parse_label, span
from models.rows import Row, corpus_of, read_rows, write_rows

SHOWN_CONTEXT = 170


def show(row: Row) -> str:
    context = " ".join(f"{turn['speaker']}: {turn['text']}" for turn in row["context"])
    tail = context[-SHOWN_CONTEXT if len(row["text"]) < 80 else -SHOWN_CONTEXT // 2 :]
    if tail != context:
        whose = re.findall(r"\b(me|them): ", context[: 5 - len(tail)])[-1:] or ["me"]
        tail = f"{whose[0]}: ..{tail.partition(' ')[2]}"
    before = f"({tail}) " if tail else f"[{corpus_of(row)}] "
    return " ".join(f"{before}>> {row['text']}".split())


def read_answer(answer: str, row: Row) -> Row:
    label, *marks = answer.split("|")
    spans = []
    for mark in marks:
        kind, _, words = mark.partition(":")
        pattern = r"\s+".join(re.escape(word).replace("'", "['\u2019]") for word in words.split())
        whole = re.search(rf"(?<!\w){pattern}(?!\w)", row["text"], re.IGNORECASE)
        found = whole or re.search(pattern, row["text"], re.IGNORECASE)
        if not found or not pattern:
            raise ValueError(f"{words!r} is not in the sentence")
        spans.append(span(found.start(), found[0], kind.strip()))
    return {"ref": row["ref"], **parse_label(label), "spans": spans}


def collect(sheet: Path) -> Iterator[Row]:
    lines = sheet.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    answers = dict(line.strip().partition(" ")[::2] for line in lines)
    for number, row in enumerate(read_rows(sheet), 1):
        try:
            yield read_answer(answers.get(str(number), ""), row)
        except ValueError as error:
            print(f"{sheet.stem} line {number}: {error}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["show", "collect"])
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    first, *sheets = options.files
    if options.action == "show":
        for number, row in enumerate(read_rows(first), 1):
            print(number, show(row))
    else:
        rows = [row for sheet in sheets for row in collect(sheet)]
        write_rows(first, rows)
        print(f"{len(rows)} rows")


if __name__ == "__main__":
    main()
