"""Write the policy templates and the settings reference: `python -m installers.policy.generate`."""

import json
import plistlib
import re
import uuid
from pathlib import Path
from typing import Any

from guard.settings import ALLOW_PAUSE, CATEGORIES, SETTINGS, START_AT_LOGIN
from guard.settings.files import VERSION
from guard.settings.managed import ALLOW, DEFAULTS, HIDE, LOCKED, TERMS
from guard.settings.sources import POLICY_FILE, PREFERENCE_DOMAIN
from guard.taxonomy import Category
from installers.policy.group_policy import admx_and_adml
from installers.policy.texts import SECTIONS, TERM_LISTS

FOLDER = Path(__file__).parent
REFERENCE = FOLDER.parents[1] / "docs" / "settings.md"
SAMPLE: dict[str, dict[str, Any]] = {
    DEFAULTS: {START_AT_LOGIN.key: True},
    LOCKED: {ALLOW_PAUSE.key: False, CATEGORIES[Category.SECRET].key: True},
    TERMS: {HIDE: ["Project Bluefinch"], ALLOW: ["1 Example Street"]},
}
_GENERATED_PART = re.compile(r"(?<=<!-- generated -->\n).*?(?=<!-- end -->)", re.DOTALL)


def generated_files() -> dict[Path, str]:
    admx, adml = admx_and_adml()
    page = REFERENCE.read_text(encoding="utf-8")
    return {
        FOLDER / "ChatGuard.admx": admx,
        FOLDER / "en-US" / "ChatGuard.adml": adml,
        FOLDER / "ChatGuard.mobileconfig": _profile(),
        FOLDER / "policy.toml": _policy_file(),
        REFERENCE: _GENERATED_PART.sub(lambda _: _reference_table(), page),
    }


def _policy_file() -> str:
    lines = [
        f"# A sample ChatGuard policy. Install it as {POLICY_FILE.as_posix()}, owned by root",
        "# and readable by all. Check it with `chatguard doctor`.",
        f"version = {VERSION}",
    ]
    for section, sample in SAMPLE.items():
        lines += ["", f"# {SECTIONS[section][1]}", f"[{section}]"]
        if section == DEFAULTS:
            for key, setting in SETTINGS.items():
                entry = f"{key} = {json.dumps(sample.get(key, setting.default))}"
                lines += ["", f"# {setting.label}: {setting.accepts}.", f"# {setting.help}"]
                lines.append(entry if key in sample else f"# {entry}")
            continue
        if section == LOCKED:
            lines.append("# Any of the settings above may go here.")
        for key, value in sample.items():
            lines += [f"# {TERM_LISTS[key][1]}"] if section == TERMS else []
            lines.append(f"{key} = {json.dumps(value)}")
    return "\n".join(lines) + "\n"


def _profile() -> str:
    def payload(kind: str, name: str, content: object) -> dict[str, object]:
        identifier = f"{PREFERENCE_DOMAIN}.{name}"
        return {
            "PayloadType": kind,
            "PayloadVersion": 1,
            "PayloadIdentifier": identifier,
            "PayloadUUID": str(uuid.uuid5(uuid.NAMESPACE_DNS, identifier)).upper(),
            "PayloadDisplayName": f"ChatGuard {name}",
            "PayloadContent": content,
        }

    forced = {"Forced": [{"mcx_preference_settings": {"version": VERSION, **SAMPLE}}]}
    settings = payload(
        "com.apple.ManagedClient.preferences", "settings", {PREFERENCE_DOMAIN: forced}
    )
    profile = payload("Configuration", "policy", [settings]) | {"PayloadScope": "System"}
    return plistlib.dumps(profile).decode()


def _reference_table() -> str:
    rows = [("Key", "Setting", "Values", "Default", "Safe value"), ("---",) * 5]
    rows += [
        (
            f"`{key}`",
            f"**{setting.label}.** {setting.help}",
            setting.accepts,
            f"`{json.dumps(setting.default)}`",
            " or ".join(f"`{json.dumps(value)}`" for value in setting.safe),
        )
        for key, setting in SETTINGS.items()
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    for path, content in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
