"""`chatguard doctor`. What it prints holds no user text, so that it can go into a ticket."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterator
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from guard.errors import GuardError
from guard.settings import SETTINGS, Settings, StorageError
from guard.settings.files import settings_path
from guard.wording import counted

DESKTOP_PROBE = "app.platform.probe"  # named, not imported: `guard` must work without Qt
PRIVATE_SAMPLE = "I was diagnosed with cancer last month and I start chemotherapy on Monday."
HARMLESS_SAMPLE = "The library opens at nine."


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"  # a limit of this computer that ChatGuard works around
    FAULT = "FAULT"


Lines = Iterator[tuple[Health, str, str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 no fault, 1 a fault. The output holds none of your text."


def run(options: argparse.Namespace) -> int:
    settings = Settings()
    checks: dict[str, Callable[[], Lines]] = {
        "Version": _version,
        "Model": _model,
        "Desktop": _desktop,
        "Keyring": _keyring,
        "Settings": lambda: _own_settings(settings),
        "Policy": lambda: _policy(settings),
    }
    faults = 0
    for name, check in checks.items():
        for health, label, text in _contained(name, check):
            faults += health is Health.FAULT
            print(f"{health:<6}{label:<11}{_without_home(text)}", flush=True)
    print(f"{counted(faults, 'fault')} found." if faults else "No faults found.")
    return int(faults > 0)


def _contained(name: str, check: Callable[[], Lines]) -> Lines:
    """One broken part must not hide the state of the others."""
    try:
        yield from check()
    except GuardError as error:
        yield Health.FAULT, name, str(error)
    except Exception as error:
        yield Health.FAULT, name, f"could not be examined ({type(error).__name__})"


def _without_home(text: str) -> str:
    """The home folder's name is usually the user's."""
    return text.replace(f"{Path.home()}{os.sep}", f"~{os.sep}")


def _version() -> Lines:
    from importlib.metadata import version

    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    python = platform.python_version()
    yield Health.OK, "Version", f"ChatGuard {version('chatguard')}, Python {python}, {system}"


def _model() -> Lines:
    from guard.detection.model import shipped_model
    from guard.engine import Guard

    for name, checksum in shipped_model().checksums.items():  # verified as it loads
        yield Health.OK, "Model", f"{name} sha256 {checksum}"
    guard = Guard()
    if guard.check(PRIVATE_SAMPLE).findings and not guard.check(HARMLESS_SAMPLE).findings:
        yield Health.OK, "Sample", "A private sentence is flagged and a harmless one is not."
    else:
        yield Health.FAULT, "Sample", "The sample sentences were judged wrongly."


def _desktop() -> Lines:
    # Over SSH or in a container there is no clipboard to watch, and the commands still work.
    in_session = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    for label, text, ok in import_module(DESKTOP_PROBE).describe_desktop():
        needed = in_session and label == "Clipboard"
        yield Health.OK if ok else Health.FAULT if needed else Health.NOTE, label, text


def _keyring() -> Lines:
    from guard.settings.vault import system_keyring

    try:
        yield Health.OK, "Keyring", system_keyring().name
    except StorageError:
        yield Health.NOTE, "Keyring", "None is available, so your own terms cannot be saved."


def _own_settings(settings: Settings) -> Lines:
    settings.load_terms()
    for problem in settings.problems:
        if problem not in settings.managed.problems:
            yield Health.FAULT, "Settings", problem
    changed = [f"{key}={settings[s]}" for key, s in SETTINGS.items() if settings[s] != s.default]
    yield Health.OK, "Settings", f"{settings_path()}; in force: {', '.join(changed) or 'defaults'}"
    if own := settings.terms:
        yield Health.OK, "Terms", f"{len(own.hide)} to hide, {len(own.allow)} to allow"
    if settings.paused_until:
        yield Health.NOTE, "Paused", "Watching the clipboard is paused."


def _policy(settings: Settings) -> Lines:
    managed = settings.managed
    if not managed.sources:
        yield Health.OK, "Policy", "None: this computer is not managed."
        return
    for problem in managed.problems:
        yield Health.FAULT, "Policy", problem
    yield Health.OK, "Policy", f"from {', '.join(managed.sources)}"
    for key, setting in SETTINGS.items():
        if key in managed.locked:
            yield Health.OK, "Policy", f"locked: {key}={settings[setting]}"
        elif key in managed.defaults:
            yield Health.OK, "Policy", f"default: {key}={managed.defaults[key]}"
    if held := managed.lost_locks - managed.locked.keys():
        yield Health.NOTE, "Policy", f"{counted(len(held), 'setting')} held at a safe value"
    yield Health.OK, "Policy", f"terms: {len(managed.hide)} to hide, {len(managed.allow)} to allow"
