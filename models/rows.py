"""Labelled rows: the shared ones, our pointers into the corpora, and our written examples."""

import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from guard.detection.window import Said
from guard.text.folding import Folded, fold
from guard.text.sentences import split_sentences

Row = dict[str, Any]
Scorer = Callable[[Sequence[Row]], Sequence[float]]

OWN_DATA = Path(__file__).parent / "data"
HARMLESS: Row = {"categories": [], "subject": None, "spans": [], "unsure": False}
CONTEXT_SENTENCES = 3
PUBLISHERS_PLACEHOLDER = re.compile(r"\[NAME\]|\[RELIGION\]|\$LINK")
CALIBRATION_SHARE = 8  # one conversation in this many


def read_rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8")


def discloses(row: Row) -> bool:
    return bool(set(row["categories"]) - {"preference"})


def window_of(row: Row) -> list[Said]:
    return [Said(turn["speaker"] == "me", fold(turn["text"])) for turn in row["context"]]


def corpus_of(row: Row) -> str:
    return str(row["ref"][0]).partition(":")[0] if "ref" in row else "written"


@cache
def conversations(data: Path) -> dict[str, list[dict[str, str]]]:
    files = sorted((data / "corpora").glob("*.jsonl.gz"))
    return {row["id"]: row["turns"] for path in files for row in read_rows(path)}


def sentences_of(name: str, turns: list[dict[str, str]]) -> Iterator[Row]:
    """Yield each sentence of a conversation as an unlabelled row."""
    said: list[tuple[str, str]] = []
    for number, turn in enumerate(turns):
        folded = Folded(turn["text"])
        for found in split_sentences(folded.text):
            start, end = folded.original_range(*found)
            text = turn["text"][start:end]
            context = relative_context(said, turn["speaker"])
            yield {"ref": [name, number, start, end], "text": text, "context": context}
            said.append((turn["speaker"], text))


def relative_context(said: list[tuple[str, str]], speaker: str) -> list[dict[str, str]]:
    return [
        {"speaker": "me" if who == speaker else "them", "text": text}
        for who, text in said[-CONTEXT_SENTENCES:]
    ]


def resolve(pointer: Row, data: Path) -> Row:
    """Fetch the text and context that a committed pointer stands for."""
    name, number, start, end = pointer["ref"]
    turns = conversations(data)[name]
    turn = turns[number]
    before = [*turns[:number][-CONTEXT_SENTENCES:], {**turn, "text": turn["text"][:start]}]
    said = [(before[r["ref"][1]]["speaker"], r["text"]) for r in sentences_of(name, before)]
    context = relative_context(said, turn["speaker"])
    return {**pointer, "text": turn["text"][start:end], "context": context}


def real_rows(data: Path) -> list[Row]:
    """Every labelled corpus sentence. A later file's label replaces an earlier one."""
    rows = {tuple(row["ref"]): row for row in read_rows(data / "labels/real-train.jsonl.gz")}
    for path in sorted((OWN_DATA / "labels").glob("*.jsonl")):
        for pointer in read_rows(path):
            key = tuple(pointer["ref"])
            rows[key] = {**rows[key], **pointer} if key in rows else resolve(pointer, data)
    return list(rows.values())


def written_rows(data: Path) -> list[Row]:
    files = [data / "labels/written-train.jsonl", *sorted((OWN_DATA / "written").glob("*.jsonl"))]
    return [row for path in files for row in read_rows(path)]


def foreign_sentences() -> list[str]:
    return (OWN_DATA / "foreign.txt").read_text(encoding="utf-8").splitlines()


@cache
def _calibration_conversations(data: Path) -> set[str]:
    names = {row["ref"][0] for row in read_rows(data / "labels/real-train.jsonl.gz")}
    return {name for name in names if zlib.crc32(name.encode()) % CALIBRATION_SHARE == 0}


def is_held_back(row: Row, data: Path) -> bool:
    return "ref" in row and row["ref"][0] in _calibration_conversations(data)


def training_rows(data: Path) -> list[Row]:
    return [
        row
        for row in real_rows(data) + written_rows(data)
        if not is_held_back(row, data) and not PUBLISHERS_PLACEHOLDER.search(row["text"])
    ]


def calibration_rows(data: Path) -> list[Row]:
    """Held-back rows as first labelled: no model chose or corrected them, so rates are unbiased."""
    rows = read_rows(data / "labels/real-train.jsonl.gz")
    rows += [resolve(pointer, data) for pointer in read_rows(OWN_DATA / "labels/held-back.jsonl")]
    return [row for row in rows if is_held_back(row, data) and not row["unsure"]]


def unlabelled_rows(data: Path) -> list[Row]:
    """Corpus sentences that have no label and share no conversation with the calibration rows."""
    seen = {row["text"].lower() for row in real_rows(data)}
    rows = []
    for name, turns in conversations(data).items():
        for row in sentences_of(name, turns):
            text = row["text"].lower()
            # A short reply is a new example in each new context.
            is_new = text not in seen or (len(text) < 20 and len(turns) > 1)
            is_usable = 1 < len(text) <= 260 and not PUBLISHERS_PLACEHOLDER.search(row["text"])
            if is_new and is_usable and not is_held_back(row, data):
                seen.add(text)
                rows.append(row)
    return rows
