"""Email addresses, phone numbers and IP addresses."""

import ipaddress
import re
from collections.abc import Iterator

from guard.detection.rules.value import Proof, Value, is_reference, lead, stands_alone
from guard.taxonomy import Category

_FLAGS = re.IGNORECASE | re.VERBOSE

_EMAIL = re.compile(
    r"""(?<![\w.%+-])(?!git@)\w[\w.%+'-]{0,63}+@(?:[^\W_][\w-]{0,62}+\.){1,8}
    (?!(?:png|jpe?g|svg|gif|webp|js|css|json|service|socket|target)\b)[^\W\d_]{2,24}+(?![\w@]|:[/~])""",
    _FLAGS,
)
_PERSONAL_MAILBOX = re.compile(
    r"""[^@]+@(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|me|aol|proton(?:mail)?|gmx)\.
    | (?!no\.|customer\.)[a-z]+\.[a-z]+\d*@  # first.last""",
    _FLAGS,
)
_DIGITS = re.compile(
    r"(?<![\w/#$+])(?<!\w[.-])(?<!\d[:,])\(?\+?\d(?:[ ()./-]{0,3}\d){6,40}+(?![^\Wx]|[:,]\d)"
)
_NOT_A_PHONE = re.compile(
    r"""(?:19|20)\d\d([./-])\d\d?\1\d\d?\b | \d\d?([./-])\d\d?\2(?:19|20)?\d\d\b(?!\2)  # a date
    | \d+\.\d+$ | \d{1,3}(\.\d{1,3}){3}$  # a decimal or an IP address""",
    _FLAGS,
)
_PHONE_WORD = re.compile(
    r"""\b(?:(?:tele)?phone|tel|mobile|mob|cell|fax|whatsapp|landline|telefono?|handy|movil|portable
      |(?:call|text|ring|reach|txt|message|sms)\ (?:me|us|him|her|them)
      |(?:my|his|her|their|your|ur|our|\w+'s)\ (?:(?:new|home|work|direct)\ )?(?:number|no|num|line))
    (?:\W{1,3}(?:number|no|is|on|at|back|es|ist|est))*\W{0,5}$""",
    _FLAGS,
)
_PHONE_DIGITS = range(7, 16)
_IP_ADDRESS = re.compile(
    r"(?<![\w.])(?:\d{1,3}(?:\.\d{1,3}){3}|(?:[a-f\d]{0,4}:){2,7}[a-f\d]{1,4})(?!\w|\.\d)", _FLAGS
)
_IP_OWNER = re.compile(
    r"\b(?:my|our|his|her|their|your|ur|(?!it's|that's)\w+'s)\ (?:\w+\ ){0,2}ip(?:v[46])?\b", _FLAGS
)


def find(sentence: str, before: str, region: str) -> Iterator[Value]:
    if "@" in sentence:
        yield from (_contact(sentence, *match.span()) for match in _EMAIL.finditer(sentence))
    yield from _ip_addresses(sentence, before)
    for match in _DIGITS.finditer(sentence):
        yield from _phones(match, lead(sentence, match.start(), before), region)


def _contact(sentence: str, start: int, end: int) -> Value:
    certain = stands_alone(sentence, start, end) or _PERSONAL_MAILBOX.match(sentence, start, end)
    return Value(start, end, Category.CONTACT, Proof.CERTAIN if certain else Proof.UNLESS_PUBLIC)


def _ip_addresses(sentence: str, before: str) -> Iterator[Value]:
    for match in _IP_ADDRESS.finditer(sentence):
        try:
            address = ipaddress.ip_address(match[0])
        except ValueError:
            continue
        if not address.is_loopback and not address.is_unspecified:
            owned = _IP_OWNER.search(lead(sentence, match.start(), before))
            yield Value(
                *match.span(), Category.CONTACT, Proof.CERTAIN if owned else Proof.IF_FLAGGED
            )


def _phones(digits: re.Match[str], leading: str, region: str) -> Iterator[Value]:
    import phonenumbers  # slow to load, and most messages hold no long number

    sentence, (start, end) = digits.string, digits.span()
    if _NOT_A_PHONE.match(digits[0]):
        return
    if digits[0].startswith("(") and ")" not in digits[0]:
        start += 1
    if _PHONE_WORD.search(leading) and sum(c.isdigit() for c in digits[0]) in _PHONE_DIGITS:
        yield _contact(sentence, start, end)
    elif not is_reference(leading):
        for found in phonenumbers.PhoneNumberMatcher(sentence[start:end], region):
            value = _contact(sentence, start + found.start, start + found.end)
            # Any ten digits may happen to be valid; only a layout makes them look like a phone.
            unformatted = found.raw_string.isdigit() and value.proof is not Proof.CERTAIN
            yield value._replace(proof=Proof.IF_FLAGGED) if unformatted else value
