"""What every installed ChatGuard must do, however it was installed."""

import json
import re
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
from fpdf import FPDF

from guard.cli.main import COMMANDS
from installers.bundle.records import SBOM, SUMS, downloads, sha256
from installers.project import CONSOLE, ROOT, VERSION, WINDOWED, WORK
from installers.toolchain.steps import emptied

PRIVATE = "I was diagnosed with cancer last month and I start chemotherapy on Monday."
# An abbreviation needs spaCy's data, and each kind of number a module that is imported by name.
NEEDS_LIBRARIES = "We moved to Calif. Ring me on +1 415 555 0163 or pay DE89370400440532013000."
FRENCH = "Nous avons passé toute la journée à la maison, parce qu'il pleuvait sans arrêt."
LARGEST_DOWNLOAD = 120_000_000
PATIENCE_SECONDS = 600
SCRATCH = WORK / "checks"  # the Debian systems can see it
SCREENSHOTS = ROOT / "build" / "screenshots"
POPUP = "^ChatGuard popup$"


def finish(command):
    """Output goes to a file, since Wine's helpers would hold a pipe open."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        status = subprocess.call(command, timeout=PATIENCE_SECONDS, **streams)
        log.seek(0)
        return status, log.read()


def succeed(command):
    status, printed = finish(command)
    assert status == 0, printed
    return printed


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS / 5
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.5)
    return found


def windows_named(pattern):
    search = ["xdotool", "search", "--onlyvisible", "--name", pattern]
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


@dataclass
class Installation:
    name: str
    folder: Path
    command: Callable  # (launcher, *arguments) -> what to run on this machine

    def run(self, *arguments):
        return finish(self.command(CONSOLE, *arguments))

    @contextmanager
    def app(self):
        process = subprocess.Popen(self.command(WINDOWED), stdin=subprocess.DEVNULL)
        try:
            wait_for(lambda: process.poll() is not None or windows_named("^ChatGuard$"))
            assert process.poll() is None
            yield process
        finally:
            process.kill()
            process.wait()
            wait_for(lambda: not windows_named("^ChatGuard"))


def provoke_popup():
    """Copy something private, as another program, until the app has loaded and answers."""
    for attempt in range(20):
        clip = f"{PRIVATE} That is {attempt + 2} days from now.".encode()
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["xclip", "-selection", "clipboard"], input=clip, check=True, **quiet)
        for _ in range(16):
            time.sleep(0.5)
            if windows_named(POPUP):
                return
    pytest.fail("no popup")


class InstalledChecks:
    """A subclass names `target` and `download`, and its module has the fixture `installed`."""

    @pytest.fixture
    def folder(self, request):
        return emptied(SCRATCH / "files" / request.node.name)

    def test_the_download_is_small_and_matches_its_sum(self):
        folder = downloads(self.target)
        assert self.download.stat().st_size <= LARGEST_DOWNLOAD
        assert self.download.name in succeed(["env", "-C", folder, "sha256sum", "--check", SUMS])

    def test_a_sentence_is_checked(self, installed):
        assert installed.run("--version") == (0, f"chatguard {VERSION}\n")
        status, printed = installed.run("check", PRIVATE)
        assert (status, "Health" in printed) == (1, True), printed
        assert installed.run("check", "The library opens at nine.")[0] == 0
        assert installed.run("check", FRENCH)[0] == 3

    def test_every_command_loads(self, installed):
        for command in COMMANDS:
            assert f"usage: chatguard {command}" in installed.run(command, "--help")[1]

    def test_redact(self, installed):
        status, printed = installed.run("redact", NEEDS_LIBRARIES)
        assert status == 0, printed
        assert "[VALUE_2]" in printed
        assert not re.search("0163|DE89", printed)

    def test_scan_reads_every_format(self, installed, folder):
        samples = emptied(folder / "samples")
        _write_samples(samples)
        status, printed = installed.run("scan", samples, "--html", folder / "report.html")
        assert status == 1, printed
        assert printed.count("Health") >= len(list(samples.iterdir())), printed
        assert "sample.pdf" in (folder / "report.html").read_text()

    def test_exposure(self, installed, folder):
        chat = folder / "chat.txt"
        chat.write_text("".join(f"{d}/03/2025, 16:05 - Dana: {PRIVATE}\n" for d in range(14, 20)))
        _, printed = installed.run("exposure", chat, "--me", "Dana")
        assert "6 messages" in printed

    def test_anonymize(self, installed, folder):
        table, copy = folder / "table.csv", folder / "copy.csv"
        table.write_text(f"when,age,note\n13 March 2025,34,{PRIVATE}\n13 March 2025,36,Fine.\n")
        columns = ("--time", "when", "--quasi", "age", "--text", "note")
        _, printed = installed.run("anonymize", table, "-o", copy, "--k", "2", *columns)
        assert "Wrote 2 rows" in printed
        assert "34 to 36" in copy.read_text()
        assert "cancer" not in copy.read_text()

    def test_doctor_finds_no_fault(self, installed):
        status, printed = installed.run("doctor")
        assert status == 0, printed
        assert "Can be watched in the background" in printed

    def test_a_private_clip_raises_the_popup_and_review_reaches_the_app(self, installed):
        with installed.app() as app:
            provoke_popup()
            time.sleep(2)  # to be painted
            SCREENSHOTS.mkdir(parents=True, exist_ok=True)
            succeed(["import", "-window", "root", SCREENSHOTS / f"{installed.name}.png"])
            assert installed.run("review")[0] == 0
            assert app.poll() is None

    def test_nothing_unwanted_is_bundled(self, installed):
        contents = installed.folder / "_internal"
        paths = [str(path.relative_to(contents)) for path in contents.rglob("*")]
        unwanted = re.compile(
            r"""^(torch|transformers|huggingface_hub|requests|urllib3|models|installers|tests)\b
            | geodata | spacy/lang/(de|fr)\b | readline\. | gdbm | virtualkeyboard
            | Qt6?(Qml|Quick|Pdf|WaylandCompositor|Lottie|Charts|Graphs)""",
            re.VERBOSE | re.IGNORECASE,
        )
        assert "guard/shipped/model.json" in paths
        assert list(filter(unwanted.search, paths)) == []

    def test_the_sbom_is_valid_and_names_this_checkout_s_model(self, installed):
        text = (downloads(self.target) / SBOM).read_text()
        assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(text) is None
        [model] = [c for c in json.loads(text)["components"] if c["type"] != "library"]
        hashes = {file["name"]: file["hashes"][0]["content"] for file in model["components"]}
        for folder in (installed.folder / "_internal/guard/shipped", ROOT / "models/shipped"):
            assert hashes == {
                path.name: sha256(path)
                for path in folder.iterdir()
                if path.suffix in (".onnx", ".json")
            }

    def test_every_part_has_its_licence_and_none_is_gpl_only(self, installed):
        components = json.loads((installed.folder / SBOM).read_text())["components"]
        libraries = {c["name"]: c for c in components if c["type"] == "library"}
        assert {"python", "onnxruntime", "pyside6-essentials", "spacy"} <= libraries.keys()
        for name, library in libraries.items():
            assert any((installed.folder / "licences" / f"{name}-{library['version']}").iterdir())
            licence = library["licenses"][0]["license"]["name"]
            assert not re.search(r"\bA?GPL(?!.* WITH )|GNU General", licence), name
        [qt] = installed.folder.glob("licences/pyside6-*")
        assert {"Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt"} <= {path.name for path in qt.iterdir()}


def _write_samples(folder):
    texts = {
        "txt": PRIVATE,
        "csv": f"id,note\n1,{PRIVATE}\n",
        "json": json.dumps({"note": PRIVATE}),
        "html": f"<p>{PRIVATE}</p>",
        "eml": f"From: kit@post.example\nSubject: News\n\n{PRIVATE}\n",
    }
    for suffix, text in texts.items():
        (folder / f"sample.{suffix}").write_text(text)
    with zipfile.ZipFile(folder / "sample.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("note.txt", PRIVATE)
    with zipfile.ZipFile(folder / "sample.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        body = f"<w:body><w:p><w:r><w:t>{PRIVATE}</w:t></w:r></w:p></w:body>"
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}">{body}</w:document>')
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.cell(text=PRIVATE)
    pdf.output(folder / "sample.pdf")
