import csv
import io
import json

import pytest

from guard.documents.redaction import masked_copy


def test_no_format_lets_the_secret_through(guard, samples):
    for path in samples.iterdir():
        text = masked_copy(guard, path).text
        assert not any(part in text for part in ("Tr0u", "b4dor", "Tevita")), path.name
        assert "keep it safe" in text, path.name


def test_text_keeps_its_bom_and_line_ends(guard, tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffHello\r\n\r\ndana@whitlock.net\r\n".encode())
    assert masked_copy(guard, tmp_path / "a.txt").text == "\ufeffHello\r\n\r\n[VALUE_1]\r\n"


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_keeps_its_shape_and_its_untouched_rows(guard, tmp_path, delimiter):
    text = '"id","email","note"\r\n1,dana@whitlock.net,"a\n""b"""\r\n\r\n2,dana@whitlock.net,'
    (tmp_path / "a.csv").write_bytes(text.replace(",", delimiter).encode())
    masked = masked_copy(guard, tmp_path / "a.csv").text
    assert masked == text.replace("dana@whitlock.net", "[VALUE_1]").replace(",", delimiter)
    assert len(list(csv.reader(io.StringIO(masked), delimiter=delimiter))) == 4


def test_json_changes_only_where_it_is_masked(guard, tmp_path):
    text = '{"n": [1.50e3, true, "q\\"1"],\n "dana@whitlock.net": {"card": 4539578763621486}}'
    (tmp_path / "a.json").write_text(text)
    expected = text.replace("dana@whitlock.net", "[VALUE_1]").replace(
        "4539578763621486", '"[VALUE_2]"'
    )
    assert masked_copy(guard, tmp_path / "a.json").text == expected


def test_a_telegram_export_stays_one(guard, samples):
    chat = json.loads(masked_copy(guard, samples / "telegram.json").text)
    assert chat["name"] == chat["messages"][0]["from"] == "[PERSON_1]"
    assert chat["messages"][1]["date"] == "2025-03-19T16:02:00"


def test_an_unreadable_page_is_left_out_and_named(guard, unreadable):
    copy = masked_copy(guard, unreadable / "scanned.pdf")
    assert "page 2" in copy.left_out
    assert "keep it safe" in copy.text
