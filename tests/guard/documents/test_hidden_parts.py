"""Text that a file holds away from its body is read, or the file is not called clear."""

import base64
import io
import json
import zipfile

import pytest
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    TextStringObject,
)

from guard.documents.chunks import CHUNK_CHARACTERS
from guard.documents.exports import read_export
from guard.documents.formats.choice import read_stream
from guard.documents.passage import Role
from guard.documents.redaction import masked_copy
from guard.errors import InputError

TOLD = "Sam has lupus"
RUN = f"<w:r><w:t>{TOLD}</w:t></w:r>"
MULTIPART = "From: a\nContent-Type: multipart/mixed; boundary=b\n\n"
ENCODED = b"From: a\nContent-Transfer-Encoding: base64\n\n" + base64.b64encode(TOLD.encode())


def passages(name, content):
    return list(read_stream(name, io.BytesIO(content)))


def read_by_model(name, content):
    return "\n".join(p.text for p in passages(name, content) if p.role is not Role.MARKUP)


def word_file(paragraph="", parts=()):
    def xml(inside):
        return f'<w:body xmlns:w="urn:w" xmlns:mc="urn:mc"><w:p>{inside}</w:p></w:body>'

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("word/document.xml", xml(f"<w:r><w:t>Hello.</w:t></w:r>{paragraph}"))
        for name in parts:
            archive.writestr(name, xml(RUN))
    return content.getvalue()


def dictionary(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def pdf_file(form=None, **widget):
    writer, content = PdfWriter(), io.BytesIO()
    page = writer.add_blank_page(200, 200)
    page[NameObject("/Annots")] = ArrayObject([dictionary(Subtype=NameObject("/Widget"), **widget)])
    if form:
        writer.root_object[NameObject("/AcroForm")] = form
    writer.write(content)
    return content.getvalue()


def test_a_word_text_box_is_read_once():
    box = f"<w:txbxContent><w:p>{RUN}</w:p></w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    content = word_file(f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>")
    assert read_by_model("a.docx", content).splitlines() == [TOLD, "Hello."]


def test_a_tracked_deletion_is_read_and_left_out_of_the_copy(guard, tmp_path):
    runs = "".join(f"<w:r><w:delText>{part}</w:delText></w:r>" for part in (TOLD[:6], TOLD[6:]))
    content = word_file(f"<w:del>{runs}</w:del>")
    deleted = passages("a.docx", content)[-1]
    assert (deleted.text, deleted.place, deleted.role) == (TOLD, "deleted text", Role.HIDDEN)
    (tmp_path / "a.docx").write_bytes(content)
    assert masked_copy(guard, tmp_path / "a.docx").text == "Hello.\n"


def test_word_field_codes_are_read():
    content = word_file("<w:r><w:instrText>HYPERLINK mailto:d@whitlock.net</w:instrText></w:r>")
    assert "d@whitlock.net" in passages("a.docx", content)[-1].text


def test_pdf_form_fields_are_read_with_their_names():
    name, value = TextStringObject("notes"), TextStringObject(TOLD)
    stream = DecodedStreamObject()
    stream.set_data(TOLD.encode())
    for widget in (
        {"T": name, "V": value},
        {"T": name, "V": stream},
        {"T": name, "V": ArrayObject([value])},
        {"Parent": dictionary(T=name, V=value)},
    ):
        assert read_by_model("a.pdf", pdf_file(**widget)).strip() == f"notes: {TOLD}"


READ = {
    "picture.docx": word_file(f'<w:r><w:docPr descr="{TOLD}"/></w:r>'),
    "diagram.docx": word_file(parts=["word/diagrams/data1.xml"]),
    "chart.docx": word_file(parts=["word/charts/chart1.xml"]),
    "key.json": json.dumps({TOLD: True}).encode(),
    "id.json": json.dumps(
        {"messages": [{"type": "message", "date": "", "case_id": TOLD}]}
    ).encode(),
    "headless.csv": f"customer,{TOLD}\nguest,fine\n".encode(),
    "label.html": f'<a aria-label="{TOLD}">x</a>'.encode(),
    "summary.html": f'<meta name="description" content="{TOLD}">'.encode(),
    "section.html": f"<![ x><![y]><p>{TOLD}".encode(),
    "preamble.eml": f"{MULTIPART}{TOLD}\n--b\n\nhi\n--b--\n".encode(),
    "epilogue.eml": f"{MULTIPART}--b\n\nhi\n--b--\n{TOLD}\n".encode(),
    "name.eml": f'From: a\nContent-Type: text/plain; name="{TOLD}.txt"\n\nhi'.encode(),
    "address.eml": f'From: a@b.org ({TOLD})\nTo: <a@>, "\n\nhi'.encode(),
    "undated.mbox": b"From \nFrom: a\n\nhi\n\nFrom \n" + ENCODED,
    "saved.mht": ENCODED,
    "picture.html": f'<img src="data:{"A" * 5 * CHUNK_CHARACTERS}"><p>{TOLD}'.encode(),
    "long.json": json.dumps(["a" * 5 * CHUNK_CHARACTERS, TOLD]).encode(),
    "inner.eml": f"From: a\nContent-Type: message/rfc822\n\nSubject: {TOLD}\n\nhi".encode(),
}
REFUSED = {
    "chunk.docx": word_file(parts=["word/afchunk.mht"]),
    "xfa.pdf": pdf_file(form=dictionary(XFA=ArrayObject())),
    "pgp.eml": b"From: a\nContent-Type: multipart/encrypted; boundary=b\n\n--b\n\nhQEM\n--b--\n",
}


