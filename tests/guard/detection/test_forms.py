import pytest

from guard import Category, Masker
from guard.report import Source


@pytest.mark.parametrize(
    ("line", "category", "masked"),
    [
        ("Sexual orientation: gay", Category.SEXUALITY, "Sexual orientation: [DETAIL_1]"),
        ("- **Religion:** Jewish", Category.BELIEF, "- **Religion:** [DETAIL_1]"),
        ("ETHNIC_GROUP: Asian", Category.ORIGIN, "ETHNIC_GROUP: [DETAIL_1]"),
        ("Medications: insulin, Prozac.", Category.HEALTH, "Medications: [DETAIL_1]."),
        ("Blood type: O+", Category.HEALTH, "Blood type: [DETAIL_1]"),
    ],
)
def test_an_answer_under_a_sensitive_label_is_masked(guard, line, category, masked):
    report = guard.check(line)
    assert category in report.findings[0].categories
    assert Masker().mask(line, report) == masked


@pytest.mark.parametrize(
    "line",
    [
        "Religion: prefer not to say",
        "Allergies: none known",
        "Ethnicity: N/A",
        "religion: str",
        "medication: MedicationRequest",
        "allergies: Allergies",
        "ethnicity: row.ethnicity",
        "Medication: ______",
        "Religion: [DETAIL_1]",
        "Religion: a short history of the idea in Europe",
    ],
)
def test_refusals_blanks_and_code_are_no_answers(guard, line):
    assert Source.RULE not in [finding.source for finding in guard.check(line).findings]


def test_a_column_of_answers_is_read_with_its_label(guard):
    text = "| Seat | Religion |\n|-|-|\n| 4 | Catholic |"
    assert "Catholic" not in Masker().mask(text, guard.check(text))
