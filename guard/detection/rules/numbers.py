"""Card, bank and identity numbers. A checksum alone is no proof: one number in ten passes it."""

import re
from collections.abc import Iterator
from importlib import import_module

from guard.detection.rules.value import Value, after, is_reference, lead
from guard.taxonomy import Category
from guard.text.folding import Range

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_START, _END = r"(?<![\w/+])(?<!\w[.-])", r"(?![\w/]|[.-]\w)"

_SOME_DIGITS = re.compile(r"\d\D?\d\D?\d")
_GAP = r"(?:\s?[.-]\s?|\s[\s>]{0,3})"  # a mail may wrap and quote a number at any gap
_CARD = re.compile(
    rf"""(?<![\w/+])(?<!\d[.-])(?<![\da-f]{{4}}-)(?=4|5[1-5]|2[2-7]|3[04-8]|6[0245])
    (?=(?P<value>\d{{4}}(?:{_GAP}\d{{4}}){{3}}(?P<more>{_GAP}\d{{3}})?
      | \d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}} | \d{{8}}\ \d{{8}} | 3\d{{13,14}} | [2-6]\d{{15}} )
    (?!\w|[.-]\w))""",
    _FLAGS,
)
_ROUND_OR_YEARS = re.compile(r"(?:(?:\d000|(?:19|20)\d\d)\D*){4}")
# Looked for at every word, as one candidate runs on into the next.
_IBAN = re.compile(
    r"(?<![a-z\d])(?=(?P<value>[a-z]{2}\d\d(?:(?:-|\s[\s>]{0,3})?[a-z\d]){11,30}))", _FLAGS
)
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
    r"""(?<![a-z])(?:
        (?P<short>cv[vc]2?|(?:card\ )?security[\ _]?code)
      | (?P<code>pin|passcode|otp
          |(?:verification|login|2fa|one[\ -]time|door|gate|alarm|your)[\ _]?code)
      | passport|ssn|social[\ _]?security|national[\ _]?(?:insurance|id)|nino|sort[\ _]?code|iban
      | aadhaa?r|bsn|pesel|dni|cpf|nric|personnummer|steuer-?id|kontonummer|reisepass|pasaporte
      | driv(?:ing|er'?s?)[\ _]?licen[cs]e|tax[\ _]?id|routing
      | (?:bank|checking|savings)[\ _]?acc(?:oun)?t|(?:credit|debit)[\ _]?card
      | (?<=\d\d-\d\d,\ )acc(?:oun)?t|(?<=\d\d-\d\d\ )acc(?:oun)?t  # after a sort code
      | (?:bank|acc(?:oun)?t|a/c|card|nhs|ni|sin|medicare|insurance|tax(?:\ file)?)
        (?=[\ _]?(?:number|no|num)\b|\ ?\#)
    )(?:[\ _]?(?:number|no\.?|num|nr\.?|code))?
    (?:\ (?:is|was|ist|es|est|lautet)|'s)?[\s:=\#"'*?>-]{1,8}
    (?!(?:19|20)\d\d-(?:\d\d-\d\d|20\d\d)\b|\d\d?\.\d\d?\.\d{1,4}(?![.\d]))  # dates and versions
    (?P<value>[a-z]{2}\d\d(?:\ (?=[a-z]{0,3}\d|[a-z]{4}\ \d)[a-z\d]{1,4}\b){3,8}
      | (?:[a-z]{1,5}(?=\d)|[a-z]{2}\ (?=\d\d\ \d\d\ ))?
        \d[a-z\d]*+(?:[\s.-]\d[a-z\d]++)*+(?:\ [a-d](?![\w']|\ \w))?)""",
    _FLAGS,
)
_CODE_FIRST = re.compile(
    r"\b\d{4,8}(?=\ is\ (?:your|my)\ (?:\w+\ ){0,3}(?:code|pin|otp)\b)(?!.{0,20}(?:zip|post))",
    _FLAGS,
)


def find(sentence: str, before: str) -> Iterator[Value]:
    if not _SOME_DIGITS.search(sentence):
        return
    shaped = [
        *filter(None, map(_card, _CARD.finditer(sentence))),
        *(m.span() for m in _NATIONAL_ID.finditer(sentence) if _is_national_id(m)),
        *(m.span() for m in _UK_INSURANCE.finditer(sentence)),
    ]
    ranges = [
        *filter(None, map(_iban, _IBAN.finditer(sentence))),
        *(
            (start, end)
            for start, end in shaped
            if not is_reference(lead(sentence, start, before), sentence[start:end])
        ),
        *_named(sentence, before),
        *(m.span() for m in _CODE_FIRST.finditer(sentence)),
    ]
    yield from (Value(start, end, Category.SECRET) for start, end in ranges)


def _named(sentence: str, before: str) -> Iterator[Range]:
    text, shift = after(before, sentence)
    at = 0
    while match := _NAMED.search(text, at):
        at, end = match.span("value")
        digits = sum(character.isdigit() for character in match["value"])
        if at >= shift and digits >= (3 if match["short"] else 4 if match["code"] else 6):
            yield at - shift, end - shift


def _card(match: re.Match[str]) -> Range | None:
    """Three more digits are the end of a long number, or else the security code."""
    start, end = match.span("value")
    for stop in (match.start("more"), end) if match["more"] else (end,):
        number = match.string[start:stop]
        if _is_valid("luhn", re.sub(r"\D", "", number)) and not _ROUND_OR_YEARS.match(number):
            return start, end
    return None


def _is_valid(checker: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{checker}").is_valid(number))


def _is_national_id(match: re.Match[str]) -> bool:
    return _is_valid(list(_NATIONAL_IDS)[(match.lastindex or 1) - 1], match[0])


def _iban(match: re.Match[str]) -> Range | None:
    """The pattern runs on into the next word, so try each place where a group ends."""
    from stdnum import iban  # its lists of banks go out of date, so they are not consulted

    compact = ""
    for group in re.finditer(r"\w+", match["value"]):
        compact += group[0]
        if len(compact) >= 15 and iban.is_valid(compact, check_country=False):
            return match.start(), match.start() + group.end()
    return None