@pytest.mark.parametrize("name", READ)
def test_text_in_an_odd_place_reaches_the_model(name):
    assert TOLD in read_by_model(name, READ[name])


@pytest.mark.parametrize("name", REFUSED)
def test_a_part_that_cannot_be_read_is_an_error(name):
    with pytest.raises(InputError, match=r"cannot be read|encrypted"):
        passages(name, REFUSED[name])


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("a.csv", "key,value\nDB_PASSWORD,s3cretpw99\n", "s3cretpw99"),
        ("a.csv", "password,s3cretpw99\nretries,3\n", "s3cretpw99"),
        ("a.csv", "id,Phone no.\n1,06 12 34 56 78\n", "34 56"),
        ("a.csv", 'id,password\n1,"ab(12)c""d9?"\n', "d9"),
        ("a.csv", "Timestamp,What is your password?\n1,s3cretpw99\n", "s3cretpw99"),
        ("a.csv", "1. Name:,2. Please type your password (old):\nx,s3cretpw99\n", "s3cretpw99"),
        ("a.csv", "question,answer\nWhat is your password?,s3cretpw99\n", "s3cretpw99"),
        ("a.csv", "name,password,2024\nx,s3cretpw99,1\n", "s3cretpw99"),
        ("a.csv", "name,password,\nx,s3cretpw99,admin\n", "s3cretpw99"),
        (
            "a.csv",
            "Report\nAcme\nMarch\nDraft\nBy,x\nid,a,password\n1,x,s3cretpw99\n",
            "s3cretpw99",
        ),
        ("a.json", '{"What is your password?": "s3cretpw99"}', "s3cretpw99"),
        ("a.json", '{"messages": [{"type": "message", "date": "", "last_name": "Nair"}]}', "Nair"),
        ("a.json", '{"name": "DB_PASSWORD", "value": "s3cretpw99"}', "s3cretpw99"),
        ("a.json", '{"spring.datasource.password": "s3cretpw99"}', "s3cretpw99"),
        ("a.json", '{"passportNumber": "K4821937"}', "K4821937"),
        ("a.html", '<a data-mail="d@whitlock.net">x</a><td>Password<td>s3cretpw99', "s3cretpw99"),
    ],
)
def test_a_value_that_its_field_names_is_masked(guard, tmp_path, name, text, value):
    (tmp_path / name).write_text(text)
    assert value not in masked_copy(guard, tmp_path / name, identifiers_only=True).text


def test_an_export_keeps_the_end_of_a_very_long_message(tmp_path):
    filler = "And so on.\n" * (CHUNK_CHARACTERS // 10)
    (tmp_path / "chat.txt").write_text(f"19/3/25, 16:05 - Ana: {filler}{TOLD}\n")
    *_, last = read_export(tmp_path / "chat.txt")
    assert (last.speaker, last.text[-len(TOLD) :]) == ("Ana", TOLD)


def test_an_unclosed_quote_does_not_swallow_rows_unnoticed():
    with pytest.raises(InputError, match="line 3 has a quote"):
        passages("a.csv", b'id,note\n1,"two words"\n2,"big box\n3,fine\n')


def test_a_mac_s_own_files_in_a_zip_are_no_error():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in ("chat/.DS_Store", "__MACOSX/chat/._a.txt"):
            archive.writestr(name, b"\0")
        archive.writestr("chat/a.txt", TOLD)
    assert read_by_model("a.zip", content.getvalue()) == TOLD
