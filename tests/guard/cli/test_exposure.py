import json

import pytest

ADDRESS = "dana.whitlock@gmail.com"
GERMAN = "Ich habe seit drei Jahren Diabetes und muss jeden Morgen meine Medikamente nehmen."


@pytest.fixture
def export(tmp_path):
    def write(text, days=(13, 20, 27)):
        path = tmp_path / "chat.txt"
        path.write_text(
            "".join(
                f"{day:02}/03/2025, 09:00 - Ben: hello\n{day:02}/03/2025, 09:05 - Dana: {text}\n"
                for day in days
            )
        )
        return path

    return write


def test_json_gives_the_threshold_and_the_patterns(chatguard, export):
    done = chatguard("exposure", export(f"My email is {ADDRESS}"), "--me", "Dana", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["threshold"]) == (0, 1)
    assert ([ADDRESS], 3) in [(p["terms"], p["messages"]) for p in found["patterns"]]


def test_history_lists_what_has_left_the_window(chatguard, export):
    chat = export(f"My email is {ADDRESS}", days=(13, 14, 15, 27))
    done = chatguard("exposure", chat, "--window", "1w", "--history")
    now, earlier = done.stdout.split("No longer recurring")
    assert "No private term recurs." in now
    assert f"3 messages  {ADDRESS}" in earlier
    assert "2025-03-27  #" in earlier


def test_an_unchecked_chat_is_not_called_clear(chatguard, export):
    done = chatguard("exposure", export(GERMAN))
    assert done.returncode == 3
    assert "3 messages could not be checked" in done.stdout


def test_a_window_needs_a_unit(chatguard, export):
    done = chatguard("exposure", export("hi"), "--window", "30")
    assert done.returncode == 2
    assert "such as 12h, 30d" in done.stderr


def test_an_export_s_folder_is_named_as_one(chatguard, tmp_path):
    done = chatguard("exposure", tmp_path)
    assert done.returncode == 2
    assert f"{tmp_path}: a folder, not a file" in done.stderr
