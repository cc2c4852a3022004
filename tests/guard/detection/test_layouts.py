"""Values as people really write them, through the sentence splitter and the rules."""

import re
from pathlib import Path

import pytest

from guard.detection.rules import Proof, find_values
from guard.detection.walk import walk
from guard.text.folding import fold

LINES = Path(__file__).with_name("layouts.txt").read_text(encoding="utf-8").splitlines()


def marked(text):
    found = [
        (sentence.start + value.start, sentence.start + value.end)
        for sentence in walk(text, (), None)
        for before in [sentence.window[-1].text if sentence.window else ""]
        for value in find_values(text[sentence.start : sentence.end], before)
        if value.proof is not Proof.IF_FLAGGED
    ]
    for start, end in sorted(found, reverse=True):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("# ")])
def test_exactly_the_marked_values_are_found_in_any_case(line):
    for recase in (str, str.upper, str.lower):
        expected = recase(fold(line).replace("⏎", "\n").replace("⇥", "\t"))
        assert marked(re.sub("[⟦⟧]", "", expected)) == expected
