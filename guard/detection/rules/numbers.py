"""Card, bank and identity numbers. A checksum alone is no proof: one number in ten passes it."""

import re
from collections.abc import Iterator
from importlib import import_module

from guard.detection.rules.value import Value, is_reference, lead
from guard.taxonomy import Category

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_START, _END = r"(?<![\w/+])(?<!\w[.-])", r"(?![\w/]|[.-]\w)"

_SOME_DIGITS = re.compile(r"\d\D?\d\D?\d")
_CARD = re.compile(
    rf"""{_START}(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])
    (?: \d{{4}}(?P<gap>[\ .-]|\ \ )
        (?:\d{{4}}(?P=gap)\d{{4}}(?P=gap)\d{{4}}|\d{{6}}(?P=gap)\d{{4,5}})
      | (?:3\d{{13,14}}|[2-6]\d{{15}}) )(?!\w|[.-]\w)""",
    _FLAGS,
)
_IBAN = re.compile(rf"{_START}[a-z]{{2}}\d\d(?:[\ -]?[a-z\d]){{11,30}}", _FLAGS)
# Shapes that are telling without any word nearby, each with its `stdnum` checker.
_NATIONAL_IDS = {
    "us.ssn": r"\d{3}-\d\d-\d{4}",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "es.dni": r"\d{8}-?[g-z]",
    "es.nie": r"[xyz]-?\d{7}-?[a-z]",
    "it.codicefiscale": r"[a-z]{6}\d\d[a-z]\d\d[a-z]\d{3}[a-z]",
    "fr.nir": r"[12]\ \d\d\ \d\d\ \d[\dab]\ \d{3}\ \d{3}\ \d\d",
    "ch.ssn": r"756\.\d{4}\.\d{4}\.\d\d",
    "mx.curp": r"[a-z]{4}\d{6}[hm][a-z]{5}[a-z\d]\d",
    "fi.hetu": r"\d{6}[-a]\d{3}[a-y]",
    "cn.ric": r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]",
}
_NATIONAL_ID = re.compile(f"{_START}(?:({')|('.join(_NATIONAL_IDS.values())})){_END}", _FLAGS)
_UK_INSURANCE = re.compile(
    rf"{_START}[a-ceghj-pr-tw-z][a-ceghj-npr-tw-z](?<!at|as|by|be|we|my|is|to)"
    rf"(\ ?)\d\d\1\d\d\1\d\d\1[b-d]{_END}"
    rf"|{_START}[g-z][a-z]\d{{6}}a{_END}",
    _FLAGS,
)
_NAMED = re.compile(
    r"""\b(?:
        (?P<short>cv[vc]2?|(?:card\ )?security\ code)
      | (?P<code>pin|passcode|otp|(?:verification|login|2fa|one[\ -]time|door|gate|alarm)\ code)
      | passport|ssn|social\ security|national\ (?:insurance|id)|nino|sort\ code|iban
      | aadhaa?r|bsn|pesel|dni|cpf|nric|personnummer|steuer-?id|kontonummer|reisepass|pasaporte
      | driv(?:ing|er'?s?)\ licen[cs]e
      | (?:bank|checking|savings)\ acc(?:oun)?t|(?:credit|debit)\ card
      | (?:bank|acc(?:oun)?t|routing|card|nhs|ni|sin|medicare|insurance|tax(?:\ file)?|tax\ id)
        (?=[\ _](?:number|no|num)\b|\ ?\#)
    )(?:[\ _](?:number|no\.?|num|nr\.?|code))?
    (?:\ (?:is|was|ist|es|est|lautet))?["']?[\ :=\#]{1,4}["']?
    (?P<value>(?:[a-z]{1,5}(?=\d)|[a-z]{2}\ (?=\d\d\ \d\d\ ))?
        \d[a-z\d]*+(?:[\ .-]\d[a-z\d]++)*+(?:\ [a-d]$)?)""",
    _FLAGS,
)


def find(sentence: str, before: str) -> Iterator[Value]:
    if not _SOME_DIGITS.search(sentence):
        return
    shaped = [
        *(m.span() for m in _CARD.finditer(sentence) if _is_valid("luhn", re.sub(r"\D", "", m[0]))),
        *filter(None, map(_iban, _IBAN.finditer(sentence))),
        *(m.span() for m in _NATIONAL_ID.finditer(sentence) if _is_national_id(m)),
        *(m.span() for m in _UK_INSURANCE.finditer(sentence)),
    ]
    for start, end in shaped:
        if not is_reference(lead(sentence, start, before)):
            yield Value(start, end, Category.SECRET)
    for match in _NAMED.finditer(sentence):
        digits = sum(character.isdigit() for character in match["value"])
        if digits >= (3 if match["short"] else 4 if match["code"] else 6):
            yield Value(*match.span("value"), Category.SECRET)


def _is_valid(checker: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{checker}").is_valid(number))


def _is_national_id(match: re.Match[str]) -> bool:
    return _is_valid(list(_NATIONAL_IDS)[(match.lastindex or 1) - 1], match[0])


def _iban(match: re.Match[str]) -> tuple[int, int] | None:
    """The pattern runs on into the next word, so try each place where a group ends."""
    for group in re.finditer(r"\w+", match[0]):
        if group.end() >= 15 and _is_valid("iban", match[0][: group.end()]):
            return match.start(), match.start() + group.end()
    return None
