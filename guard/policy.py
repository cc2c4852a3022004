"""Which disclosures are underlined: sensitivity x audience x categories, and the term lists."""

from dataclasses import dataclass
from enum import StrEnum

from guard.taxonomy import FACTS, Category, Severity


class Sensitivity(StrEnum):
    RELAXED = "relaxed"
    BALANCED = "balanced"
    STRICT = "strict"


class Audience(StrEnum):
    PUBLIC = "public"
    WORK = "work"
    FRIENDS = "friends"


_FINE_AT_WORK = {
    Category.BUSINESS,
    Category.CONTACT,
    Category.IDENTITY,
    Category.PLANS,
    Category.LOCATION,
}
UNDERLINED = {
    Audience.PUBLIC: frozenset(Category),
    Audience.WORK: frozenset(Category) - _FINE_AT_WORK,
    Audience.FRIENDS: frozenset(c for c in Category if FACTS[c].severity is Severity.HIGH),
}


@dataclass(frozen=True)
class Terms:
    """Matched on whole words, whatever their case or accents."""

    hide: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    enforced: tuple[str, ...] = ()  # an administrator's terms to hide, which `allow` cannot lift
    unreadable: bool = False  # lists exist but are locked away, so nothing may be called clear


@dataclass(frozen=True)
class Policy:
    sensitivity: Sensitivity = Sensitivity.BALANCED
    audience: Audience = Audience.PUBLIC
    categories: frozenset[Category] = frozenset(Category)
    terms: Terms = Terms()
    region: str = "US"  # where phone numbers without a country code are from

    def watches(self, category: Category) -> bool:
        if category is Category.PREFERENCE and self.sensitivity != Sensitivity.STRICT:
            return False
        return category in self.categories

    def underlines(self, category: Category) -> bool:
        return self.watches(category) and category in UNDERLINED[self.audience]
