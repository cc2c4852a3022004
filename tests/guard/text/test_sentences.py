import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.text.folding import Folded
from guard.text.sentences import LONGEST_SENTENCE, split_sentences

KEY = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\nAQEFAASCBKcwggSj\n-----END PRIVATE KEY-----"
WRAPPED = (
    "I wanted to let you know that the clinic rang this morning and I have\n"
    "been put on the waiting list for a second operation, most likely in\n"
    "March."
)
LONG_CHAT = "went to the shop earlier and they were out of the good bread again lol"

SPLITS = [
    ["got flu.", " ", "anyway, did you see the game?"],
    ["no full stop", "\n", "another line", "\n\n", "and a third"],
    ["I saw Dr. Patel at St. Mary's, e.g. on Monday."],
    ["I am ill.", " ", "See you at 5 p.m.", " ", "Bye!"],
    ["J. K. Rowling lives in the U.K. now"],
    ["See https://example.com/a.b?c=d. ".strip(), " ", "It costs 3.50 in v1.2."],
    ["I got the job! 🎉", " ", "See you soon"],
    ["just got fired 😭😭", " ", "anyway how are you"],
    ["I ❤ my old bike"],
    ["well... maybe"],
    ["1. Buy milk", "\n", "2. Ring the clinic", "\n", "- third"],
    ['She said "no."', " ", "Fine."],
    ["我怀孕了。", "", "别告诉别人。"],
    [WRAPPED, " ", "Thanks."],
    [LONG_CHAT, "\n", "did you watch the match"],
    ["here", "\n", KEY, "\n", "thanks"],
]


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize("parts", SPLITS, ids=lambda parts: parts[0][:20])
@pytest.mark.parametrize("recase", [str, str.upper, str.lower])
def test_splits_chat_and_mail_in_any_case(parts, recase):
    assert sentences(recase("".join(parts))) == [recase(part) for part in parts[::2]]


def test_an_endless_line_is_cut_between_words_and_not_inside_a_number():
    text = "card 4539 2017 3360 4819 and then " * 400
    found = sentences(text)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert sum(part.count("4539 2017 3360 4819") for part in found) == 400


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("ab 1.!?\n\r-\"')>😭é\u0301\u200b\ufb01\u2026。") | st.characters()))
def test_every_visible_character_is_in_exactly_one_sentence(original):
    folded = Folded(original)
    ranges = list(split_sentences(folded.text))
    covered = [at for start, end in ranges for at in range(start, end)]
    assert covered == sorted(set(covered))
    assert {at for at, character in enumerate(folded.text) if not character.isspace()} <= {*covered}
    for start, end in (folded.original_range(*found) for found in ranges):
        assert 0 <= start < end <= len(original)
