"""Fuzz the rules, the transcript parsers, the masker and the file readers. No model is loaded.

    pip install atheris
    python -m tests.fuzz.parsers -max_total_time=45

A failing input is saved as crash-*; give its path as the argument to replay it.
"""

import io
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["guard"]):
    from guard.detection.rules import find_values
    from guard.detection.walk import walk
    from guard.documents.formats import mail, structured, table, web
    from guard.errors import InputError
    from guard.masking.masker import Masker, replace_ranges
    from guard.masking.selection import with_repeats
    from guard.report import Span
    from guard.taxonomy import SpanKind
    from guard.text.folding import Folded
    from guard.text.transcript import read_posts, split_messages
    from guard.text.transcript.times import read_times

# Coverage cannot see inside a regular expression, so inputs are built from pieces that match.
LAYOUTS = Path(__file__).parents[1] / "guard" / "detection" / "layouts.txt"
VALUES = LAYOUTS.read_text(encoding="utf-8").translate(str.maketrans("⏎", "\n", "⟦⟧")).split("\n")
STRUCTURE = (
    '\n|\n\n|\r\n| |> |: |,|;|"|Ana Ruiz|Tevita|Me: |<ana> |4:05 PM|16:06|3/9/25, | - |[|] | — '
    "|Sun, 9 Mar 2025 |31 Feb 2025 |+9900|On | wrote:|From: |To: |Date: |Subject: |<a@b.org>|?"
    "| by Tevita|(edited)|3 replies|Hi Sam,|Thanks,|-----Original Message-----|[VALUE_1]|value_2"
    '|{"messages": [{|"type": "message", "date": "x"|"text": |}]}|{|}|<p>|<!--|<![|<script>'
    "|Content-Type: text/html\n|Content-Type: multipart/mixed; boundary=b\n|--b\n|\u200b|\ufb01"
).split("|")


def text_from(data):
    source, pieces = atheris.FuzzedDataProvider(data), []
    while source.remaining_bytes():
        choices = source.PickValueInList([STRUCTURE, STRUCTURE, STRUCTURE, VALUES, None])
        pieces.append(source.PickValueInList(choices) if choices else source.ConsumeUnicode(3))
    return "".join(pieces)


def check_transcript(text, folded):
    parts = sorted(p for m in split_messages(folded) for p in (m.header, m.body) if p)
    assert "".join(folded[start:end] for start, end in parts) == folded
    with suppress(InputError):
        read_times([stamp for _, stamp in read_posts(text)])


def check_rules_and_masking(text, folded):
    spans = []
    for sentence in walk(folded.text, (), None):
        at, before = sentence.start, sentence.window[-1].text if sentence.window else ""
        values = find_values(folded.text[at : sentence.end], before)
        assert all(0 <= value.start < value.end <= sentence.end - at for value in values)
        assert all(one.end <= other.start for one, other in pairwise(values))
        spans += [
            Span(*folded.original_range(at + value.start, at + value.end), SpanKind.VALUE)
            for value in values
        ]
    masker = Masker()
    masked = replace_ranges(text, masker.replacements(text, with_repeats(text, spans)))
    assert masker.restore(masked).text == text


def check_readers(content):
    for reader in (mail, structured, table, web):
        with suppress(InputError):
            passages = list(reader.read(io.BytesIO(content)))
            if hasattr(reader, "rewrite"):
                changes = {slot: "x" for passage in passages for slot, _ in passage.slots}
                copy = "".join(reader.rewrite(io.BytesIO(content), changes))
                assert reader is table or copy.count('"x"') >= len(changes)


def check(data):
    text = text_from(data)
    folded = Folded(text)
    check_transcript(text, folded.text)
    check_rules_and_masking(text, folded)
    check_readers(text.encode(errors="replace"))


def main():
    atheris.Setup(
        [sys.argv[0], "-max_len=120", "-len_control=0", "-timeout=10", *sys.argv[1:]], check
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
