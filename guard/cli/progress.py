"""Show progress on standard error, when that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function of (done, total), where a total of 0 is one that is not known yet."""
    from tqdm import tqdm  # not for `--help`

    with tqdm(unit=f" {unit}s", disable=None, leave=False, delay=1) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        yield advance
