import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard import Audience, Category, Guard, Policy, Report, Sensitivity, Status, Terms, Turn
from guard.engine import turns_in_window
from guard.report import Reason
from guard.text.limits import MAX_INPUT_BYTES

MIXED = "I was diagnosed with lupus. Anyway, did you see the game? I live in Leeds."


def underlined(guard, text, context=(), **policy):
    report = guard.check(text, context, policy=Policy(**policy))
    return [text[finding.start : finding.end] for finding in report.findings]


def test_a_reply_is_read_with_its_question(guard):
    (flu,) = guard.check("got flu", [Turn("them", "how's your son?")]).findings
    assert (flu.start, flu.end, flu.categories[0], flu.subject) == (0, 7, "health", "other")


def test_the_same_reply_is_private_or_harmless_by_its_question(guard):
    question = Turn("them", "what do they pay you?")
    (pay,) = guard.check("about 62k", [question]).findings
    assert (pay.categories[0], pay.severity, pay.answers) == ("finance", "high", question)
    assert underlined(guard, "about 62k", [Turn("them", "how many rows are in the file?")]) == []


def test_the_audience_lets_some_details_pass_and_counts_them(guard):
    assert underlined(guard, MIXED) == ["I was diagnosed with lupus.", "I live in Leeds."]
    assert underlined(guard, MIXED, audience=Audience.WORK) == ["I was diagnosed with lupus."]
    assert guard.check(MIXED, policy=Policy(audience=Audience.FRIENDS)).let_pass == 1


def test_a_category_can_be_switched_off(guard):
    categories = frozenset(Category) - {Category.HEALTH}
    assert underlined(guard, MIXED, categories=categories) == ["I live in Leeds."]


def test_only_strict_shows_preferences(guard):
    assert underlined(guard, "I'm a big jazz fan.") == []
    assert underlined(guard, "I'm a big jazz fan.", sensitivity=Sensitivity.STRICT)


@pytest.mark.parametrize(
    "respell",
    [
        str.upper,
        lambda text: text.replace("'", "\u2019"),
        lambda text: text.replace("u", "u\u200b"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_spelling_that_looks_the_same_changes_neither_verdict_nor_extent(guard, respell):
    text = "The café's shut. I've got lupus, so I can't come. See you."
    plain, other = guard.check(text), guard.check(respell(text))
    assert other.risk == plain.risk
    assert underlined(guard, respell(text)) == [respell("I've got lupus, so I can't come.")]


def test_a_private_contact_flags_and_a_public_one_does_not(guard):
    assert underlined(guard, "Call the airline on 1-800-433-7300.") == []
    assert underlined(guard, "cc j.okafor@fernhill.example on that")


def test_a_hidden_term_flags_on_whole_words_for_any_audience(guard):
    terms = Terms(hide=("Blue Heron",))
    text = "Is BLUE  heron ready? The blue herons have left."
    assert underlined(guard, text, terms=terms, audience=Audience.FRIENDS) == [
        "Is BLUE  heron ready?"
    ]


def test_an_allowed_term_does_not_hide_the_rest_of_its_sentence(guard):
    policy = Policy(terms=Terms(allow=("Leeds", "kit@post.example")))
    assert guard.check("I live in Leeds.", policy=policy).status is Status.CLEAR
    assert guard.check("My email is kit@post.example", policy=policy).status is Status.CLEAR
    text = "I live in Leeds and I have epilepsy."
    (finding,) = guard.check(text, policy=policy).findings
    told = " ".join(text[span.start : span.end] for span in finding.spans)
    assert "epilepsy" in told
    assert "Leeds" not in told


def test_an_enforced_term_beats_the_allow_list(guard):
    assert underlined(
        guard, "Ask about Osprey.", terms=Terms(allow=("osprey",), enforced=("Osprey",))
    )


def test_nothing_is_clear_while_the_terms_are_locked_away(guard):
    report = guard.check("See you.", policy=Policy(terms=Terms(unreadable=True)))
    assert report.status is Status.UNCHECKED


def test_text_past_the_limit_is_refused_as_unchecked(guard):
    (part,) = guard.check("a" * (MAX_INPUT_BYTES + 1)).unchecked
    assert part.reason is Reason.TOO_LARGE


def test_the_window_holds_the_last_turns():
    assert turns_in_window([Turn("them", f"Line {n} here") for n in range(6)]) == [3, 4, 5]


FRAGMENTS = st.sampled_from(
    [
        *MIXED.split(),
        " ",
        " ",
        "\n",
        "\r\n",
        "😭",
        "a@b.co",
        "\ud83d",
        "\u202eשלום",
        "\u2026",
        "\ufb01",
    ]
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(FRAGMENTS, max_size=25).map(" ".join))
def test_offsets_lie_inside_the_text_and_a_warm_check_equals_a_fresh_one(guard, text):
    guard.check(text[:-3])
    report = guard.check(text)
    assert report == Report.combine(Guard().stream(text, threads=2))
    for finding in report.findings:
        assert 0 <= finding.start < finding.end <= len(text)
        assert all(finding.start <= s.start < s.end <= finding.end for s in finding.spans)


def test_no_module_of_the_engine_imports_qt():
    script = """
import importlib, pkgutil, sys, guard
for module in pkgutil.walk_packages(guard.__path__, "guard."):
    if module.name != "guard.__main__":
        importlib.import_module(module.name)
print([name for name in sys.modules if name.split(".")[0] in ("PySide6", "app")])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
