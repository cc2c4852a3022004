from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard import Category, Masker
from guard.errors import InputError
from guard.text.folding import fold
from guard.text.transcript import read_turns, split_messages
from guard.text.transcript.times import AmbiguousDatesError, DateOrder, read_times

ASKED, TOLD = "how's your son?", "got flu"
CHATS = {
    "whatsapp android": "3/9/25, 4:05\u202fPM - Ana Ruiz: {}\n3/9/25, 4:06\u202fPM - Tevita: {}",
    "whatsapp german": "09.03.25, 16:05 - Ana Ruiz: {}\r\n09.03.25, 16:06 - Tevita: {}\r\n",
    "whatsapp spanish": "9/3/25, 4:05 p. m. - Ana Ruiz: {}\n9/3/25, 4:06 p. m. - Tevita: {}",
    "whatsapp ios": "\u200e[09/03/2025, 4:05:12 PM] Ana Ruiz: {}\n"
    "[09/03/2025, 4:06:00 PM] Tevita: {}",
    "whatsapp web": "[16:05, 9/3/2025] Ana Ruiz: {}\n[16:06, 9/3/2025] Tevita: {}",
    "telegram old": "Ana Ruiz, [09/03/2025 16:05]\n{}\n\nTevita, [09/03/2025 16:06]\n{}\n",
    "telegram mac": "Ana Ruiz, [9 Mar 2025 at 16:05:12]:\n{}\n"
    "Tevita, [9 Mar 2025 at 16:06:01]:\n{}",
    "slack status": "Ana Ruiz\n:palm_tree:  4:05 PM\n{}\nTevita\n  4:06 PM\n{}",
    "teams meeting": "Ana Ruiz   0:03\n{}\nTevita   0:09\n{}",
    "telegram new": "[3/9/26 4:05 PM] Ana Ruiz: {}\n[3/9/26 4:06 PM] Tevita: {}",
    "slack": "Ana Ruiz\n4:05 PM\n{}\n3 replies\nTevita\n  4:06 PM\n{} (edited)",
    "slack doubled": "Ana RuizAna Ruiz\n4:05 PM\n{}\nTevita\n4:06 PM\n{}",
    "slack one line": "Ana Ruiz  [4:05 PM]\n{}\nTevita  [4:06 PM]\n{}",
    "discord": "Ana Ruiz — Today at 4:05 PM\n{}\nTevita — 3/9/2025 4:06 PM\n{}",
    "teams classic": "[Yesterday 4:05 PM] Ana Ruiz\n{}\n[4:06 PM] Tevita\n{}",
    "teams new": "how's your... by Ana Ruiz\nAna Ruiz\n3/9/2025 4:05 PM\n\n{}\n1 Like reaction.\n"
    "got flu by Tevita\nTevita\n3/9/2025 4:06 PM\n\n{}",
    "mail quoted": "From: Tevita <t@example.org>\nSubject: Re: hello\n\n{1}\n\n"
    "On Sun, 9 Mar 2025 at 16:05, Ana Ruiz <\nana@example.org> wrote:\n\n> {0}\n",
    "mail outlook": "From: Tevita\nSent: Monday, March 10, 2025 9:00 AM\n\n{1}\n\n"
    "-----Original Message-----\nFrom: Ana Ruiz [mailto:ana@example.org]\nTo: Tevita\n\n{0}",
}
OTHERS = {
    "16:05 <@ana> {}\n16:06 < tev> {}": ["ana", "tev"],
    "[09/03/2025 16:05:12] Orla: {}\n[09/03/2025 16:06:01] Tevita: {}": ["Orla", "Tevita"],
    "wolf_x — 4:05 PM\n{}\n2fast4u — 4:06 PM\n{}": ["wolf_x", "2fast4u"],
    "<ana> {}\n<sam> {}": ["ana", "sam"],
    "Sam: {}\nMe: {}": ["Sam", "me"],
    "Tevita: {}\nme: {}": ["Tevita", "me"],
    "> {}\n\n{}": ["them", "me"],
    "On 3/9/25 4:05 PM, Ana wrote:\n> {}\n{}": ["Ana", "me"],
}
NOT_CHATS = [
    "See you at 4:05 PM: bring the forms",
    "I have cancer\n4:05 PM",
    "Note: buy milk\nUpdate: bought it",
    "name: build\nruns-on: ubuntu\nsteps:\n  - name: test\n    run: make",
    "alice: 1\nbob: 2\nalice: 3",
    "[2025-03-09 16:05:12] nginx: started\n[2025-03-09 16:05:13] nginx: ready",
    "3/9/25, 4:05 PM - ERROR: disk full\n3/9/25, 4:06 PM - INFO: retrying",
    "Mar  9 16:05:01 host sshd[12]: Accepted key\nMar  9 16:05:02 host cron: done",
    "def f(x):\n    try: g()\n    except E: pass\n>>> f(1)\n2",
    "From: London\nTo: Paris\nDate: 3 May 2025",
    "On 3 May, my oncologist wrote:\nthe scan is clear",
    "Name: Dana\nDiagnosis: lupus\nSalary: 62k",
    "Shopping\n- milk\n- rose water",
    "[09:00] Registration\n[09:30] Sarah Jones\n[10:15] Coffee break",
    "Breakfast\n8:00 AM\nHotel lobby\nMuseum tour\n10:00 AM\nMain entrance",
    "Opening remarks  9:00\nBudget review  9:30",
    "Standup — 9:30 AM\nDaily sync\nRetro — 4:00 PM\nBring ideas",
    "Euston\n08:10\nVictoria\n08:42\nBrighton\n09:50",
    "[10:02] nginx: reloaded\n[10:03] postgres: checkpoint complete",
    "Max: hot\nMin: cold\nMean: mild\nMax: warm\nMin: cool\nMean: mild",
    "Topic: Budget\nAction: Cut travel?\nTopic: Hiring\nAction: Post the role",
]


