"""Keys, tokens and passwords that their own form, or the syntax around them, gives away."""

import re
from collections.abc import Iterator

from guard.detection.rules import passwords
from guard.detection.rules.value import Value
from guard.taxonomy import Category
from guard.text.sentences import PRIVATE_KEY_BLOCK

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

_KEY_BLOCK = re.compile(PRIVATE_KEY_BLOCK, re.IGNORECASE)
_LONG_RUN = re.compile(r"\S{20}")
_ISSUED_TOKEN = re.compile(
    r"""(?:(?<![\w-])|(?<=/bot)|(?<=\\[nrt]))(?:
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
      | xai-[a-z\d]{40,} | hv[sb]\.[\w-]{24,}
      | \$(?:2[aby]|[156y]|apr1|argon2id?)\$(?:[\w=,./+]{1,40}\$){1,3}[\w./+]{22,}  # password hash
    )""",
    _FLAGS,
)
_IN_SYNTAX = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        r"://[^\s:/]{0,80}+:(?!\d+[/?])(?P<value>(?:[^\s/@]*/)?[^\s/]{1,200})@[\w.\[-]",
        r"://(?=[\w-]{0,40}\d)(?P<value>[\w-]{20,200}+)@",
        r"\w:(?P<value>[^\s:]{4,200})@(?:tcp|unix)\(",
        # A login as `address:password`. A port, a path, a site or a handle may stand there too.
        r"""\w(?<!\bgit)@(?:[\w-]{1,63}+\.){1,8}+[a-z]{2,24}+
        (?: [:|](?!\d{1,5}(?![\w@#$%^&*!])|\+?\d[\d().-]{8}) (?=[^\s]{0,60}[\d!@#$%^&*])
          | \ [:|/]\ (?=\S{0,60}\d)(?=\S{0,60}[a-z]{3}) )
        (?![@~]|\S{0,60}\.[a-z]{2,4}\b)(?P<value>[^\s/:|,;"]{4,60}[^\s/:|,;".)])(?![^\s|,;".)])""",
        r"""\b(?:bearer|authorization["']?[:=]\ ?["']?(?:basic|token|api-?key|bot|))\s?
        (?<!\w)(?![a-z_.-]{1,30}(?![\w+/=]))(?P<value>[\w.~+/=-]{12,})""",
        r"""\bcurl\s.{0,300}?(?<=\s)(?:-u|--user)[\ =]?["']?[^\s:]{1,80}:(?P<value>[^\s"']{4,})""",
        r"""(?:\b(?:mysql\w*|mariadb)\ .{0,200}?(?<=\ )-p(?!\d{4,5}\b)
          |\b(?:sshpass|docker\ login\b.{0,200}?)\ -p\ ?|\bredis-cli\b.{0,200}?\ -a\ )
        ["']?(?P<value>[^\s"']{4,})""",
        r"""(?:\.login|auth\ ?=\ ?|basicauth)\(\s?["'][^\s"']{1,80}["'],\s?
        ["'](?P<value>[^"']{4,200})(?<!["']pass)["']\s?\)""",
        r"""(?:(?:seed|recovery)[\ _]?(?:phrase|words)|mnemonic)(?:\ is)?["']?[\s:=]{1,4}["']?
        (?!(?:\w+\ ){0,11}(?:the|and|for|with|are|should)\ )
        (?P<value>[a-z]{3,8}(?:\s[a-z]{3,8}){11,23})\b""",
    )
]


def find(sentence: str, before: str) -> Iterator[Value]:
    ranges = (
        [block.span() for block in _KEY_BLOCK.finditer(sentence)] if "-----" in sentence else []
    )
    if _LONG_RUN.search(sentence):
        ranges += [
            t.span() for t in _ISSUED_TOKEN.finditer(sentence) if "xxxxxx" not in t[0].lower()
        ]
    ranges += [
        match.span("value")
        for pattern in _IN_SYNTAX
        for match in pattern.finditer(sentence)
        if not passwords.is_placeholder(match["value"])
    ]
    ranges += passwords.find(sentence, before)
    return (Value(start, end, Category.SECRET) for start, end in ranges)
