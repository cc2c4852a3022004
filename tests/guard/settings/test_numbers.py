from concurrent.futures import ThreadPoolExecutor

import pytest

from guard import SpanKind
from guard.masking.placeholders import PLACEHOLDER, placeholder
from guard.settings import PlaceholderNumbers, Settings
from guard.settings.files import data_path


def one_run(count):
    """Nothing is closed or flushed afterwards, so every run ends as a crash would."""
    numbers = PlaceholderNumbers()
    return [numbers(SpanKind.PERSON) for _ in range(count)]


def test_numbers_start_small_and_never_repeat():
    assert one_run(5) == [1, 2, 3, 4, 5]
    second = one_run(1)
    Settings().forget_everything()
    assert 5 < second[0] < one_run(1)[0] < 12
    assert PlaceholderNumbers()(SpanKind.PLACE) == 1


def test_runs_at_the_same_time_share_no_number():
    with ThreadPoolExecutor(3) as pool:
        given = [number for run in pool.map(one_run, [20] * 3) for number in run]
    assert len(set(given)) == 60


@pytest.mark.parametrize("content", [b"", b"\0\0", b"version = 2", b"person = -4"])
def test_a_damaged_file_is_kept_and_its_numbers_are_avoided(content):
    one_run(3)
    data_path("placeholders.toml").write_bytes(content)
    given = one_run(2) + one_run(2)
    assert len(set(given)) == 4
    assert all(n > 10**9 and PLACEHOLDER.fullmatch(placeholder(SpanKind.PERSON, n)) for n in given)
    assert data_path("placeholders.toml").read_bytes() == content


def test_a_read_only_home(with_own_mounts):
    earlier = one_run(2)
    done = with_own_mounts(
        'mount --bind -o ro "$HOME" "$HOME"; "$PYTHON" -c "$SCRIPT"',
        SCRIPT="import guard, guard.settings as s\n"
        "for _ in 'ab': print(s.PlaceholderNumbers()(guard.SpanKind.PERSON))",
    )
    given = [*earlier, *map(int, done.stdout.split()), *one_run(9)]
    assert len(set(given)) == 13, done.stderr
