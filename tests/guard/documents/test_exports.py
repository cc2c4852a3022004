from datetime import datetime

import pytest

from guard.documents import read_text
from guard.documents.exports import read_export
from guard.errors import InputError
from guard.text.transcript import read_turns
from guard.text.transcript.times import DateOrder


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("whatsapp.txt", datetime(2025, 4, 2, 16, 6)),
        ("whatsapp.zip", datetime(2025, 4, 2, 16, 6)),
        ("telegram.json", datetime(2025, 3, 19, 16, 2)),
    ],
)
def test_speakers_texts_and_times(samples, name, time):
    first, second = read_export(samples / name)
    assert first.speaker == "Ana"
    assert second == ("Tevita", "My password is Tr0ub4dor&3x so keep it safe.", time)
    assert [turn.speaker for turn in read_turns(read_text(samples / name))] == ["Ana", "Tevita"]


def test_ambiguous_dates_name_the_fix(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text("3/9/25, 16:04 - Ana joined\n3/9/25, 16:05 - Ana: hello\n")
    with pytest.raises(InputError, match="--date-order"):
        list(read_export(path))
    assert [message.time.month for message in read_export(path, DateOrder.DAY_FIRST)] == [9]


@pytest.mark.parametrize("name", ["notes.txt", "data.json"])
def test_other_files_are_refused(samples, name):
    with pytest.raises(InputError, match="no dated messages"):
        list(read_export(samples / name))
