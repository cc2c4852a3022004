"""Harmless technical text to train on: code, manuals and licences of installed packages."""

import random
import sysconfig
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from models.rows import HARMLESS, Row, sentences_of

PACKAGES = ("numpy", "scikit-learn", "onnx", "torch", "transformers", "sympy", "networkx")
SUFFIXES = (".py", ".h", ".txt", ".md", ".rst", ".cmake", ".yaml", ".json", "")
FILES_A_SOURCE = 130
CHARACTERS_A_FILE = 4000


def technical_rows(labelled: Sequence[Row], count: int, rng: random.Random) -> list[Row]:
    """Half are picked for holding a word that is telling elsewhere, such as "child" or "debt"."""
    telling = Counter(
        row["text"][span["start"] : span["end"]].lower()
        for row in labelled
        for span in row["spans"]
    )
    rows = [
        {**HARMLESS, "text": row["text"], "context": row["context"][-1:]}
        for path in _files(rng)
        for row in sentences_of("", [{"speaker": "", "text": _excerpt(path, rng)}])
        if 3 < len(row["text"]) < 160 and "@" not in row["text"]
    ]
    rows = list({row["text"]: row for row in rows}.values())
    rng.shuffle(rows)
    tempting = [
        row
        for row in rows
        if any(word.isalpha() and telling[word] >= 2 for word in row["text"].lower().split())
    ]
    return tempting[: count // 2] + rows[-(count // 2) :]


def _files(rng: random.Random) -> list[Path]:
    sources = [sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))]
    for package in PACKAGES:
        paths = (Path(str(file.locate())) for file in distribution(package).files or [])
        sources.append([p for p in paths if p.suffix in SUFFIXES and "bin" not in p.parts])
    return [path for paths in sources for path in rng.sample(paths, FILES_A_SOURCE)]


def _excerpt(path: Path, rng: random.Random) -> str:
    text = path.read_text(encoding="utf-8", errors="ignore")
    start = rng.choice([0, rng.randrange(len(text) + 1)])
    return text[start : start + CHARACTERS_A_FILE]
