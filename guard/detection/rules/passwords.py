"""Passwords and keys that only their name gives away: in settings, code, commands and prose."""

import re
from collections.abc import Iterator

from guard.detection.rules.value import after
from guard.text.folding import Range, fold

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

_IN_SQL = ("identified by", "with password")
_PASSWORD = rf"""pass(?:word|wd|phrase|code|wort)|pwd|(?<![a-z])(?:pw|psk(?==))
    |identified\ by|with\ password(?=\ ')|(?<=_)secret(?==)
    |(?:(?<![a-z])(?<!---\ )|(?<=db)|(?<=user)|(?<=admin))pass
    |contrasena|mot\ de\ passe|senha|wachtwoord|kennwort|losenord|sifre
    |(?u:{fold("has[lł]o|пароль|密[码碼]|パスワード|비밀번호")})"""
_KEY = r"""(?:api|access|secret|private|auth|account|licen[cs]e|encryption|signing|master|app
    |shared)[_.\ -]?key|secret|token|credentials?|(?<![a-z])sig"""
_MAYBE_KEY = r"(?<=[_?&-])key|(?<![a-z])auth|signature|sess(?:ion)?_?id|session|\bsid|salt"
_NAMED = re.compile(
    rf"""(?:(?P<password>{_PASSWORD})|(?P<key>{_KEY})|{_MAYBE_KEY})
    (?:[_-]?(?:\d\d?|prod(?:uction)?|dev|staging|test|live|old|new|base|data|value))?
    (?:\ \([a-z\ ]{{1,20}}\)(?=:))?
    (?: \\?["']?[\s,]{{1,12}}["']?value["']?(?P<paired>\ ?[:=]\ ?)  # name: ..., value: ...
      | [*`"'\]\\]{{0,3}}(?::\ str(?:ing)?(?=\ =))?
        (?P<sign>[\ \t]{{0,24}}(?::=|=>|:|={{1,3}}|%3[ad])(?:\*\*(?=\s))?\s{{0,24}})
      | (?P<tag>>)
      | (?P<argument>["'],\ ?)(?=["'])
      | (?P<said>(?:\ (?:for|of|on|to)(?:\ [\w'.@-]{{1,30}}){{1,3}}?)?
        (?:\ (?:is|was|ist|es|est|lautet|e|to|-)|'s)(?:\ (?:now|still))?:?\s)
      | \??\s )
    (?=(?P<quote>\\?["'`])(?P<quoted>(?:(?!(?P=quote))(?:\\.|.)){{4,2000}}+)(?P=quote)
      | (?P<bare>(?:[a-z]{{4}}\ ){{3}}[a-z]{{4}}$  # an app password, as Google groups it
        | [^\s"'`\\]\S{{3,4000}}+) )""",
    _FLAGS,
)
_PLACEHOLDER = re.compile(
    r"""^(?:[<\[{(].*[>\]})]$|[<\[{][a-z_]*$|[$%]?\{\{|[$%][{(]|%s|\$[a-z]*(?:_\w*)?$|%\w+%$
      |!(?:vault|secret|ref|env)$|[~.]/|/(?![a-z\d+/]{39}$)|https?:)
    |^[a-z]:\\|\.(?:pem|key|json|p12|pfx|jks|txt|ya?ml)$  # the file that holds it
    |\*{3}|x{4}|\.{3}|\{[\w.()]*(?:\}|![rs]$)|your(?![a-z])|your(?:api|pass|key|token|secret)
    |example(?!\W?\d\d)|change[_-]?(?:me|this)|placeholder|redacted|dummy|(?:^|[_-])here$
    |^(?:my|the|new|old|some|test|fake)?[_-]?(?:pass(?:word|wd)?|secret|token|(?:api[_-]?)?key)$
    |^(?:none|null|true|false|undefined|string|bool(?:ean)?|bytes|required|optional|empty|hidden|incorrect
      |invalid|wrong|expired|unknown|forgot|reset|changed
      |\d\d?-\d\d?|\d{4}-\d\d-\d\d(?:t[\d:.+-]+z?)?)\W?$
    |^(?:base64|sha-?\d+|argon2\w*|pbkdf2|oauth2|aes-?\d+)(?:-[a-z]+)?$""",
    _FLAGS,
)
_PROMPT = re.compile(rf"\b(?:{_PASSWORD}|enter|must|please|characters|invalid|not|is)\b", _FLAGS)
_EXPRESSION = re.compile(
    r"""\$?[a-z_][\w.]*[(\[](?!\d+[)\]]?[a-z]|(?:19|20)\d\d\)\W?$)
    |[$!]?[a-z_]+(?:(?:\.|->|::)[a-z_]\w*)+(?<!\d\d)$|[a-z]*(?:_[a-z]+)+(?:_\d)?$
    |[a-z_]+[)\]]+[.:,]|[a-z]+(?:token|credentials?|str(?:ing)?|field)$|![a-z]+password$""",
    _FLAGS,
)
_NOT_A_WORD = re.compile(r"[\d@#$%^&*+]|!.")
_MIXED = re.compile(r"(?=.*\d)(?=.*[a-z]{2})(?!.*[/-][a-z]).{7}", _FLAGS)
_RANDOM = re.compile(r"(?=[a-z+/]{0,40}\d)(?=[\d+/]{0,40}[a-z])[a-z\d+/]{16}", _FLAGS)
_NO_SECRET = re.compile(
    r"""(?:(?:public|pub|cache|sort|primary|foreign|partition|idempotency|object|page)[_-]?
    |tests?\ |boarding\ )$""",
    _FLAGS,
)
_RESOURCE_NAME = re.compile(
    r"[a-z]+(?:(?:-[a-z]+)+-\d\d?|(?:-[a-z]+)*-(?:credentials|tls))$", _FLAGS
)
_LINE_START = re.compile(
    r"(?:^|\n)[\s>-]*(?:(?:export|wi-?fi|temp(?:orary)?|new|admin|root|login)\ )?[\w.-]*$", _FLAGS
)
_LINE_END = re.compile(r"\s*(?:\#|$)")
_CALL = re.compile(r"""\(\ ?["'][\w.]*$""")
_IN_QUERY = re.compile(r"[?&][\w-]*$")
_NEXT_FIELD = re.compile(r""";(?=[a-z][\w ]*=|$)|</|["'`][,;)}\]>]*$""", re.IGNORECASE)
_SHORTEST_KEY = 8
_SHORTEST_WORD_KEY = 14


