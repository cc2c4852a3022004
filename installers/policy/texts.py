"""What the templates say about the parts of a policy."""

from guard.settings.managed import ALLOW, DEFAULTS, HIDE, LOCKED, TERMS

SECTIONS = {
    LOCKED: ("Locked settings", "Users cannot change a locked setting."),
    DEFAULTS: ("Default settings", "A default applies until the user chooses otherwise."),
    TERMS: ("Terms", "Terms match whole words. Every user of the computer can read these lists."),
}
TERM_LISTS = {
    HIDE: ("Always hide", "Flagged for every audience, whatever the user allows."),
    ALLOW: ("Always allow", "Not flagged in themselves, such as the company's address."),
}
