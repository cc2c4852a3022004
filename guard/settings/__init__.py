"""Settings, term lists, managed policy and the app's small state.

settings = Settings()
settings.load_terms()
settings.set(SENSITIVITY, Sensitivity.STRICT)
Guard(settings.policy())
"""

from guard.settings.declaration import (
    ALLOW_PAUSE,
    AUDIENCE,
    CATEGORIES,
    CLIP_ACTION,
    CONTEXT_IDLE_MINUTES,
    MASK_HOTKEY,
    PHONE_REGION,
    REVIEW_HOTKEY,
    SENSITIVITY,
    SETTINGS,
    START_AT_LOGIN,
    ClipAction,
)
from guard.settings.effective import MANAGED, Settings
from guard.settings.files import StorageError
from guard.settings.kinds import AUTO, Choice, Hotkey, Number, Region, Setting, Switch
from guard.settings.managed import ManagedPolicy
from guard.settings.numbers import PlaceholderNumbers
from guard.settings.region import system_region
from guard.settings.state import UNTIL_RESUMED
from guard.settings.terms import TermLists

__all__ = [
    "ALLOW_PAUSE",
    "AUDIENCE",
    "AUTO",
    "CATEGORIES",
    "CLIP_ACTION",
    "CONTEXT_IDLE_MINUTES",
    "MANAGED",
    "MASK_HOTKEY",
    "PHONE_REGION",
    "REVIEW_HOTKEY",
    "SENSITIVITY",
    "SETTINGS",
    "START_AT_LOGIN",
    "UNTIL_RESUMED",
    "Choice",
    "ClipAction",
    "Hotkey",
    "ManagedPolicy",
    "Number",
    "PlaceholderNumbers",
    "Region",
    "Setting",
    "Settings",
    "StorageError",
    "Switch",
    "TermLists",
    "system_region",
]