def find(sentence: str, before: str) -> Iterator[Range]:
    text, shift = after(before, sentence)
    for match in _NAMED.finditer(text):
        start = match.start("quoted" if match["quote"] else "bare")
        if start >= shift and (value := _secret(match, below_name=match.start() < shift)):
            yield start - shift, start - shift + len(value)


def is_placeholder(value: str) -> bool:
    return bool(_PLACEHOLDER.search(value))


def _secret(match: re.Match[str], below_name: bool) -> str | None:
    leading = match.string[max(0, match.start() - 60) : match.start()]
    is_setting = not below_name and _is_setting(match, leading)
    value = match["quoted"] or _trimmed(match, leading, is_setting)
    if len(value) < 4 or is_placeholder(value) or _NO_SECRET.search(leading):
        return None
    if match["bare"] and (match["sign"] or "").strip().startswith("=="):
        return None
    is_code = _EXPRESSION.match(value) and not (match["password"] and match["said"])
    if match["bare"] and (is_code or (below_name and not _ends_line(match))):
        return None
    if match["argument"] and not _CALL.search(leading):
        return None
    is_assigned = bool(match["sign"] or match["paired"] or match["tag"])
    if match["password"]:
        return value if _is_password(match, value, is_assigned, is_setting) else None
    if " " in value or _RESOURCE_NAME.match(value):
        return None
    if match["key"] and match["said"]:
        is_key = bool(_MIXED.match(value) or _RANDOM.search(value)) or len(value) >= 20
    elif match["key"] and is_assigned:
        shortest = _SHORTEST_WORD_KEY if is_setting else 20
        is_key = len(value) >= (_SHORTEST_KEY if any(map(str.isdigit, value)) else shortest)
    else:
        is_key = bool((is_assigned or match["key"]) and _RANDOM.search(value))
    return value if is_key else None


def _is_password(match: re.Match[str], value: str, is_assigned: bool, is_setting: bool) -> bool:
    """A plain word after "password" is prose or a variable, unless it is quoted or a setting."""
    name = match["password"].lower()
    if name == "pass" and not match.string.endswith("_", 0, match.start()):  # also a plain word
        is_told = is_assigned or (match["said"] or "").lower() == " is "
        return is_told and bool(_MIXED.match(value)) and " " not in value
    if match["quote"] and (is_assigned or match["said"] or name in _IN_SQL):
        return not _PROMPT.search(value) and (is_assigned or " " not in value)
    if is_assigned or match["said"]:
        return is_setting or bool(_NOT_A_WORD.search(value))
    is_option = match.string.endswith("--", 0, match.start()) and not value.startswith("-")
    return bool(_NOT_A_WORD.search(value) if is_option else _MIXED.match(value))


def _ends_line(match: re.Match[str]) -> bool:
    return bool(_LINE_END.match(match.string, match.end("bare")))


def _is_setting(match: re.Match[str], leading: str) -> bool:
    """`NAME=value` or a line of `name: value`, but not code's `name = value` or `name=value,`."""
    if not match["bare"] or match["bare"].endswith(","):
        return False
    is_line = bool(_LINE_START.search(leading)) and _ends_line(match)
    if match["sign"] == "=":
        return (is_line and match["bare"].count(")") <= match["bare"].count("(")) or (
            not match["bare"].endswith((")", ".", ":"))
        )
    return bool(match["tag"] and "</" in match["bare"]) or (
        is_line and (match["sign"] or "").strip() == ":" and not match["bare"].endswith(";")
    )


def _trimmed(match: re.Match[str], leading: str, is_setting: bool) -> str:
    """Cut off the next field, and the punctuation of the sentence or code around the value."""
    value = _NEXT_FIELD.split(match["bare"], maxsplit=1)[0]
    if _IN_QUERY.search(leading):
        value = re.split("[&#]", value)[0]
    if "%" in (match["sign"] or ""):  # a query inside a query
        value = re.split("[&#]|%26", value)[0]
    if is_setting and _ends_line(match):
        return value
    bare = value.rstrip(".,;:?)}")
    return f"{bare})" if "(" in bare and value.startswith(f"{bare})") else bare
