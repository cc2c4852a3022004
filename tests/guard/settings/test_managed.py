import plistlib
import re
from contextlib import nullcontext
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from guard import Audience, Category, GuardError, Status
from guard.settings import (
    ALLOW_PAUSE,
    AUDIENCE,
    CATEGORIES,
    CLIP_ACTION,
    MASK_HOTKEY,
    SENSITIVITY,
    SETTINGS,
    Settings,
)
from guard.settings.managed import read_policy
from guard.settings.sources import (
    PREFERENCE_DOMAIN,
    REGISTRY_KEY,
    file_source,
    profile_sources,
    registry_source,
)
from installers.policy.generate import FOLDER, SAMPLE, generated_files

HARMLESS = "The library opens at nine."


def test_each_layer_beats_the_one_before(managed):
    default = '[defaults]\naudience = "work"\n'
    assert managed(default)[AUDIENCE] == "work"
    Settings().set(AUDIENCE, "friends")
    assert managed(default)[AUDIENCE] == "friends"
    assert managed(default, {AUDIENCE: "public"})[AUDIENCE] == "public"
    locked = managed('[locked]\naudience = "work"', {AUDIENCE: "public"})
    assert locked.policy(Audience.FRIENDS).audience == "work"
    with pytest.raises(GuardError, match="managed by your organisation"):
        locked.set(AUDIENCE, "friends")


def test_managed_terms_beat_allow_lists_audience_and_categories(managed, guard):
    Settings().set(CATEGORIES[Category.SECRET], False)
    settings = managed('[terms]\nhide = ["Bluefinch"]\nallow = ["Bluefinch"]')
    assert guard.check("Bluefinch is late.", policy=settings.policy(Audience.FRIENDS)).findings


@pytest.mark.parametrize(
    "policy",
    [
        "",
        "[locked\n",
        "version = 2",
        b"\xff\xfe[\0",
        '[term]\nhide = ["Bluefinch"]',
        'hide = ["Bluefinch"]',
        '[locked]\nhide = ["Bluefinch"]',
        "[terms]\nBluefinch = true",
        "[terms.Bluefinch]\n[terms.Bluefinch]",
        "[locked]\nlog_clips = true",
        "locked = 3",
    ],
)
def test_a_broken_policy_loosens_nothing(managed, guard, policy):
    loose = {AUDIENCE: "friends", CLIP_ACTION: "icon", CATEGORIES[Category.HEALTH]: False}
    settings = managed(policy, loose)
    assert "policy is broken" in settings.problems[0]
    assert "Bluefinch" not in str(settings.problems)
    values = [settings[each] for each in (*loose, SENSITIVITY, ALLOW_PAUSE)]
    assert values == ["public", "popup", True, "strict", False]
    assert settings.is_locked(AUDIENCE)
    assert not settings.is_locked(MASK_HOTKEY)
    assert guard.check(HARMLESS, policy=settings.policy()).status is not Status.CLEAR


def test_a_broken_policy_leaves_automatic_masking_on(managed):
    assert managed("[", {CLIP_ACTION: "mask"})[CLIP_ACTION] == "mask"


def test_one_bad_value_affects_only_its_setting(managed):
    settings = managed('[locked]\nsensitivity = "high"\n[defaults]\nallow_pause = "never"')
    assert (settings[SENSITIVITY], settings[ALLOW_PAUSE]) == ("strict", False)
    assert [key for key, each in SETTINGS.items() if settings.is_locked(each)] == ["sensitivity"]
    assert len(settings.problems) == 2
    assert not settings.policy().terms.unreadable


def test_a_partly_bad_hide_list_still_applies(managed):
    terms = managed('[terms]\nhide = ["Bluefinch", 7]').policy().terms
    assert (terms.enforced, terms.unreadable) == (("Bluefinch",), True)


def test_an_unreadable_policy_is_not_an_absent_one(tmp_path):
    (tmp_path / "link").symlink_to("missing")
    assert read_policy([file_source(tmp_path)]).lost_terms
    assert read_policy([file_source(tmp_path / "link")]).lost_terms
    assert read_policy([file_source(tmp_path / "missing")]).sources == []


