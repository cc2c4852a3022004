"""Turn drafts of written examples into rows: `python -m models.labelling.written OUT DRAFT...`.

A draft line is `SPEAKER|LABEL|sentence with {d:marked} spans`. The label `=` marks a line that
is only context, and an empty line starts a new conversation.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from models.labelling.notation import SPAN_KINDS, parse_label, span
from models.rows import relative_context

CONTEXT_ONLY = "="
MARK = re.compile(rf"\{{([{''.join(SPAN_KINDS)}]):([^{{}}]+)\}}")


def unmark(marked: str) -> tuple[str, list[dict[str, Any]]]:
    spans = [
        span(len(MARK.sub(r"\2", marked[: mark.start()])), mark[2], mark[1])
        for mark in MARK.finditer(marked)
    ]
    return MARK.sub(r"\2", marked), spans


def read_draft(path: Path) -> Iterator[dict[str, Any]]:
    said: list[tuple[str, str]] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip():
            said = []
            continue
        try:
            speaker, label, marked = line.split("|", 2)
            text, spans = unmark(marked.strip())
            if label != CONTEXT_ONLY:
                context = relative_context(said, speaker)
                yield {"text": text, "context": context, **parse_label(label), "spans": spans}
            said.append((speaker, text))
        except ValueError as error:
            print(f"{path.name}:{number}: skipped: {error}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("drafts", type=Path, nargs="+")
    options = parser.parse_args()
    rows = [row for draft in options.drafts for row in read_draft(draft)]
    lines = dict.fromkeys(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    options.out.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} rows, {sum(bool(row['categories']) for row in rows)} with a category")


if __name__ == "__main__":
    main()
