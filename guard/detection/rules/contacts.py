"""Email addresses, phone numbers and IP addresses."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import suppress

from guard.detection.rules.value import Proof, Value, is_reference, lead, stands_alone
from guard.taxonomy import Category

_FLAGS = re.IGNORECASE | re.VERBOSE

# Chinese, Japanese, Korean and Thai put no space between an address and the next word.
_LETTER = r"[^\W_\u0e00-\u0eff\u1100-\u11ff\u3040-\u9fff]"
_PROVIDER = "(?:gmail|googlemail|outlook|hotmail|live|yahoo|icloud|me|aol|proton(?:mail)?|gmx)"
_AT = rf"(?:@|%40|\ ?[\[(]at[\])]\ ?|\ @\ (?={_PROVIDER}\.))"
_DOT = r"(?:\.|\ ?[\[(]dot[\])]\ ?)"
_HAS_AT = re.compile(_AT, _FLAGS)
_EMAIL = re.compile(
    rf"""(?:(?<=\\n)|(?<!{_LETTER})(?<!{_LETTER}[._%+-])(?<!\\(?=n)))
    {_LETTER}(?:{_LETTER}|[_+'-]|\.(?!\.)|%(?!40)){{0,63}}+
    {_AT}(?:{_LETTER}(?:{_LETTER}|-){{0,62}}+{_DOT}){{1,8}}
    (?!(?:png|jpe?g|svg|gif|webp|js|css|json|service|socket|target|timer|mount|slice)\b)
    (?:(?!\d){_LETTER}){{2,24}}+
    (?!{_LETTER}|@|:[/~])""",
    _FLAGS,
)
_NOBODY = re.compile(
    r"""(?:git|root|no-?reply|do-?not-?reply)@ | (?:user|you|name|someone|email|test)@example\.
    | .*\.(?:local|localdomain|internal|lan)$ | \w@\w\.""",
    _FLAGS,
)
_NOT_A_MAILBOX = re.compile(
    r"(?:\b(?:ssh|scp|sftp)(?:\ -\w(?:\ \S+)?)*|message-id:|in-reply-to:)\ <?$", _FLAGS
)
_PERSONAL_MAILBOX = re.compile(
    rf"""[^@]+@\ ?{_PROVIDER}\.
    | (?!no\.|customer\.)[a-z]+\.[a-z]+\d*@  # first.last""",
    _FLAGS,
)
_INTERNATIONAL = re.compile(
    r"""(?:(?<![a-z\d+])(?<!gmt\ )(?<!utc\ )\(?\+\ ?|(?<![\w.,:/-])00|(?<=wa\.me/))
    (?P<digits>[1-9](?:[\s()./-]{0,3}\d){6,20})(?![a-wyz\d])""",
    _FLAGS | re.ASCII,
)
_DIGITS = re.compile(
    r"(?<![\w/#$+])(?<!\w[.-])(?<!\d:)\(?\+?\d(?:[ ()./-]{0,3}\d){6,40}+(?![^\Wx]|:\d)", re.ASCII
)
_NOT_A_PHONE = re.compile(
    r"""(?:19|20)\d\d([./-])\d\d?\1\d\d?\b | \d\d?([./-])\d\d?\2(?:19|20)?\d\d\b(?!\2)  # a date
    | \+?(?:0|[1-9]\d*)\.\d++(?![ ./-]\d)  # a decimal
    | \d{1,3}(\.\d{1,3}){3}(?!\.?\d)  # an IP address
    | (?:19|20)\d\d[01]\d[0-3]\d[.-]  # a version named after its day
    | \d{1,3}(?:[ .]\d{3})+,\d  # an amount
    | \+?\d{1,3}(?:\ -\d\d?){2}  # temperatures""",
    _FLAGS,
)
_PHONE_WORD = re.compile(
    r"""(?<![a-z])(?:(?:tele|cell|home|work|contact)?phone|tel|mobile?|mob|cell|fax|whatsapp
      |landline|telefono?|handy|movil|portable|(?:mi|mon|meu|mio)\ numero|meine\ nummer
      |(?:call|text|ring|reach|txt|message|sms)\ (?:me|us|him|her|them)
      |(?:my|his|her|their|your|ur|our|\w+'s)\ (?:(?:new|home|work|direct)\ )?
        (?:number|no|num|line))
    (?:[\W_]{0,3}(?:phone|number|no|is|on|at|back|es|ist|est|home|work))*\W{0,5}$""",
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
    if _HAS_AT.search(sentence):
        yield from map(_email, _EMAIL.finditer(sentence))
    yield from _ip_addresses(sentence, before)
    yield from filter(None, map(_international, _INTERNATIONAL.finditer(sentence)))
    for match in _DIGITS.finditer(sentence):
        yield from _phones(match, lead(sentence, match.start(), before), region)


def _email(match: re.Match[str]) -> Value:
    value = _contact(match.string, *match.span())
    is_technical = _NOBODY.match(match[0]) or _NOT_A_MAILBOX.search(
        lead(match.string, match.start(), "")
    )
    return value._replace(proof=Proof.IF_FLAGGED) if is_technical else value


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


def _international(match: re.Match[str]) -> Value | None:
    """Another number may follow, so take the longest run of groups that is a phone number."""
    import phonenumbers  # slow to load, and most messages hold no long number

    groups = list(re.compile(r"\d+").finditer(match.string, *match.span("digits")))
    prefix = match.string[match.start() : match.start("digits")]
    if len(groups) == 1 and prefix in ("00", "+ "):  # a padded number, or a sum
        return None
    if _NOT_A_PHONE.match(match.string, match.start()):
        return None
    tests = [phonenumbers.is_valid_number]
    if prefix == "+" and len(groups) > 1 and "." not in match[0]:
        tests.append(phonenumbers.is_possible_number)  # a range newer than the library's tables
    for is_phone in tests:
        for count in range(len(groups), 0, -1):
            digits = "".join(group[0] for group in groups[:count])
            with suppress(phonenumbers.NumberParseException):
                if len(digits) > _PHONE_DIGITS.start and is_phone(phonenumbers.parse(f"+{digits}")):
                    end = groups[count - 1].end()
                    opens = prefix.startswith("(") and ")" not in match.string[match.start() : end]
                    return _contact(match.string, match.start() + opens, end)
    return None


def _phones(digits: re.Match[str], leading: str, region: str) -> Iterator[Value]:
    import phonenumbers

    sentence, (start, end) = digits.string, digits.span()
    if _NOT_A_PHONE.match(sentence, start):
        return
    if digits[0].startswith("(") and ")" not in digits[0]:
        start += 1
    if _PHONE_WORD.search(leading) and sum(c.isdigit() for c in digits[0]) in _PHONE_DIGITS:
        yield _contact(sentence, start, end)
    elif not is_reference(leading, digits[0]):
        for found in phonenumbers.PhoneNumberMatcher(sentence[start:end], region):
            value = _contact(sentence, start + found.start, start + found.end)
            # Any ten digits may happen to be valid; only a layout makes them look like a phone.
            unformatted = found.raw_string.isdigit() and value.proof is not Proof.CERTAIN
            yield value._replace(proof=Proof.IF_FLAGGED) if unformatted else value