def test_the_command_line_obeys_the_system_policy(with_own_mounts, home):
    done = with_own_mounts(
        """mount -t tmpfs none /etc; mkdir /etc/chatguard
        printf %s "$POLICY" > /etc/chatguard/policy.toml
        "$PYTHON" -m guard redact --audience friends "Bluefinch is late." """,
        POLICY='[locked]\naudience = "public"\n[terms]\nhide = ["Bluefinch"]',
        XDG_CONFIG_DIRS=str(home),
    )
    assert done.stdout == "[VALUE_1] is late.\n", done.stderr
    assert "--audience is ignored: the setting is managed by your organisation" in done.stderr


def assert_is_the_sample(policy):
    assert policy.problems == []
    assert (policy.defaults, policy.locked) == (SAMPLE["defaults"], SAMPLE["locked"])
    assert {"hide": list(policy.hide), "allow": list(policy.allow)} == SAMPLE["terms"]


def test_the_committed_templates_are_current():
    stale = [p.name for p, text in generated_files().items() if p.read_text("utf-8") != text]
    assert stale == [], "run: python -m installers.policy.generate"


def test_the_sample_file_loads():
    assert_is_the_sample(read_policy([file_source(FOLDER / "policy.toml")]))


def test_the_sample_profile_loads_and_a_damaged_one_is_reported(tmp_path):
    (payload,) = plistlib.loads((FOLDER / "ChatGuard.mobileconfig").read_bytes())["PayloadContent"]
    forced = payload["PayloadContent"][PREFERENCE_DOMAIN]["Forced"][0]["mcx_preference_settings"]
    path = tmp_path / f"{PREFERENCE_DOMAIN}.plist"
    path.write_bytes(plistlib.dumps(forced, fmt=plistlib.FMT_BINARY))
    assert_is_the_sample(read_policy(profile_sources(tmp_path, "ana")))
    path.write_bytes(path.read_bytes()[:50])
    assert read_policy(profile_sources(tmp_path, "ana")).lost_terms


def registry_with(machine):
    """The part of `winreg` that is used, over nested dictionaries."""

    def open_key(parent, name):
        if name not in parent:
            raise FileNotFoundError
        return nullcontext(parent[name])

    def subkeys(key):
        return [name for name in key if isinstance(key[name], dict)]

    def values(key):
        return [(name, key[name], 0) for name in key if name not in subkeys(key)]

    return SimpleNamespace(
        HKEY_LOCAL_MACHINE=machine,
        OpenKey=open_key,
        QueryInfoKey=lambda key: (len(subkeys(key)), len(values(key)), 0),
        EnumKey=lambda key, index: subkeys(key)[index],
        EnumValue=lambda key, index: values(key)[index],
    )


def test_what_the_admx_writes_is_what_the_registry_reader_understands():
    written = {}
    for policy in ElementTree.parse(FOLDER / "ChatGuard.admx").iterfind(".//{*}policy"):
        field = policy if "valueName" in policy.attrib else policy.find("{*}elements/*")
        name = field.get("valueName")
        value = {
            "policy": 1,
            "enum": field.findtext(".//{*}string"),
            "decimal": int(field.get("maxValue", 0)),
            "text": name in SETTINGS and SETTINGS[name].default,
            "multiText": ["Bluefinch"],
        }[field.tag.partition("}")[2]]
        written.setdefault(policy.get("key").removeprefix(f"{REGISTRY_KEY}\\"), {})[name] = value
    policy = read_policy([registry_source(registry_with({REGISTRY_KEY: written}))])
    assert (policy.problems, policy.hide) == ([], ("Bluefinch",))
    assert policy.locked.keys() == policy.defaults.keys() == SETTINGS.keys()
    assert read_policy([registry_source(registry_with({}))]).sources == []


def test_the_adml_defines_once_all_that_the_admx_refers_to():
    wanted = re.findall(r"\$\((\w+)\.(\w+)\)", (FOLDER / "ChatGuard.admx").read_text())
    adml = (FOLDER / "en-US" / "ChatGuard.adml").read_text()
    assert sorted(re.findall(r'<(\w+) id="(\w+)"', adml)) == sorted(set(wanted))
