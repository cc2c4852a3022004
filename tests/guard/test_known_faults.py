"""Kinds of fault that users report against similar products."""

import pytest

from guard import Masker

STEPS = " ".join(f"Step {n} of the build copies the assets to the folder." for n in range(1, 46))
CHORES = " and then ".join(
    f"{verb} the {things}"
    for verb in ("sorted", "checked", "moved", "counted", "stacked", "wiped", "packed", "weighed")
    for things in ("boxes", "crates", "folders", "cables", "mugs", "lamps", "chairs", "towels")
)

# kind: (text, what must be underlined and masked, what must not be underlined)
CASES = {
    "name in capitals": (
        "MY NAME IS ORLA VENNICK.\nPLEASE RESEND THE FORM.",
        ["ORLA VENNICK"],
        ["PLEASE RESEND THE FORM."],
    ),
    "compressed IPv6 address": (
        "The VPN keeps dropping. My home IP address is 2001:db8::7c41:9e02:b3af.",
        ["2001:db8::7c41:9e02:b3af"],
        ["The VPN keeps dropping."],
    ),
    "file names are not URLs": (
        "Open loader.py and swap os.system for subprocess.run before the merge.",
        [],
        ["loader.py"],
    ),
    "short codes are not licences": (
        "Print the INSTALLATION chapter on A4 and check cell B27.",
        [],
        ["B27"],
    ),
    "a form number is not a person": ("where do i download letter 47b", [], ["47b"]),
    "account number known by nearby words": (
        "the invoice looks fine. my bank number is 60418275",
        ["60418275"],
        ["the invoice looks fine."],
    ),
    "text past the token limit": (
        f"{STEPS} My name is Tobias Wrenfield and I live at 58 Larkmoor Close.",
        ["Tobias Wrenfield", "58 Larkmoor Close"],
        ["Step 1 of", "Step 45 of"],
    ),
    "emoji before the value": (
        "Great news 🎉🎉🥳! Write to me at nadia.quell@mailbox.example. See you soon.",
        ["nadia.quell@mailbox.example"],
        ["Great news", "🥳", "See you soon."],
    ),
    "pronouns are not people": (
        "I think you are right, and we can see what they say.",
        [],
        ["you"],
    ),
    "a repeated value": (
        "My passport number is 548203917. The site timed out. Once more, it is 548203917.",
        ["548203917"],
        ["The site timed out."],
    ),
    "several values": (
        "Please renew the plan. My card is 4539 2017 3360 4819, CVC 862, and my email is "
        "r.halloway@post.example.",
        ["4539 2017 3360 4819", "862", "r.halloway@post.example"],
        ["Please renew the plan."],
    ),
    "capitals are not names": ("THE PRINTER IS JAMMED AGAIN AND THE TONER IS EMPTY", [], ["TONER"]),
    "bare phone number": ("415 555 0163", ["415 555 0163"], []),
    "no area code": (
        "The shop opens late. My home number is 555 0182.",
        ["555 0182"],
        ["The shop opens late."],
    ),
    "display name in a header": (
        "From: Marit Solheimer <ms81@post.example>\nSubject: Printer toner",
        ["Marit Solheimer", "ms81@post.example"],
        ["Printer toner"],
    ),
    "a project is not a city": (
        "Summarise the Tarvo project architecture in three bullet points.",
        [],
        ["Tarvo"],
    ),
    "decomposed accents and wide spaces": (
        "The cafe\u0301   menu has cre\u0300me   bru\u0302le\u0301e.    My email is "
        "lio.brask@mailbox.example. Enjoy the meal.",
        ["lio.brask@mailbox.example"],
        ["bru\u0302le\u0301e", "Enjoy the meal."],
    ),
    "a run-on past the token limit": (
        f"so we {CHORES} and by the way i was diagnosed with epilepsy",
        ["epilepsy"],
        [],
    ),
}


@pytest.mark.parametrize(("text", "private", "harmless"), CASES.values(), ids=CASES)
def test_known_fault(guard, text, private, harmless):
    report = guard.check(text)
    underlined = "\n".join(text[finding.start : finding.end] for finding in report.findings)
    masked = Masker().mask(text, report)
    assert [part for part in private if part not in underlined] == []
    assert [word for part in private for word in part.split() if word in masked] == []
    assert [part for part in harmless if part in underlined] == []
