import csv
import io
from random import Random

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pycanon.anonymity import k_anonymity

from guard.anonymize import reading
from guard.anonymize.plan import Period, Plan
from guard.anonymize.publish import anonymize
from guard.errors import InputError

HEADER = ["when", "age", "city", "note", "email"]
CITIES = ["Leeds", "York", "Zürich", "Hull"]
ROWS = [
    [f"2025-03-{13 + n % 3}", 20 + n * 7 % 40, CITIES[n % 4], f"fine, thanks; {n}", f"u{n}@x.org"]
    for n in range(20)
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


CLEAN = as_csv([HEADER, *ROWS])


@pytest.fixture
def publish(tmp_path):
    def run(content, guard=None, k=3, **roles):
        source, target = tmp_path / "in.csv", tmp_path / "out.csv"
        source.write_bytes(content.encode() if isinstance(content, str) else content)
        plan = Plan(k, "when", Period.DAY, ("age", "city"), **(roles or {"keep": ("note",)}))
        outcome = anonymize(source, target, plan, guard)
        return pd.read_csv(target, dtype=str, keep_default_na=False), outcome

    return run


@settings(deadline=None, max_examples=50, suppress_health_check=list(HealthCheck))
@given(st.integers(2, 6), st.integers(0, 60), st.integers(1, 25), st.integers(0, 999))
def test_pycanon_confirms_k_and_every_row_is_published_truthfully(publish, k, extra, days, seed):
    random = Random(seed)
    rows = [
        [f"2025-03-{random.randint(1, days):02}", random.randint(5, 99), random.choice(CITIES), n]
        for n in range(k + extra)
    ]
    table, outcome = publish(as_csv([HEADER[:4], *rows]), k=k)
    assert k_anonymity(table, ["when", "age", "city"]) >= k
    assert sorted(map(int, table.note)) == list(range(len(rows)))
    assert outcome.groups == sum(size // k for size in table.when.value_counts())
    for published in table.itertuples():
        day, age, city, _ = rows[int(published.note)]
        period, ages = published.when.split(" to "), published.age.split(" to ")
        assert period[0] <= day <= period[-1]
        assert int(ages[0]) <= age <= int(ages[-1])
        assert city in published.city.split(" | ")


def test_columns_without_a_role_are_dropped(publish):
    table, outcome = publish(CLEAN)
    assert list(table) == HEADER[:4]
    assert outcome.dropped_columns == ("email",)


@pytest.mark.parametrize(
    "content",
    [
        as_csv([HEADER, *reversed(ROWS)]),
        as_csv([HEADER, *ROWS], delimiter=";"),
        as_csv([HEADER, *ROWS], delimiter="\t", lineterminator="\n"),
        "\ufeff" + CLEAN,
        "Feedback, by city\n\n" + CLEAN,
        as_csv([["Survey", "", "", "", ""], HEADER, [], *ROWS, [""] * 5], delimiter=";"),
        as_csv([HEADER, *([f"{day[-2:]}/03/2025 9:30", *rest] for day, *rest in ROWS)]),
    ],
    ids=["reordered", "semicolons", "tabs", "bom", "title", "title-and-empty-rows", "dates"],
)
def test_files_as_people_save_them_give_the_same_table(publish, content):
    assert publish(content)[0].equals(publish(CLEAN)[0])


def test_equal_rows_are_not_grouped_by_their_answers(publish):
    rows = [["2025-03-01", 30, "York", n % 2] for n in range(40)]
    rows += [["2025-03-01", 60, "York", 0]]
    table, _ = publish(as_csv([HEADER[:4], *rows]), k=20)
    assert set(table[table.age == "30"].note[:20]) == {"0", "1"}
    assert 3 < list(table[table.age == "30"].note).count("1") < 17


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no column named"),
        (CLEAN.replace("city", "town"), 'no column named "city"$'),
        (CLEAN.replace("email", "Age"), 'two columns are named "age"'),
        (as_csv([HEADER, *ROWS[:2]]), "2 rows, too few"),
        (CLEAN + "2025-03-14,30,York,so,so,u@x.org\n", "line 22: 6 cells"),
        (CLEAN + '2025-03-14,30,York,"so\n2025-03-14,31,Hull,ok\n', "line 22: a quoted cell"),
        (CLEAN + ",734,,,Total\n", "line 22: a total"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16-le"), "not UTF-8"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_bad_input_names_its_cause_and_leaves_the_output_alone(publish, tmp_path, content, cause):
    (tmp_path / "out.csv").write_text("earlier")
    with pytest.raises(InputError, match=cause):
        publish(content)
    assert (tmp_path / "out.csv").read_text() == "earlier"


def test_bare_dates_are_not_published_as_midnight(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text(CLEAN, "utf-8")
    with pytest.raises(InputError, match="no hours"):
        anonymize(source, tmp_path / "out.csv", Plan(2, "when", Period.HOUR, ("age",)))


def test_a_table_over_the_limit_is_refused(publish, monkeypatch):
    monkeypatch.setattr(reading, "MAX_TABLE_MEGABYTES", 0)
    with pytest.raises(InputError, match="over the limit"):
        publish(CLEAN)


def test_the_original_is_never_replaced(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text(CLEAN, "utf-8")
    with pytest.raises(InputError, match="also an input"):
        anonymize(source, source, Plan(2, "when", Period.DAY, ("age",)))


@pytest.mark.parametrize(("k", "keep", "cause"), [(1, (), "2 or more"), (2, ("Age",), "twice")])
def test_a_plan_that_would_void_the_guarantee_is_refused(k, keep, cause):
    with pytest.raises(InputError, match=cause):
        Plan(k, "when", Period.DAY, ("age",), keep=keep)


def test_formulas_stay_text(publish):
    notes = ["=1+1", "+44 20", "@SUM(A1)", "-2+3", "-5"]
    table, _ = publish(as_csv([HEADER[:4], *(["2025-03-01", 1, "=A1", note] for note in notes)]))
    assert set(table.note) == {"'=1+1", "'+44 20", "'@SUM(A1)", "'-2+3", "-5"}
    assert set(table.city) == {"'=A1"}


def test_text_is_masked_per_row_and_unchecked_cells_are_withheld(publish, guard):
    notes = [
        "My email is dana.whitlock@gmail.com",
        "My email is omar.haddad@gmail.com",
        "Ich habe seit drei Jahren Diabetes und muss jeden Morgen meine Medikamente nehmen.",
        "",
    ]
    content = as_csv([HEADER[:4], *(["2025-03-01", 30, "York", note] for note in notes)])
    table, outcome = publish(content, guard, text=("note",))
    assert sum(note.endswith("[VALUE_1]") for note in table.note) == 2
    assert {"[WITHHELD]", ""} < set(table.note)
    assert (outcome.masked_cells, outcome.withheld_cells) == (2, 1)


def test_a_value_hidden_in_one_cell_is_hidden_in_the_rest_of_its_row(publish, guard):
    row = ["2025-03-01", 30, "York", "My password is Tr0ub4dor99", "Tr0ub4dor99 is a long word"]
    table, _ = publish(as_csv([HEADER, row, row]), guard, k=2, text=("note", "email"))
    assert "Tr0ub4dor99" not in table.to_csv()


@pytest.mark.parametrize("heading", ["Password", "What is your password?"])
def test_a_bare_value_is_read_with_its_heading(publish, guard, heading):
    row = ["2025-03-01", 30, "York", "s3cretpw99"]
    table, _ = publish(as_csv([[*HEADER[:3], heading], row, row]), guard, k=2, text=(heading,))
    assert "s3cretpw99" not in table.to_csv()
