"""What can be disclosed, about whom, and how much it matters."""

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
