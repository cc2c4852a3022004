"""Lines of a form whose label makes any real answer private: "Religion: Catholic"."""

import re
from collections.abc import Iterator

from guard.detection.rules.value import Value
from guard.taxonomy import Category, SpanKind

# "Race" and "Diagnosis" also belong to sport and to repairs, so they are left to the model.
_LABELS = {
    Category.SEXUALITY: "sexual orientation|sexuality|gender identity",
    Category.BELIEF: "religion|religious (?:affiliation|belief)|political affiliation",
    Category.ORIGIN: "ethnicity|ethnic (?:group|origin|background)|immigration status",
    Category.HEALTH: (
        "(?:current )?medications?|allerg(?:y|ies)|disabilit(?:y|ies)|blood (?:type|group)"
        "|medical conditions?|hiv status"
    ),
    Category.LEGAL: "criminal (?:record|history)|convictions?",
}
_ANY_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_WORD = r"[\w'+/-]{1,30}+"
_LINE = re.compile(
    rf"[-*> ]{{0,4}}(?:{_ANY_LABEL.replace(' ', '[ _]')})\**:\** +"
    rf"(?P<answer>(?=[^\W\d_]){_WORD}(?:,? {_WORD}){{0,3}})\.?",
    re.IGNORECASE,
)
_NO_ANSWER = re.compile(
    r"""\b(?: no|not|none|nil|n/?a|nkd?a|tb[acd]|unknown|un(?:specified|disclosed|defined)|other
            | declined?|refused|withheld|redacted|skipped|blank|missing|pending|see|please
            | optional|required|null|nan|true|false|any|str|string|text|char|varchar|int|integer
            | number|float|bool|boolean|enum|list|array|dict|object|categorical )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_IDENTIFIER = re.compile(r"_|[a-z][A-Z]")
_STEM = 6  # letters


def find(sentence: str) -> Iterator[Value]:
    line = _LINE.fullmatch(sentence)
    if not line or _NO_ANSWER.search(answer := line["answer"]) or _IDENTIFIER.search(answer):
        return
    category = next(name for name in _LABELS if line[name])
    is_its_type = answer.lower().startswith(line[category][:_STEM].lower())  # religion: Religion
    if not is_its_type:
        yield Value(*line.span("answer"), category, kind=SpanKind.DETAIL)
