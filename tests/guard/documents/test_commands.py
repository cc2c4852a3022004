import json


def test_scan_goes_on_past_a_bad_file_and_escapes_its_report(chatguard, tmp_path):
    (tmp_path / "a.bin").write_bytes(b"\0\1")
    (tmp_path / "<i>b.txt").write_text("Hello.\nMy password is Tr0ub4dor&3x ok <script>")
    (tmp_path / "c.txt").write_text("The sky is blue.")
    report = tmp_path / "report.html"
    done = chatguard("scan", tmp_path, "--json", "--html", report)
    found, bad, clear = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert "a.bin" in done.stderr
    assert [file["status"] for file in (found, bad, clear)] == ["found", "unchecked", "clear"]
    assert (found["findings"][0]["line"], found["share"]) == (2, 0.5)
    page = report.read_text()
    assert "<u>" in page
    assert not any(markup in page for markup in ("<script", "<i>", "src=", "href="))

    (tmp_path / "a.bin").unlink()
    again = chatguard("scan", tmp_path, "--html", report)
    assert again.returncode == 1
    assert "b.txt:2: Secret" in again.stdout
    assert again.stdout.endswith("2 files: 1 with private details, 1 clear.\n")


def test_redact_writes_a_copy(chatguard, tmp_path):
    (tmp_path / "in.txt").write_text("dana@whitlock.net\n")
    done = chatguard("redact", "--file", tmp_path / "in.txt", "-o", tmp_path / "out.txt")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / "out.txt").read_text() == "[VALUE_1]\n"


def test_an_input_is_never_overwritten(chatguard, tmp_path):
    original, link = tmp_path / "in.html", tmp_path / "link.html"
    original.write_text("dana@whitlock.net")
    link.symlink_to(original)
    for command in (["redact", "--file", original, "-o"], ["scan", original, "--html"]):
        done = chatguard(*command, link)
        assert done.returncode == 2
        assert "also an input" in done.stderr
    assert original.read_text() == "dana@whitlock.net"
