import json
import os
import pty
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "guard"]
FOREIGN = "Ich habe letzte Woche meine Arbeit verloren."
PAY = {"text": "about 62k", "context": [{"speaker": "them", "text": "what do they pay you?"}]}


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("See you soon", 0, "Nothing private found."),
        ("Hi\nI have diabetes", 1, "line 2: Health - you (high)"),
        (FOREIGN, 3, "not checked (not English)"),
    ],
)
def test_check_says_and_exits_by_what_it_found(chatguard, text, status, words):
    done = chatguard("check", stdin=text)
    assert (done.returncode, done.stderr) == (status, "")
    assert words in done.stdout
    assert "\x1b" not in done.stdout


def test_check_is_coloured_on_a_terminal_which_the_text_cannot_steer():
    ours, theirs = pty.openpty()
    text = "I have diabetes \x1b[2J"
    subprocess.run(
        [*COMMAND, "check", text],
        stdout=theirs,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": ""},
    )
    shown = os.read(ours, 4096)
    assert b"\x1b[1;31mHealth" in shown
    assert b"\x1b[2J" not in shown


def test_json_and_audience(chatguard):
    text = "I live in Leeds.\nI have diabetes."
    report = json.loads(chatguard("check", "--json", "--audience", "work", text).stdout)
    (finding,) = report["findings"]
    assert (finding["start"], finding["end"], finding["categories"]) == (17, 33, ["health"])
    assert finding["groups"] == ["special_category"]
    assert "pd:MedicalHealth" in finding["dpv"]


def test_jsonl_answers_each_line_at_once_and_goes_on_past_a_bad_one():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "check", "--jsonl"], **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert ask("{nope") == {"error": "line 1: not JSON"}
        assert "context" in ask('{"text": "hi", "context": ["x"]}')["error"]
        assert "text" in ask('{"text": 5}')["error"]
        assert ask(json.dumps(PAY))["findings"][0]["used_context"] is True
    assert process.returncode == 2


def test_redact_changes_nothing_but_the_spans(chatguard):
    done = chatguard("redact", stdin="\ufeffHi 😀\r\nMy email is kit@post.example\r\n")
    assert (done.returncode, done.stdout) == (0, "\ufeffHi 😀\r\nMy email is [VALUE_1]\r\n")


def test_redact_says_when_it_passes_unchecked_text_on(chatguard):
    done = chatguard("redact", FOREIGN)
    assert (done.returncode, done.stdout) == (3, FOREIGN + "\n")
    assert "unchecked" in done.stderr


@pytest.mark.parametrize(
    ("given", "cause"),
    [(b"a" * 20_000_001, "20 MB"), (b"\x89PNG\r\n\x1a\n\0\0", "binary"), (b"caf\xe9", "UTF-8")],
    ids=["large", "binary", "latin-1"],
)
@pytest.mark.parametrize("verb", ["check", "redact"])
def test_bad_input_gets_one_line_and_exit_2(chatguard, verb, given, cause):
    done = chatguard(verb, stdin=given)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["check", "--help"]])
def test_help_and_version_load_no_model(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "guard", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "chatguard" in done.stdout
    assert "onnxruntime" not in done.stderr
    assert "PySide6" not in done.stderr
