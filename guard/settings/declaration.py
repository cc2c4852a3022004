"""Every setting, once. The dialog, the policy templates and the reference are made from this."""

from enum import StrEnum
from typing import Any

from guard.policy import Audience, Sensitivity
from guard.settings.kinds import AUTO, Choice, Hotkey, Number, Region, Setting, Switch
from guard.taxonomy import Category


class ClipAction(StrEnum):
    POPUP = "popup"
    ICON = "icon"
    MASK = "mask"


AUDIENCE = Choice(
    "audience",
    Audience.PUBLIC,
    "Usual audience",
    "Who reads a new conversation. The clipboard is always checked as public.",
    safe=(Audience.PUBLIC,),
    choices={
        Audience.PUBLIC: "Public or AI chatbot",
        Audience.WORK: "People at work",
        Audience.FRIENDS: "Friends or family",
    },
)
SENSITIVITY = Choice(
    "sensitivity",
    Sensitivity.BALANCED,
    "Sensitivity",
    "How readily a sentence is flagged. Strict misses less and interrupts more.",
    safe=(Sensitivity.STRICT,),
    choices={level: level.capitalize() for level in Sensitivity},
)
CLIP_ACTION = Choice(
    "clip_action",
    ClipAction.POPUP,
    "When something private is copied",
    "Automatic masking always announces itself and can be undone.",
    safe=(ClipAction.POPUP, ClipAction.MASK),
    choices={
        ClipAction.POPUP: "Show a popup",
        ClipAction.ICON: "Only change the icon",
        ClipAction.MASK: "Mask it automatically",
    },
)
START_AT_LOGIN = Switch(
    "start_at_login",
    False,
    "Start at login",
    "Start ChatGuard in the background at each login.",
    safe=(True,),
)
ALLOW_PAUSE = Switch(
    "allow_pause",
    True,
    "Allow pausing",
    "Offer to stop watching the clipboard for an hour or until resumed.",
    safe=(False,),
)
CONTEXT_IDLE_MINUTES = Number(
    "context_idle_minutes",
    30,
    "Forget an idle conversation after (minutes)",
    "Minutes without activity after which earlier messages are forgotten.",
    minimum=1,
    maximum=1440,
)
# Ctrl+Alt is AltGr on Windows, and programs have taken most Ctrl+Shift letters for themselves.
REVIEW_HOTKEY = Hotkey(
    "review_hotkey",
    "Meta+Shift+G",
    "Review the clipboard",
    "Opens the clipboard in the ChatGuard window, from any program.",
)
MASK_HOTKEY = Hotkey(
    "mask_hotkey",
    "Meta+Shift+X",
    "Mask the clipboard",
    "Masks the clipboard in place, from any program.",
)
PHONE_REGION = Region(
    "phone_region",
    AUTO,
    "Phone region",
    "Where numbers without a country code are from. Automatic follows the system, or else is US.",
)

_CATEGORY_TEXTS = {
    Category.SECRET: ("Secrets", "Passwords, keys, and card, account and ID numbers."),
    Category.HEALTH: ("Health", "Illness, treatment, disability and mental health."),
    Category.SEXUALITY: ("Sexuality", "Sexual orientation and sex life."),
    Category.LEGAL: ("Legal", "Arrests, charges, convictions and lawsuits."),
    Category.FINANCE: ("Finance", "Income, debts, savings and property."),
    Category.BUSINESS: ("Business", "An organisation's confidential deals, figures and plans."),
    Category.CONTACT: ("Contact", "Private phone numbers, mail addresses and IP addresses."),
    Category.LOCATION: ("Location", "Where someone lives or is."),
    Category.PLANS: ("Plans", "Where someone will be, and when a home is empty."),
    Category.BELIEF: ("Belief", "Religion, politics and union membership."),
    Category.ORIGIN: ("Origin", "Ethnicity and nationality."),
    Category.RELATIONSHIP: ("Relationship", "Family, partners and break-ups."),
    Category.IDENTITY: ("Identity", "Name, age, birthday and appearance."),
    Category.WORK: ("Work", "Job, employer and education."),
    Category.PREFERENCE: ("Preference", "Tastes and interests. Shown only at strict sensitivity."),
}
CATEGORIES = {
    category: Switch(f"check_{category}", True, *_CATEGORY_TEXTS[category], safe=(True,))
    for category in Category
}

_IN_ORDER: tuple[Setting[Any], ...] = (
    AUDIENCE,
    SENSITIVITY,
    CLIP_ACTION,
    START_AT_LOGIN,
    ALLOW_PAUSE,
    CONTEXT_IDLE_MINUTES,
    REVIEW_HOTKEY,
    MASK_HOTKEY,
    PHONE_REGION,
    *CATEGORIES.values(),
)
SETTINGS = {setting.key: setting for setting in _IN_ORDER}