def read_by_model(text):
    folded = fold(text)
    return [folded[slice(*message.body)].strip() for message in split_messages(folded)]


def names_in(text):
    folded = fold(text)
    return {folded[slice(*name)] for message in split_messages(folded) for name in message.names}


def pairs(text):
    return [(turn.speaker, turn.text) for turn in read_turns(text)]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("shape", CHATS)
def test_each_shape_yields_turns_in_any_case(shape, case):
    text = case(CHATS[shape].format(ASKED, TOLD))
    assert pairs(text) == [(case("Ana Ruiz"), case(ASKED)), (case("Tevita"), case(TOLD))]
    assert names_in(text) == {case("Ana Ruiz"), case("Tevita")}
    assert not any(":0" in body or "RUIZ" in body.upper() for body in read_by_model(text))


@pytest.mark.parametrize("shape", OTHERS)
def test_irc_typed_logs_and_bare_quotes(shape):
    assert pairs(shape.format(ASKED, TOLD)) == list(zip(OTHERS[shape], [ASKED, TOLD], strict=True))


@pytest.mark.parametrize("text", NOT_CHATS)
def test_code_logs_and_prose_are_one_turn_that_the_model_reads_whole(text):
    assert pairs(text) == [("me", text)]
    assert read_by_model(text) == [text]


@pytest.mark.parametrize(
    "sentence", ["I have cancer", "Sam overdosed", "Crohns flare", "Dana is gay", "Dad sepsis"]
)
@pytest.mark.parametrize(
    "place",
    [
        "Ana\n16:05\nhello\n{}\n16:06\nmore",
        "Ana\n4:05 PM\nhello\n{}\n4:06\nmore",
        "Ana — 4:05 PM\nhello\n{} — 4:06 PM\nmore",
        "[4:05 PM] Ana\nhello\n[4:06 PM] {}\nmore",
        "Ana: hello\nMe: hi\n{}: since May",
        "From: ana@example.org\nSubject: {}\n\nhello",
        "From: ana@example.org\nDate: {}\n\nhello",
        "Hi Ana,\nnews below.\nThanks,\n{}",
    ],
)
def test_a_sentence_where_a_name_could_stand_is_still_read(place, sentence):
    assert any(sentence in body for body in read_by_model(place.format(sentence)))


PIECES = [line for text in [*CHATS.values(), *OTHERS, *NOT_CHATS] for line in text.split("\n")]
PIECES += ["Hi Ana,", "Thanks,", "Dana", "", ">", "4:06", "<Media omitted>", "Subject:", "To: a; b"]


@settings(max_examples=300, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "", "", "> ", " "]),
            st.sampled_from(PIECES) | st.text(max_size=6),
            st.sampled_from(["\n", "\n", "\n", " ", ""]),
        ),
        max_size=14,
    )
)
def test_headers_and_bodies_cover_every_character_once(lines):
    text = fold("".join(part for line in lines for part in line))
    parts = [part for m in split_messages(text) for part in (m.header, m.body) if part]
    assert all(start <= end for start, end in parts)
    assert "".join(text[start:end] for start, end in sorted(parts)) == text


def test_system_lines_and_odd_contact_names_are_read():
    text = (
        "3/9/25, 4:05 PM - Ana changed the subject to: divorce\n3/9/25, 4:06 PM - Ana: hi\nthere\n"
        "3/9/25, 4:07 PM - Work Phone: <Media omitted>\n3/9/25, 4:08 PM - Work Phone: ok"
    )
    assert pairs(text) == [
        ("them", "Ana changed the subject to: divorce"),
        ("Ana", "hi\nthere"),
        ("Work Phone", "ok"),
    ]


def test_inline_replies_follow_what_they_answer():
    text = "On 3/9/25 4:05 PM, Ana wrote:\n>> first\n> second\nthird\n> fourth\nfifth"
    assert [turn.text for turn in read_turns(text)] == [
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
    ]


