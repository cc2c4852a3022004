"""What can be disclosed, about whom, and how much it matters."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Subject(StrEnum):
    SELF = "self"
    OTHER = "other"
    ORG = "org"


class SpanKind(StrEnum):
    PERSON = "person"
    PLACE = "place"
    ORG = "org"
    TIME = "time"
    MONEY = "money"
    VALUE = "value"
    DETAIL = "detail"


# The kinds that say who, as opposed to what.
IDENTIFYING = frozenset({SpanKind.PERSON, SpanKind.PLACE, SpanKind.ORG, SpanKind.VALUE})


class Group(StrEnum):
    """SPeDaC's five groups of personal data."""

    SPECIAL_CATEGORY = "special_category"
    FINANCIAL_AND_TRACKING = "financial_and_tracking"
    SOCIAL = "social"
    INTERNAL = "internal"
    EXTERNAL = "external"


class Category(StrEnum):
    """The model's outputs are in this order, which is also the order of severity."""

    SECRET = "secret"
    HEALTH = "health"
    SEXUALITY = "sexuality"
    LEGAL = "legal"
    FINANCE = "finance"
    BUSINESS = "business"
    CONTACT = "contact"
    LOCATION = "location"
    PLANS = "plans"
    BELIEF = "belief"
    ORIGIN = "origin"
    RELATIONSHIP = "relationship"
    IDENTITY = "identity"
    WORK = "work"
    PREFERENCE = "preference"


@dataclass(frozen=True)
class CategoryFacts:
    severity: Severity
    group: Group
    dpv: tuple[str, ...]  # concepts of the W3C DPV Personal Data extension


def _facts(severity: Severity, group: Group, concepts: str) -> CategoryFacts:
    return CategoryFacts(severity, group, tuple(f"pd:{name}" for name in concepts.split()))


_HIGH, _MEDIUM, _LOW = Severity
_SPECIAL, _TRACKING, _SOCIAL, _INTERNAL, _EXTERNAL = Group

FACTS = {
    Category.SECRET: _facts(_HIGH, _INTERNAL, "Authenticating OfficialID FinancialAccount"),
    Category.HEALTH: _facts(_HIGH, _SPECIAL, "MedicalHealth MentalHealth Disability Prescription"),
    Category.SEXUALITY: _facts(_HIGH, _SPECIAL, "Sexual SexualPreference SexualHistory"),
    Category.LEGAL: _facts(_HIGH, _SOCIAL, "Criminal CriminalCharge CriminalConviction"),
    Category.FINANCE: _facts(_HIGH, _TRACKING, "Financial Income Credit Ownership"),
    Category.BUSINESS: _facts(_HIGH, _SOCIAL, "Professional"),
    Category.CONTACT: _facts(_MEDIUM, _TRACKING, "Contact EmailAddress TelephoneNumber IPAddress"),
    Category.LOCATION: _facts(_MEDIUM, _TRACKING, "Location PhysicalAddress BirthPlace"),
    Category.PLANS: _facts(_MEDIUM, _TRACKING, "Location Intention"),
    Category.BELIEF: _facts(
        _MEDIUM, _SPECIAL, "ReligiousBelief PoliticalAffiliation TradeUnionMembership"
    ),
    Category.ORIGIN: _facts(_MEDIUM, _SPECIAL, "EthnicOrigin Race Nationality Language"),
    Category.RELATIONSHIP: _facts(_MEDIUM, _SOCIAL, "Family MaritalStatus Relationship"),
    Category.IDENTITY: _facts(_LOW, _EXTERNAL, "Name Age BirthDate Gender PhysicalCharacteristic"),
    Category.WORK: _facts(_LOW, _SOCIAL, "Professional Job EmploymentHistory Education"),
    Category.PREFERENCE: _facts(_LOW, _INTERNAL, "Preference Interest"),
}


def highest_severity(categories: Iterable[Category]) -> Severity:
    return min((FACTS[category].severity for category in categories), key=list(Severity).index)
