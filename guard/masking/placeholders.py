"""The form of a placeholder. It names the kind and never the category, which would disclose."""

import re

from guard.taxonomy import SpanKind

_KINDS = "|".join(SpanKind)
_INITIALS = "".join(kind[0] for kind in SpanKind)

PLACEHOLDER = re.compile(rf"\[(?:{_KINDS})_\d{{1,15}}\]", re.IGNORECASE)
# As chatbots hand them back: in another case, in other brackets or none, or Markdown-escaped.
ALTERED_PLACEHOLDER = re.compile(
    rf"""(?=[\\\[{{<(\u3010{_INITIALS}])  # lets the search skip most characters
    (?P<open>\\?\[\[|\{{\{{|\\?[\[{{<(\u3010])?
    (?<![a-z\d])(?P<kind>{_KINDS})(?P<joint>\\?_|[ -]?)(?P<number>\d{{1,15}})(?![a-z\d])
    (?(open)(?P<close>\]\]|\}}\}}|\\?[\]}}>)\u3011])?)""",
    re.IGNORECASE | re.VERBOSE,
)


def placeholder(kind: SpanKind, number: int) -> str:
    return f"[{kind.upper()}_{number}]"