def test_a_letter_is_one_turn_whose_names_are_masked_but_not_findings(guard):
    text = "Hi Sam,\n\nThe slides look fine.\n\nKind regards,\nDana Whitlock\n"
    report = guard.check(text)
    assert pairs(text) == [("me", text.strip())]
    assert not report.findings
    assert Masker().mask(text, report) == text.replace("Sam", "[PERSON_1]").replace(
        "Dana Whitlock", "[PERSON_2]"
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[16:05, 9/3/2025] +44 20 7946 0958: ok", ["+44 20 7946 0958"]),
        ("09.03.25, 16:05 - +44 20 7946 0958: ok", ["+44 20 7946 0958"]),
        ('From: "Ruiz, Ana" <ana@ruiz.net>\n\nok', ["Ruiz, Ana", "ana@ruiz.net"]),
    ],
)
def test_a_senders_contact_is_a_finding(guard, text, told):
    (finding,) = guard.check(text).findings
    assert finding.categories == (Category.CONTACT,)
    assert [text[span.start : span.end] for span in finding.spans] == told


@pytest.mark.parametrize(
    ("stamps", "last"),
    [
        (["3/9/25, 4:05 PM", "3/19/25, 12:05 AM"], datetime(2025, 3, 19, 0, 5)),
        (["19/3/25, 16:05", "3/9/25, 4:05:12 p. m."], datetime(2025, 9, 3, 16, 5, 12)),
        (["9/3/25, 16:05", "1/4/25, 16:05"], datetime(2025, 4, 1, 16, 5)),
        (["09.03.25, 16.05"], datetime(2025, 3, 9, 16, 5)),
        (["2025-03-09, 16:05"], datetime(2025, 3, 9, 16, 5)),
        (["16:05, 19/3/2025"], datetime(2025, 3, 19, 16, 5)),
        (["Sun, 9 Mar 2025 16:05:00 +0100"], datetime(2025, 3, 9, 16, 5)),
        (["Today at 4:05 PM"], None),
    ],
)
def test_the_whole_conversation_settles_the_date_order(stamps, last):
    assert read_times(stamps)[-1] == last


def test_ambiguous_dates_are_refused_until_the_order_is_given():
    with pytest.raises(AmbiguousDatesError, match="--date-order"):
        read_times(["3/9/25, 16:05"])
    assert read_times(["3/9/25, 16:05"], DateOrder.MONTH_FIRST) == [datetime(2025, 3, 9, 16, 5)]
    with pytest.raises(InputError, match="cannot all be read"):
        read_times(["19/3/25, 16:05", "3/19/25, 16:05"])


@pytest.mark.parametrize("phrase", ["Sam miscarries", "Methotrexate", "Dana bulimia-free"])
@pytest.mark.parametrize(
    "place",
    [
        "Ana\n16:05\nhello\n{0}\n16:06\nmore\n{0}\n16:07\nagain",
        "3/9/25, 4:05 PM - {0}: one\n3/9/25, 4:06 PM - {0}: two",
        "{0}: one\nMe: hi\n{0}: two",
        "From: ana@example.org\nTo: {0}\n\nhello",
        "Dear {0},\nnews below.",
        "News below.\nThanks,\n{0}",
    ],
)
def test_an_unlisted_phrase_that_passes_for_a_name_is_read(place, phrase):
    assert any(phrase in body for body in read_by_model(place.format(phrase)))


def test_questions_and_answers_take_turns_but_name_nobody():
    text = "Q: Is there a fee?\nA: None.\nQ: A deposit?\nA: None."
    assert [speaker for speaker, _ in pairs(text)] == ["Q", "A", "Q", "A"]
    assert names_in(text) == set()


def test_a_handle_is_not_read():
    assert read_by_model("16:05 <jdoe42> hi\n16:06 <dark_elf> yo") == ["hi", "yo"]


def test_an_unlisted_name_is_read_once_and_parts_no_question_from_its_answer(guard):
    text = "Me: how was the game?\nTevita: great\nMe: who won?\nTevita: we did"
    read = [body for body in read_by_model(text) if body]
    assert read == ["Tevita", "how was the game?", "great", "who won?", "we did"]
    assert not guard.check(text).findings


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Dear Customer Service,\nIt broke.", set()),
        ("From: Support <help@example.org>\nSubject: hello\n\nIt works.", set()),
        ("Dear Mr Vennick, it broke.\nPlease call.", {"Mr Vennick"}),
        ("It broke.\nThanks,\nOrla Vennick, PhD", {"Orla Vennick"}),
        ("It broke.\nRegards,\nOrla Vennick | Head of Sales", {"Orla Vennick"}),
        ("It broke.\nBest\nOrla Vennick (she/her)", {"Orla Vennick"}),
        ("It works.\nThanks!\nActually, one more thing", set()),
    ],
)
def test_a_letter_names_people_but_not_departments(text, names):
    assert names_in(text) == names
