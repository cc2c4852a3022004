"""The installers install only what is pinned, so a dependency left out would be missing."""

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installers.project import PYPROJECT
from installers.toolchain.python import PINS


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_the_pins_satisfy_the_project(system):
    def wanted(lines):
        found = map(Requirement, lines)
        return [r for r in found if not r.marker or r.marker.evaluate({"sys_platform": system})]

    pins = wanted((PINS / "bundle.txt").read_text().splitlines())
    pinned = {pin.name: next(iter(pin.specifier)).version for pin in pins}
    for needed in wanted(PYPROJECT["project"]["dependencies"]):
        version = pinned.get(canonicalize_name(needed.name))
        assert version and version in needed.specifier, f"{needed}: python3 -m installers pin"
