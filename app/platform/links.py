"""Link targets that would be pasted along with rich text, though the plain text hides them."""

import codecs
import re
from html.parser import HTMLParser

_WORD = re.compile(r"[^\s<>\"()\[\]]+")
_SCHEME = re.compile(r"^(?:https?://|mailto:|tel:)", re.IGNORECASE)


def hidden_links(html: bytes, text: str) -> tuple[str, ...]:
    # Firefox on Linux offers UTF-16, with a byte order mark.
    encoding = "utf-16" if html.startswith(codecs.BOM_UTF16) else "utf-8"
    anchors = _Anchors()
    anchors.feed(html.decode(encoding, "replace"))
    if not anchors.targets:
        return ()
    shown = {_bare(word[0]) for word in _WORD.finditer(text)}
    return tuple(target for target in anchors.targets if _bare(target) not in shown)


def _bare(link: str) -> str:
    return _SCHEME.sub("", link).rstrip("/.,;:!?")


class _Anchors(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.targets: dict[str, None] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        target = (dict(attrs).get("href") or "").strip() if tag in ("a", "area") else ""
        if target and not target.startswith("#"):
            self.targets[target] = None

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers take an unknown "<![" for a comment, where the base class raises.
        return self.parse_bogus_comment(i)
