"""Keeps the desktop in step with the settings, and says what it or they cannot do."""

from PySide6.QtCore import QObject

from app.checking.failures import sentence
from app.look.notice import Offer
from app.platform import Desktop, DesktopError, Hotkey
from app.preferences import Preferences
from app.shell.commands import Commands
from app.shell.window import Window
from guard.settings import MASK_HOTKEY, REVIEW_HOTKEY, START_AT_LOGIN

_BIND_BY_HAND = "You can bind a key to the command “chatguard review” in your desktop's settings."


class Integration(QObject):
    def __init__(
        self, desktop: Desktop, preferences: Preferences, window: Window, commands: Commands
    ) -> None:
        super().__init__(window)
        self._desktop, self._preferences, self._settings = (
            desktop,
            preferences,
            preferences.settings,
        )
        self._presses = {
            "review": (REVIEW_HOTKEY, commands.review),
            "mask": (MASK_HOTKEY, commands.mask),
        }
        self._keys: list[str] = []
        self._at_login: bool | None = None
        self._problems: list[str] = []
        self.problems, self.refusals = window.add_notice(), window.add_notice()
        self.hotkey_failures, self.no_watching = window.add_notice(), window.add_notice()
        preferences.refused.connect(lambda reason: self.refusals.warn(sentence(reason)))
        preferences.changed.connect(self.follow_settings)
        preferences.forgotten.connect(self._remove_shortcut)
        self._explain_not_watching()

    def follow_settings(self) -> None:
        self._register_hotkeys()
        self._set_autostart()
        if self._problems != self._settings.problems:
            self._problems = self._settings.problems
            retry = Offer("Try again", self._retry) if self._settings.terms is None else None
            self.problems.clear()
            if self._problems:
                self.problems.warn("\n".join(self._problems), retry)

    def _retry(self) -> None:
        self._problems = []
        self._preferences.load_terms()

    def _register_hotkeys(self) -> None:
        keys = [self._settings[setting] for setting, _ in self._presses.values()]
        if keys == self._keys or self._desktop.hotkeys.why_unavailable():
            return
        self._keys = keys
        self.hotkey_failures.clear()
        hotkeys = [
            Hotkey(name, setting.label, self._settings[setting], action.trigger)
            for name, (setting, action) in self._presses.items()
        ]
        self._desktop.hotkeys.register(hotkeys, self._report_hotkey)

    def _report_hotkey(self, hotkey: Hotkey, reason: str) -> None:
        words = f"{self.hotkey_failures.words}\n“{hotkey.description}” has no hotkey. {reason}"
        self.hotkey_failures.warn(words.strip())

    def _set_autostart(self) -> None:
        wanted, before = self._settings[START_AT_LOGIN], self._at_login
        self._at_login = wanted
        # At launch, an entry that an installer or the user made by other means is left alone.
        unasked = before is None and not wanted and not self._settings.is_locked(START_AT_LOGIN)
        if wanted == before or unasked:
            return
        try:
            self._desktop.autostart.set_enabled(wanted, ["--tray"])
        except DesktopError as error:
            self.refusals.warn(sentence(str(error)))

    def _explain_not_watching(self) -> None:
        reason, shortcut = self._desktop.clipboard.why_not_watching, self._desktop.review_shortcut
        if not reason:
            return
        if shortcut is None:
            self.no_watching.warn(f"{reason} {_BIND_BY_HAND}")
        elif not shortcut.is_installed():
            self.no_watching.warn(reason, Offer("Set up a shortcut", self._install_shortcut))

    def _install_shortcut(self) -> None:
        assert self._desktop.review_shortcut
        keys = self._settings[REVIEW_HOTKEY] or REVIEW_HOTKEY.default
        try:
            self._desktop.review_shortcut.install(keys)
        except DesktopError as error:
            self.no_watching.warn(f"{error} {_BIND_BY_HAND}")
        else:
            self.no_watching.say(f"After copying something, press {keys} to review it.")

    def _remove_shortcut(self) -> None:
        shortcut = self._desktop.review_shortcut
        try:
            if shortcut and shortcut.is_installed():
                shortcut.remove()
        except DesktopError as error:
            self.refusals.warn(sentence(str(error)))
