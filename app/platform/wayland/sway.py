"""sway gives the focus to every new window, of any type, unless one of its rules says not to."""

import os

from app.platform.freedesktop.programs import output_of


def keep_focus_from(title: str) -> None:
    """The rule lasts until sway ends or reloads its configuration."""
    if os.environ.get("SWAYSOCK"):
        rule = f'no_focus [title="^{title}$"]'
        output_of("swaymsg", rule, failure="sway did not take the rule for the popup.")
