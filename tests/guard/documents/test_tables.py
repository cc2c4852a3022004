"""A value is read with its column or key, in every format that has them."""

import io
import json
from email.message import EmailMessage

import docx
import pytest

from guard import Status
from guard.documents import chunks
from guard.documents.formats.choice import read_stream
from guard.documents.redaction import masked_copy
from guard.documents.scanning import scan

SECRET = "Tulip2020x"
PAGE = f"""<table>
<tr><th>team<th colspan=2>note<th>password<th>role
<tr><td rowspan=2>red<td><p>one<p>two<td>
<td>{SECRET}<td>admin
<tr><td>a<td>b
<td><b>{SECRET}</b></td><td>guest</td></tr>
</table><table><tr><td>1<td>2<td>3<td>Version2020x</table>
"""


def lines_of_secret(guard, path):
    return [hit.line for _, hit in scan(guard, [path]) if hit and hit.sentence == SECRET]


def test_an_html_table_keeps_its_columns_and_lines(guard, tmp_path):
    (tmp_path / "a.html").write_text(PAGE)
    assert lines_of_secret(guard, tmp_path / "a.html") == [4, 6]
    rows = masked_copy(guard, tmp_path / "a.html").text.splitlines()
    assert [row.count("\t") for row in rows[3:6]] == [4, 0, 3]


def test_a_csv_cell_is_read_with_its_row(guard, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,c\n7,my password is,tulipfield9\n8,pens,blue\n")
    rows = masked_copy(guard, tmp_path / "a.csv").text.splitlines()
    assert "tulipfield9" not in rows[1]
    assert (rows[1].count(","), rows[2]) == (2, "8,pens,blue")


def test_a_word_table_keeps_its_columns_and_paragraph_numbers(guard, tmp_path):
    document = docx.Document()
    document.add_paragraph("Logins")
    table = document.add_table(2, 4)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "note"
    table.cell(0, 2).text, table.cell(0, 3).text = "password", "role"
    table.cell(1, 0).text, table.cell(1, 2).text = "one", SECRET
    table.cell(1, 0).add_paragraph("two")
    document.save(tmp_path / "a.docx")
    assert lines_of_secret(guard, tmp_path / "a.docx") == [8]


def test_a_mail_s_table_is_read_though_its_plain_part_has_the_same_words(guard, tmp_path):
    mail = EmailMessage()
    mail["From"] = "Ana"
    mail.set_content(f"password role\n{SECRET} admin\n")
    mail.add_alternative(f"<tr><td>password<td>role<tr><td>{SECRET}<td>admin", subtype="html")
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    assert SECRET not in masked_copy(guard, tmp_path / "a.eml").text


@pytest.mark.parametrize(
    ("head", "row", "first", "step"),
    [
        ("| password | role |\n|-|-|\n", "| {} | admin |\n", 3, 1),
        ("Logins\t\r\npassword\trole\r\n", "{}\tadmin\r\n", 3, 1),
        ("password\tnote\n", '{}\t"Fine.\nThanks.\nBye."\n', 2, 3),
    ],
)
def test_a_long_table_keeps_its_heading(guard, tmp_path, monkeypatch, head, row, first, step):
    (tmp_path / "a.txt").write_bytes((head + row.format(SECRET) * 60).encode())
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 300)
    assert lines_of_secret(guard, tmp_path / "a.txt") == [first + n * step for n in range(60)]


@pytest.mark.parametrize(
    ("document", "label"),
    [
        ({"dob": {"date": "x"}}, "dob"),
        ({"dob": {"value": {"$date": "x"}}}, "dob"),
        ({"passport": [{"id": "x"}]}, "passport"),
        ({"name": "kit", "password": {"value": "x"}}, "password"),
        ({"password": {"type": "string", "value": "x"}}, "password"),
        ({"env": [{"name": "PIN", "value": "x"}]}, "PIN"),
        ({"patient": {"created_at": "x"}}, ""),
        ({"date": "x"}, ""),
    ],
)
def test_a_json_value_is_read_with_the_nearest_key_that_means_something(document, label):
    *_, last = read_stream("a.json", io.BytesIO(json.dumps(document).encode()))
    assert last.label == label


def test_a_nested_birth_date_and_a_mentioned_user_are_masked(guard, tmp_path):
    mention = {"type": "mention_name", "text": "Sam", "user_id": 58213}
    message = {"type": "message", "date": "", "text": [mention], "text_entities": [mention]}
    chat = {"type": "personal_chat", "id": 77104, "messages": [message]}
    (tmp_path / "a.json").write_text(json.dumps(chat | {"dob": {"date": "1984-03-02"}}))
    masked = masked_copy(guard, tmp_path / "a.json").text
    assert [value for value in ("58213", "77104", "1984") if value in masked] == []


@pytest.mark.parametrize(("text", "status"), [("", Status.UNCHECKED), ("Hello.", Status.CLEAR)])
def test_a_page_of_pictures_only_is_not_clear(guard, tmp_path, text, status):
    (tmp_path / "a.html").write_text(f'<title>Scan</title><img src="a.png" alt="page">&nbsp;{text}')
    *_, (result, _) = scan(guard, [tmp_path / "a.html"])
    assert (result.status, bool(result.error)) == (status, not text)
