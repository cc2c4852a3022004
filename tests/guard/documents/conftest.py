"""Real files of each format, all with the same private sentence."""

import json
import zipfile
from email.message import EmailMessage

import docx
import pytest
from fpdf import FPDF
from PIL import Image

HARMLESS = "The meeting notes are attached."
PRIVATE = "My password is Tr0ub4dor&3x so keep it safe."
WHATSAPP = f"19/3/25, 16:05 - Ana: {HARMLESS}\n2/4/25, 16:06 - Tevita: {PRIVATE}\n"


def _mail(**options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ana", "Notes"
    mail.set_content(f"{HARMLESS}\n{PRIVATE}\n", **options)
    return mail


def _pdf(path, *pages, password=None):
    pdf = FPDF()
    pdf.set_font("helvetica")
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    for page in pages:
        pdf.add_page()
        pdf.cell(text=page) if page else pdf.image(Image.new("L", (40, 40)))
    pdf.output(path)


def _telegram(number, sender, pieces):
    entities = [p if isinstance(p, dict) else {"type": "plain", "text": p} for p in pieces]
    return {
        "id": number,
        "type": "message",
        "date": f"2025-03-19T16:0{number}:00",
        "from": sender,
        "from_id": f"user88{number}",
        "text": pieces if len(pieces) > 1 else pieces[0],
        "text_entities": entities,
    }


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    bold = [PRIVATE[:19], {"type": "bold", "text": PRIVATE[19:]}]
    messages = [_telegram(1, "Ana", [HARMLESS]), _telegram(2, "Tevita", bold)]
    chat = {"name": "Ana", "type": "personal_chat", "id": 5, "messages": messages}
    both = _mail()
    both.add_alternative(f"<p>{HARMLESS}</p><p>{PRIVATE}</p>", subtype="html")
    separator = "From ana Wed Mar 19 16:05:00 2025\n"
    texts = {
        "notes.txt": f"{HARMLESS}\n{PRIVATE}\n",
        "notes.md": f"# Notes\n\n{PRIVATE}\n",
        "table.csv": f'id,comment\n1,"Fine,\nthanks"\n2,{PRIVATE}\n',
        "data.json": json.dumps({"id": 1.50, "items": [HARMLESS, PRIVATE]}, indent=1),
        "page.html": f"<style>p {{}}</style>\n<p>{HARMLESS}\n<p>My <b>password</b>\n"
        "is Tr0ub4dor&amp;3x so keep it safe.</p>",
        "mail.eml": both.as_string(),
        "box.mbox": f"{separator}From: Sam\nSubject: Notes\n\n{HARMLESS}\n\n{separator}{_mail()}",
        "whatsapp.txt": WHATSAPP,
        "telegram.json": json.dumps(chat, indent=1),
    }
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    with zipfile.ZipFile(folder / "whatsapp.zip", "w") as archive:
        archive.writestr("_chat.txt", WHATSAPP)
    document = docx.Document()
    document.add_paragraph(HARMLESS)
    document.add_table(1, 1).cell(0, 0).text = PRIVATE
    document.save(folder / "letter.docx")
    _pdf(folder / "letter.pdf", HARMLESS, PRIVATE)
    return folder


@pytest.fixture(scope="session")
def unreadable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unreadable")
    _pdf(folder / "scanned.pdf", PRIVATE, None)
    _pdf(folder / "locked.pdf", PRIVATE, password="sesame")
    (folder / "latin.txt").write_bytes("café".encode("latin-1"))
    (folder / "wide.csv").write_bytes("a,b".encode("utf-16-le"))
    (folder / "cut.json").write_text('{"a": [1,')
    (folder / "cut.docx").write_bytes(b"PK\3\4")
    with (folder / "huge.txt").open("wb") as huge:
        huge.truncate(100_000_001)
    with (
        zipfile.ZipFile(folder / "bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb,
        bomb.open("chat.txt", "w") as member,
    ):
        for _ in range(101):
            member.write(b"a" * 1_000_000)
    mail = _mail(cte="base64")
    mail.add_attachment(b"\x89PNG\0", "image", "png", filename="photo.png")
    (folder / "photo.eml").write_bytes(bytes(mail))
    return folder
