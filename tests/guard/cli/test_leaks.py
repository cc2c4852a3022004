"""A private string goes through every command and error path, and turns up only where asked."""

import json
import os
import subprocess
import sys

MARK = "Zq7leakmark4417"
TEXT = f"My password is {MARK} and I have lupus."
TABLE = "--k 2 --time day --quasi age --text note"
FILES = {
    "note.txt": TEXT,
    "chat.txt": f"19/3/25, 16:05 - Ana: {TEXT}\n20/3/25, 16:05 - Ana: {TEXT}\n",
    "table.csv": f"day,age,note\n2025-03-19,30,{TEXT}\n2025-03-19,31,{TEXT}\n",
    "date.csv": f"day,age,note\n{MARK},30,a\n2025-03-19,31,b\n",
    "wide.csv": f"day,age,note\n2025-03-19,30,a,{MARK}\n",
    "quote.csv": f'day,age,note\n2025-03-19,30,"{MARK}"x\n',
    "header.csv": f"{MARK},b\n1,2\n",
    "date.json": json.dumps({"messages": [{"type": "message", "date": MARK, "text": TEXT}]}),
    "bad.json": f'{{"a": {MARK}',
    "bad.pdf": f"%PDF-1.4\n1 0 obj\n<< /{MARK} ({MARK}",
    "bad.docx": f"PK\3\4{MARK}",
    "bad.zip": f"PK\3\4{MARK}",
    "bad.eml": f"From: {MARK}\nContent-Type: text/plain; charset={MARK}\n\n{TEXT}",
    "bad.txt": f"{MARK}\0",
}
# One process runs them all, so that the model loads once.
DRIVER = """
import io, json, sys
from unittest.mock import patch
from guard.cli.main import main

def run(arguments, stdin):
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    try:
        return main(arguments)
    except SystemExit as stop:
        return stop.code

working, crashing = json.load(sys.stdin)
statuses = [run(*command) for command in working]
with patch("guard.detection.model.Model.read", lambda _, text, *rest, **more: {}[text]):
    statuses += [run(*command) for command in crashing]
print("\\n" + json.dumps(statuses))
"""


def command(line, status, stdin=""):
    return [TEXT if word == "TEXT" else word for word in line.split()], stdin, status


WORKING = [
    command("check TEXT", 1),
    command("check --json", 1, TEXT),
    command("check --jsonl", 2, f'{json.dumps({"text": TEXT})}\n{TEXT}\n["{MARK}"]\n'),
    command("check", 2, f"{MARK}\0"),
    command(f"check my password is {MARK}", 2),
    command(f"check --{MARK}", 2),
    command(f"check --json={MARK}", 2),
    command("check --audience TEXT", 2),
    command("TEXT", 2),
    command("redact TEXT", 0),
    command("redact --jsonl", 2, f'{{"text": "a", "context": "{MARK}"}}'),
    command("redact", 3, f"Mein Passwort ist {MARK} und ich habe es nicht mehr im Kopf."),
    command("redact --file in/note.txt -o out/note.txt", 0),
    command("redact --file in/table.csv -o out/table.csv --identifiers-only", 0),
    command("redact --file in/note.txt -o missing/note.txt", 2),
    *(command(f"redact --file in/{name} -o out/x", 2) for name in FILES if name.startswith("bad")),
    command("scan in", 2),
    command("scan in --json --html out/report.html", 2),
    command("exposure in/chat.txt --history", 0),
    command(f"exposure in/chat.txt --me {MARK}", 2),
    command("exposure in/chat.txt --window TEXT", 2),
    *(command(f"exposure in/{n}", 2) for n in ("note.txt", "date.json", "bad.json", "bad.zip")),
    command(f"anonymize in/table.csv -o out/anonymous.csv {TABLE}", 0),
    command(f"anonymize in/table.csv -o out/x {TABLE} --k TEXT", 2),
    *(
        command(f"anonymize in/{name}.csv -o out/x {TABLE}", 2)
        for name in ("date", "wide", "quote", "header")
    ),
]
CRASHING = [
    command(line, 2)
    for line in (
        "check TEXT",
        "redact TEXT",
        "redact --file in/note.txt -o out/x",
        "scan in/note.txt",
        "exposure in/chat.txt",
        f"anonymize in/table.csv -o out/x {TABLE}",
    )
]


def test_private_text_reaches_no_file_and_no_error_message(home, tmp_path):
    for folder in ("in", "out", "temporary"):
        (tmp_path / folder).mkdir()
    for name, text in FILES.items():
        (tmp_path / "in" / name).write_text(text)
    done = subprocess.run(
        [sys.executable, "-c", DRIVER],
        input=json.dumps([[each[:2] for each in group] for group in (WORKING, CRASHING)]),
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert [line for line in done.stderr.splitlines() if MARK.lower() in line.lower()] == []
    assert json.loads(done.stdout.splitlines()[-1]) == [each[2] for each in WORKING + CRASHING]
    spellings = [MARK.lower().encode(encoding) for encoding in ("utf-8", "utf-16-le")]
    holders = [
        path.name
        for path in (*home.rglob("*"), *tmp_path.rglob("*"))
        if path.is_file() and path.parent != tmp_path / "in"
        if any(spelling in path.read_bytes().lower() for spelling in spellings)
    ]
    assert holders == ["report.html"]  # it quotes the findings, as asked
