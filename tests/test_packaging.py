"""A wheel built from the committed files alone holds everything and runs outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [path.parent for top in ("app", "guard") for path in (ROOT / top).rglob("*.py")]
    assert {".".join(folder.relative_to(ROOT).parts) for folder in folders} <= set(listed)


def test_the_installed_wheel_checks_a_sentence(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    junk = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__", "tests")
    shutil.copytree(ROOT, source, ignore=junk)
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *install, "--target", site, source], check=True)
    shutil.rmtree(source)

    assert {path.name for path in site.glob("[a-z]*") if "-" not in path.name} == {
        "app",
        "bin",
        "guard",
    }
    assert list(site.glob("app/resources/icons/*"))
    assert list(site.glob("guard/shipped/*.onnx"))
    assert list(site.glob("guard/documents/*.jinja"))
    done = subprocess.run(
        [sys.executable, site / "bin/chatguard", "check", "I have diabetes"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "Health" in done.stdout
