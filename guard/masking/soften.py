"""Vaguer wordings for ages, amounts, dates and addresses.

Each pattern takes in enough of the sentence around a value to keep it true and grammatical.
"""

import re
from collections.abc import Callable
from decimal import Decimal

from guard.masking.masker import Replacement
from guard.report import Finding
from guard.taxonomy import Category, SpanKind
from guard.text.transcript.stamps import HALF_DAY, MONTH, WEEKDAY

_FLAGS = re.IGNORECASE | re.VERBOSE
_CLAUSE_END = r"(?=\s*(?:$|[,.;!?)](?!\d))|\ (?:and|but|so|now|with|because|when|if|then|lol)\b)"

_DECADES = dict(enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"], 2))
_POSSESSIVES = {
    "my": "i",
    "his": "he|son|dad|father|brother|husband|boyfriend|uncle|grandpa",
    "her": "she|daughter|mum|mom|mother|sister|wife|girlfriend|aunt|grandma",
}
_PEOPLE = "|".join([*_POSSESSIVES.values(), "partner|friend|boss|cousin|child|kid"])
_AGE = re.compile(
    rf"""\b(?P<lead>(?P<who>{_PEOPLE})(?:['\u2019][ms]|(?<=i)m|(?<=he)s|\ am|\ is|\ was)\ )
    (?P<value>\d\d?)(?:\ ?(?:(?:years?|yrs?)\ old|y/?o)\b)?{_CLAUSE_END}""",
    _FLAGS,
)
_AGE_BEFORE_NOUN = re.compile(
    r"\b(?P<lead>(?:an?|my|our|his|her|their)\ )(?P<value>[2-9]\d)[ -]year[ -]old\b", _FLAGS
)
_AMOUNT = re.compile(
    r"""(?:(?:\b|(?=\d))(?P<bound>an?|over|under|than|least|most|between|up\ to
        |\d\w?\ (?:to|and|or|-))\ )?
    (?:\b(?:about|around|roughly|exactly)\ )?(?<![\w.,\u2013-])
    (?P<value>(?P<sign>[$\u00a3\u20ac\u20b9]?)(?P<number>\d{1,3}(?:,\d{3}){1,4}|\d{1,12})
    (?P<decimals>\.\d\d?)?(?P<scale>[km]\b|\ (?:thousand|million|billion|grand)\b)?)
    (?P<currency>\ (?:dollars|euros|pounds|bucks|quid|usd|eur|gbp)\b)?
    (?![\w%\u2013-]|[.,\ ]\d|\ (?:to|and|or|-)\ \W?\d)""",
    _FLAGS,
)
_MONTHS = "January February March April May June July August September October November December"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_DATE = re.compile(
    rf"""(?<!depends\ )(?<!agreed\ )(?<!decided\ )(?<!settled\ )\b
    (?P<born>born\ )?(?P<word>on|is|until|till|since|from|by)\ (?:{WEEKDAY},?\ )?
    (?P<value>(?:(?P<month>{MONTH})\ (?:the\ )?(?P<day>{_DAY})(?:st|nd|rd|th)?\b
        |(?:the\ )?(?P<day_first>{_DAY})(?:st|nd|rd|th)?\ (?:of\ )?(?P<month_last>{MONTH})(?<!\.))
      (?:,?\ (?P<year>(?:19|20)\d\d)\b)?
      |the\ (?P<day_alone>{_DAY})(?:st|nd|rd|th){_CLAUSE_END})
    (?:,?\ at\ \d\d?(?:[:.]\d\d(?:\ ?{HALF_DAY}(?<!\.))?|\ ?{HALF_DAY}(?<!\.)))?+
    (?!['\u2019/:]|,?\ ?(?:[-\u2013]|to\ |and\ |or\ |until\ |through\ |at\ )?
      (?:the\ |{MONTH}\ )?\d)""",
    _FLAGS,
)
_FLAT = r"(?:flat|apt\.?|apartment|unit|suite)\ \#?\w{1,4}"
_ADDRESS = re.compile(
    rf"""\b(?P<word>at|is|to)\ (?:{_FLAT},?\ )?(?P<value>\d{{1,5}}[a-z]?,?\ (?P<street>
    (?:(?!(?:the|an?|on|in|down|up)\ )[\w'.]+\ ){{1,3}}?
    (?:street|st|road|rd|avenue|ave|lane|drive|way|close|court|place|terrace|boulevard|blvd)\b))
    (?:,?\ {_FLAT})?""",
    _FLAGS,
)


def soften(text: str, finding: Finding) -> list[Replacement]:
    """Return replacements in order and without overlap; none if no vaguer wording is safe."""
    if Category.SECRET in finding.categories:
        return []
    offers: list[Replacement] = []
    for pattern, kinds, reword in _REWORDINGS:
        spans = [span for span in finding.spans if span.kind in kinds]
        for match in pattern.finditer(text, finding.start, finding.end):
            start, end = match.span("value")
            is_telling = any(span.start < end and start < span.end for span in spans)
            is_free = all(o.end <= match.start() or match.end() <= o.start for o in offers)
            if is_telling and is_free and (words := reword(match)):
                offers.append(Replacement(*match.span(), words))
    return sorted(offers, key=lambda offer: offer.start)


def _age(match: re.Match[str]) -> str | None:
    age, who = int(match["value"]), match["who"].lower()
    owner = next((word for word, people in _POSSESSIVES.items() if who in people.split("|")), None)
    if age >= 20:
        decade = _DECADES[age // 10]
        return match["lead"] + (f"in {owner} {decade}ties" if owner else f"{decade}ty-something")
    if age >= 13:
        return f"{match['lead']}a teenager"
    return f"{match['lead']}under ten" if age < 10 else None


def _age_before_noun(match: re.Match[str]) -> str:
    return f"{match['lead']}{_DECADES[int(match['value']) // 10]}ty-something"


def _amount(match: re.Match[str]) -> str | None:
    amount = Decimal(match["number"].replace(",", "") + (match["decimals"] or ""))
    sign, scale, currency = match["sign"], match["scale"] or "", match["currency"] or ""
    is_pension_plan = match["value"].lower() == "401k"
    if match["bound"] or not (sign or scale or currency) or amount < 1 or is_pension_plan:
        return None
    step = 10 ** amount.adjusted()
    low = int(amount // step) * step
    high = low + step
    if low == amount:  # a round figure must not be an end of its own range
        low = low - step or low // 2
    if not low:
        return None
    return f"{sign}{low:,}{scale * (len(scale) == 1)}\u2013{sign}{high:,}{scale}{currency}"


def _date(match: re.Match[str]) -> str | None:
    word, year = match["word"], match["year"]
    third = min((int(match["day"] or match["day_first"] or match["day_alone"]) - 1) // 10, 2)
    if match["born"]:
        return f"{match['born']}in {year}" if year and word.lower() == "on" else None
    if match["day_alone"]:
        if word.lower() == "is":  # "he is the 3rd"
            return None
        lead = _cased("around", word) if word.lower() == "on" else f"{word} around"
        return f"{lead} the {('start', 'middle', 'end')[third]} of the month"
    short = (match["month"] or match["month_last"])[:3].title()
    month = next(name for name in _MONTHS.split() if name.startswith(short))
    month += f" {year}" if year else ""
    leads = {"on": _cased("in ", word), "is": f"{word} in "}
    return leads.get(word.lower(), f"{word} {('early ', 'mid-', 'late ')[third]}") + month


def _address(match: re.Match[str]) -> str:
    word = match["word"]
    leads = {"at": _cased("on", word), "is": f"{word} on"}
    return f"{leads.get(word.lower(), word)} {match['street']}"


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word


_AGE_KINDS = {SpanKind.VALUE, SpanKind.DETAIL, SpanKind.TIME}
_REWORDINGS: list[tuple[re.Pattern[str], set[SpanKind], Callable[[re.Match[str]], str | None]]] = [
    (_AGE, _AGE_KINDS, _age),
    (_AGE_BEFORE_NOUN, _AGE_KINDS, _age_before_noun),
    (_AMOUNT, {SpanKind.MONEY}, _amount),
    (_DATE, {SpanKind.TIME, SpanKind.VALUE}, _date),
    (_ADDRESS, {SpanKind.PLACE, SpanKind.VALUE}, _address),
]
