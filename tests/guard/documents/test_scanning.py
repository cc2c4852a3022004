import codecs

import docx
import pytest

from guard import Category, Status, Subject
from guard.documents import chunks, read_text
from guard.documents.files import walk
from guard.documents.scanning import scan
from guard.errors import InputError

PRIVATE = "My password is Tr0ub4dor&3x so keep it safe."
WHERE = {
    "notes.txt": "line 2",
    "notes.md": "line 3",
    "table.csv": "column 2, line 4",
    "data.json": "line 5",
    "page.html": "line 3",
    "mail.eml": "line 12",
    "box.mbox": "line 15",
    "whatsapp.txt": "line 2",
    "telegram.json": "line 27",
    "whatsapp.zip": "_chat.txt, line 2",
    "letter.docx": "line 2",
    "letter.pdf": "page 2, line 1",
}


def scanned(guard, path, **options):
    *hits, (result, _) = scan(guard, [path], **options)
    return result, [hit for _, hit in hits]


def secrets(hits):
    return [(h.where, h.sentence) for h in hits if Category.SECRET in h.finding.categories]


@pytest.mark.parametrize("name", WHERE)
def test_each_format_gives_the_sentence_and_its_place(guard, samples, name):
    result, hits = scanned(guard, samples / name)
    assert secrets(hits) == [(WHERE[name], PRIVATE)]
    assert result.error is None
    assert 0 < result.share < 1
    assert PRIVATE in read_text(samples / name)


@pytest.mark.parametrize("name", list(WHERE)[:9])
@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_a_bom_and_other_line_ends_change_nothing(guard, samples, tmp_path, name, ending):
    saved = tmp_path / name.upper()
    saved.write_bytes(codecs.BOM_UTF8 + (samples / name).read_bytes().replace(b"\n", ending))
    clean, windows = (scanned(guard, path)[1] for path in (samples / name, saved))
    assert [(h.where, h.sentence) for h in windows] == [(h.where, h.sentence) for h in clean]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("scanned.pdf", "page 2 has no text"),
        ("locked.pdf", "encrypted"),
        ("latin.txt", "UTF-8"),
        ("wide.csv", "UTF-8"),
        ("cut.json", "not valid JSON"),
        ("cut.docx", "damaged"),
        ("huge.txt", "over the limit"),
        ("bomb.zip", "unpacks to over the limit"),
        ("photo.eml", "attachment 1"),
        ("absent.txt", "No such file"),
    ],
)
def test_what_cannot_be_read_is_named_and_never_clear(guard, unreadable, name, cause):
    result, hits = scanned(guard, unreadable / name)
    assert cause in result.error
    assert result.status is not Status.CLEAR
    assert bool(secrets(hits)) == (name in ("scanned.pdf", "photo.eml"))
    with pytest.raises(InputError, match=cause):
        read_text(unreadable / name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Accounts\n\nuser;password\n;\nsam;Tr0ub4dor&3x\n"),
        ("a.json", '{"password": "Tr0ub4dor&3x"}'),
        ("a.jsonl", '{"id": 1}\n{"password": "Tr0ub4dor&3x"}\n'),
        ("a.html", '<script>password = "Tr0ub4dor&3x"</script>'),
        ("a.html", f"<!-- {PRIVATE} -->"),
    ],
)
def test_bare_values_and_unseen_markup_are_checked(guard, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    _, hits = scanned(guard, tmp_path / name)
    assert any("Tr0ub4dor&3x" in sentence for _, sentence in secrets(hits))


def test_word_comments_and_headers_are_checked(guard, tmp_path):
    document = docx.Document()
    document.add_comment(document.add_paragraph("Draft").runs, text=PRIVATE)
    document.sections[0].header.paragraphs[0].text = PRIVATE
    document.save(tmp_path / "a.docx")
    _, hits = scanned(guard, tmp_path / "a.docx")
    assert {hit.place for hit in hits} == {"comments", "header"}


@pytest.mark.parametrize("name", ["whatsapp.txt", "telegram.json"])
def test_exports_know_who_spoke(guard, samples, name):
    for me, subject in (("Tevita", Subject.SELF), ("Ana", Subject.OTHER)):
        _, hits = scanned(guard, samples / name, me=me)
        assert [hit.finding.subject for hit in hits if hit.sentence == PRIVATE] == [subject]


@pytest.mark.parametrize("line", ["{}\n", "{} ", "Ana, [09/03/2025 16:05]\r\n{}\r\n\r\n"])
def test_cutting_a_long_file_loses_and_moves_nothing(guard, tmp_path, monkeypatch, line):
    text = line.format(PRIVATE) * 30
    (tmp_path / "long.txt").write_bytes(text.encode())
    whole = secrets(scanned(guard, tmp_path / "long.txt")[1])
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 300)
    _, hits = scanned(guard, tmp_path / "long.txt")
    assert secrets(hits) == whole
    assert [text[hit.finding.start : hit.finding.end] for hit in hits] == [PRIVATE] * 30


def test_a_link_back_to_the_folder_is_named_and_not_followed(guard, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    ((result, _),) = scan(guard, walk([tmp_path]))
    assert "linked" in result.error
