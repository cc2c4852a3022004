import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard import Guard, Masker, Report, Status
from guard.detection.walk import walk
from guard.text.grids import Row, rows_and_prose

SECRET = "Tulip2020x"
TABLES = [
    "| user | password |\n|---|---|\n| kit | {} |",
    "Caf\u00e9 \ufb01les:\r\n\r\n| # | **Password** |\r\n|:-|-:|\r\n| a\\|b | `{}` |\r\nThanks",
    "> user | password\n> --- | ---\n> kit | {}\n",
    "| password |\n|---|\n| {} |",
    "+----+----------+\n| id | password |\n+----+----------+\n|  1 | {} |\n+----+----------+",
    "| Setting | Value | Note |\n|-|-|-|\n| password | {} | old |",
    "| id | What is your password? |\n|-|-|\n| 1 | {} |",
    "Sam: send it?\nMe: | user | password |\n|---|---|\n| kit | {} |",
    "user\tpassword\trole\r\nkit\t{}\tadmin\r\n",
    "Logins\t\t\n\t\t\nuser\tnote\tpassword\nkit\t\t{}",
    "user\tpassword\n\nkit\t{}",
    "id\tname\n1\tpens\n\nhost\tpassword\ndb\t{}",
    "\tuser\tpassword\n\tkit\t{}",
    'user\tnote\tpassword\nkit\t"one\ntwo"\t{}',
    "Room\tBlue\tPassword\t{}\nType\tSmall\tFloor\tTop",
]


def cells(text):
    rows = (part for part in rows_and_prose(text, 0, len(text)) if isinstance(part, Row))
    found = (cell for row in rows for cell in row.cells)
    return {text[slice(*cell.extent)].strip(): cell.field for cell in found}


@pytest.mark.parametrize("table", TABLES)
def test_a_cell_is_read_with_its_name_and_masked_in_place(guard, table):
    text = table.format(SECRET)
    report = guard.check(text)
    assert SECRET in [text[s.start : s.end] for finding in report.findings for s in finding.spans]
    masked = Masker().mask(text, report)
    assert SECRET not in masked
    assert [c for c in masked if c in "|\t\r\n"] == [c for c in text if c in "|\t\r\n"]


@pytest.mark.parametrize(
    ("row", "hidden"),
    [
        ("| I have | HIV |", ["HIV"]),
        ("| 4111 1111 1111 1111 | password: Tul|ip2020x |", ["4111", "Tul", "2020x"]),
    ],
)
def test_what_a_row_tells_across_its_cells_is_masked_in_each(guard, row, hidden):
    text = f"| a | b |\n|---|---|\n{row}"
    masked = Masker().mask(text, guard.check(text))
    assert [value for value in hidden if value in masked] == []
    assert masked.count("|") == text.count("|")


def test_the_model_reads_all_but_the_column_names_with_their_row():
    text = "| Name | Level |\n|---|---|\n| PSA | 12.4 |"
    rows = {text[s.start : s.end]: s.row for s in walk(text, (), None)}
    assert rows["Name"] == ()
    assert [text[s.start : s.end] for s in rows["12.4"] if s.window] == ["| PSA | 12.4 |"]


def test_a_row_in_another_language_is_not_clear(guard):
    text = "| a | b | c | d |\n|-|-|-|-|\n| mi hermana | no puede | pagar | el alquiler |"
    assert guard.check(text).unchecked


def test_a_form_has_its_names_on_the_left():
    found = cells("Name\tKit\tCity\tHull\nDOB\t1984-03-02\tReligion\tQuaker\nEyes:\tgreen")
    assert [found[cell] for cell in ("1984-03-02", "Quaker", "green")] == [
        "DOB",
        "Religion",
        "Eyes:",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "type U struct {\n\tname\tstring\n\tpassword\tstring\n}",
        "all:\tbuild\n\tgcc -o a a.c",
        "cat a | grep password | sort\nps aux | grep nginx2 | wc -l",
        "INFO\tserver started\nWARN\ttoken expired",
        "Sam\thas cancer\nJo\thas lupus",
    ],
)
def test_other_tabs_and_bars_make_no_table(text):
    assert cells(text) == {}


@pytest.mark.parametrize(
    "text",
    [
        "| Item | Price |\n|---|---|\n| Coffee | $3.50 |",
        "| Option | Meaning |\n|---|---|\n| `token` | Authentication |",
        "| Name | F1 | Load |\n|-|-|-|\n| base | 0.554 (0.52-0.59) | 0.31 s, 127 MB |",
        "model\taccuracy\tms\nBERT\t0.91\t120",
    ],
)
def test_a_harmless_table_is_clear(guard, text):
    assert guard.check(text).status is Status.CLEAR


PIECES = ["|", "\t", "\n", "\r\n", '"', "\\", " ", ">", "\ufb01", "x", "name", "password", SECRET]
TEXTS = st.lists(st.sampled_from([*PIECES, "\n|-|-|\n", "id\tpassword\n"]), max_size=25).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS)
def test_every_letter_is_read_once(text):
    read = "".join(text[sentence.start : sentence.end] for sentence in walk(text, (), None))
    assert list(filter(str.isalnum, read)) == list(filter(str.isalnum, text))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(TEXTS)
def test_offsets_hold_and_masking_can_be_undone(guard, text):
    guard.check(text[:-3])
    report, masker = guard.check(text), Masker()
    assert report == Report.combine(Guard().stream(text))
    for finding in report.findings:
        assert 0 <= finding.start < finding.end <= len(text)
        assert all(finding.start <= s.start < s.end <= finding.end for s in finding.spans)
    assert masker.restore(masker.mask(text, report)).text == text
