"""A scan as one HTML page that loads nothing and runs nothing."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from guard.documents.scanning import FileResult, Hit
from guard.documents.summary import file_summary, scan_summary
from guard.report import Status
from guard.taxonomy import FACTS, Category
from guard.wording import heading

_MARK = '<meta name="generator" content="ChatGuard report 1">'


def is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as page:
        return _MARK.encode() in page.read(200)


def html_report(scanned: Sequence[tuple[FileResult, Sequence[Hit]]]) -> str:
    results = [result for result, _ in scanned]
    categories: Counter[Category] = Counter()
    for result in results:
        categories.update(result.categories)
    source = files("guard.documents").joinpath("report.html.jinja").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string(source).render(
        mark=_MARK,
        summary=scan_summary(results),
        bars=[(name, count, FACTS[name].severity) for name, count in categories.most_common()],
        to_review=sorted(
            (each for each in scanned if each[0].status is not Status.CLEAR),
            key=lambda each: (not each[0].error, -each[0].findings),
        ),
        clear=[result for result in results if result.status is Status.CLEAR],
        file_summary=file_summary,
        heading=heading,
    )
