"""Keys, tokens and passwords."""

import re
from collections.abc import Iterator

from guard.detection.rules.value import Value
from guard.taxonomy import Category
from guard.text.sentences import PRIVATE_KEY_BLOCK

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

_KEY_BLOCK = re.compile(PRIVATE_KEY_BLOCK, re.IGNORECASE)
_LONG_RUN = re.compile(r"\S{20}")
_ISSUED_TOKEN = re.compile(
    r"""(?<![\w-])(?:
        (?:AKIA|ASIA)[A-Z2-7\d]{16}(?!\w)                  # AWS
      | gh[pousr]_[a-z\d]{30,} | github_pat_\w{30,} | glpat-[\w-]{20,}
      | xox[abeprs]-[\w-]{15,} | xapp-\d-[\w-]{20,}        # Slack
      | hooks\.slack\.com/services/[\w/]{20,} | discord(?:app)?\.com/api/webhooks/[\w/-]{30,}
      | [sr]k_(?:live|test)_[a-z\d]{16,} | whsec_\w{24,}   # Stripe
      | sk-(?=[\w-]{0,40}\d)(?=[\w-]{0,30}[a-z\d]{14})[\w-]{20,}
      | AIza[\w-]{35} | ya29\.[\w-]{30,} | GOCSPX-[\w-]{20,}
      | (?:npm|hf|gsk|shpat|dop_v1)_(?=[a-z]{0,40}[\da-z]{30})[a-z\d]{30,} | pypi-AgE[\w-]{40,}
      | SG\.[\w-]{16,}+\.[\w-]{30,} | \d{8,10}:AA[\w-]{33} | AGE-SECRET-KEY-1[a-z\d]{50,}
      | eyJ[\w-]{10,}+\.[\w-]{10,}+\.[\w-]{10,}            # JSON web token
    )""",
    _FLAGS,
)
_IN_URL = re.compile(r"://[^\s:/@]{0,80}+:(?P<value>[^\s/]{1,200})@[\w.\[-]", _FLAGS)
_IN_HEADER = re.compile(
    r"\b(?:bearer|authorization:\ (?:basic|token))\ (?P<value>[\w.~+/=-]{16,})", _FLAGS
)
_PASSWORD = r"""pass(?:word|wd|phrase|code|wort)|pwd|(?<![a-z])pw|(?<=_)pass
    |contrasena|mot\ de\ passe|senha|wachtwoord|kennwort|haslo|losenord"""
_KEY = r"""secret|token|credentials?|(?<![a-z])sig
    |(?:api|access|secret|private|auth|account|licen[cs]e|encryption|signing|master|app)[_.\ -]?key
    |secret[_-]key[_-]base"""
_ASSIGNED = re.compile(
    rf"""(?:(?P<password>{_PASSWORD})|{_KEY})["']?
    (?P<sign>[\ \t]{{0,8}}(?::=|=>|[:=])[\ \t]{{0,8}}|\ (?:is|was|ist|es|est|lautet|e):?\ )
    (?: (?P<quote>["'`])(?P<quoted>[^"'`\n]{{4,}}+)(?P=quote) | (?P<bare>[^\s"'`]{{4,}}+) )""",
    _FLAGS,
)
_PLACEHOLDER = re.compile(
    r"""^(?:[<\[{(]|[$%][{(]|%s|\$[a-z_]+$|%\w+%$|~?/|\./|https?:)|\*{3}|x{4}|\.{3}|\{\w*\}
    |your|example|change[_-]?(?:me|this)|placeholder|redacted|dummy|(?:^|[_-])here$
    |^(?:my|the|new|old|some|test|fake)?[_-]?(?:pass(?:word|wd)?|secret|token|(?:api[_-]?)?key)$
    |^(?:none|null|true|false|undefined|string|bytes|required|optional|empty|hidden)$""",
    _FLAGS,
)
_EXPRESSION = re.compile(
    r"[a-z_][\w.]*[(\[]|[a-z_]+(?:(?:\.|->|::)[a-z_]\w*)+$|[a-z]*(?:_[a-z]+)+$", _FLAGS
)
_NOT_A_WORD = re.compile(r"[\d@#$%^&*+]|!.")
_SETTING = re.compile(r"(?:export\s+)?[\w.-]+\s?[:=]\s?\S+", _FLAGS)
_SHORTEST_KEY = 8


def find(sentence: str) -> Iterator[Value]:
    ranges = (
        [block.span() for block in _KEY_BLOCK.finditer(sentence)] if "-----" in sentence else []
    )
    if _LONG_RUN.search(sentence):
        ranges += [
            t.span() for t in _ISSUED_TOKEN.finditer(sentence) if "xxxxxx" not in t[0].lower()
        ]
    for match in (*_IN_URL.finditer(sentence), *_IN_HEADER.finditer(sentence)):
        if not _PLACEHOLDER.search(match["value"]) and not _is_prose(match):
            ranges.append(match.span("value"))
    ranges += filter(None, map(_assigned_secret, _ASSIGNED.finditer(sentence)))
    return (Value(start, end, Category.SECRET) for start, end in ranges)


def _is_prose(match: re.Match[str]) -> bool:
    """Tell "Bearer authentication-scheme" from a token."""
    return match.re is _IN_HEADER and bool(re.fullmatch(r"[a-z_.-]{1,30}", match["value"], _FLAGS))


def _assigned_secret(match: re.Match[str]) -> tuple[int, int] | None:
    group = "quoted" if match["quote"] else "bare"
    value, start = match[group], match.start(group)
    if group == "bare":
        in_query = re.search(
            r"[?&;][\w-]*$", match.string[max(0, match.start() - 30) : match.start()]
        )
        value = (re.split("[&;]", value)[0] if in_query else value).rstrip(".,;:?)}")
    if len(value) < 4 or _PLACEHOLDER.search(value):
        return None
    if group == "bare" and _EXPRESSION.match(value):
        return None
    is_word = not _NOT_A_WORD.search(value)
    if match["password"]:
        # A plain word after "password" is prose or a variable, unless the line is a setting.
        is_setting = _SETTING.fullmatch(match.string) and match["sign"] != " = "
        is_secret = not is_word or (group == "quoted" and " " not in value) or bool(is_setting)
    else:
        is_secret = len(value) >= (20 if is_word else _SHORTEST_KEY) and " " not in value
    return (start, start + len(value)) if is_secret else None
