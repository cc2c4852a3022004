"""What is left out of the bundle, although PyInstaller would take it."""

import re
import sys
from pathlib import Path, PurePath

UNUSED_MODULES = """
    huggingface_hub requests urllib3 httpx2 certifi fsspec
    click typer rich pygments yaml google flatbuffers setuptools pkg_resources _distutils_hack pip
    numpy.f2py numpy.testing numpy.distutils
    tkinter sqlite3 curses readline dbm pydoc_data doctest unittest xmlrpc
    PySide6.QtOpenGL PySide6.QtQml PySide6.QtQuick PySide6.QtTest
""".split()

# Lists of what stays, so that a new Qt release cannot slip a GPL-only module in.
_QT_LIBRARIES = "Core DBus Gui Network Svg WaylandClient Widgets XcbQpa".split()
_QT_PLUGINS = re.compile(
    r"""platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\.
    | iconengines/ | imageformats/(lib)?qsvg\. | styles/ | platformthemes/
    | platforminputcontexts/lib(compose|ibus)
    | wayland-decoration-client/ | wayland-shell-integration/libxdg-shell""",
    re.VERBOSE,
)
_UNUSED_FILES = re.compile(
    r"""PySide6/(Qt/)?translations/ | opengl32sw\.dll
    | (lib)?onnxruntime\.(so|dll|[\d.]*dylib)  # the C library: the Python module has its own copy
    | \.dist-info/(RECORD|direct_url\.json|uv_\w+\.json)  # they name the build machine's folders
    | ^(libstdc\+\+|libgcc_s|ucrtbase|api-ms-win)  # every supported system has its own""",
    re.VERBOSE,
)
# Qt's wheel has older copies, and onnxruntime crashes if one of those is loaded first.
_VISUAL_CPP = re.compile(r"(msvcp|vcruntime)140(_\w+)?\.dll", re.IGNORECASE)

Entry = tuple[str, str, str]  # path in the bundle, source, kind


def pruned(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in map(_from_environment, entries) if _is_wanted(*entry)]


def _is_wanted(destination: str, source: str, kind: str) -> bool:
    path = PurePath(destination).as_posix()
    if kind == "BINARY" and not Path(source).resolve().is_relative_to(Path(sys.prefix).resolve()):
        return False  # the build machine's own library: the user's system supplies it
    if plugin := re.search(r"PySide6/(?:Qt/)?plugins/(.+)", path):
        return bool(_QT_PLUGINS.match(plugin[1]))
    if library := re.search(r"\b(?:lib)?Qt6?([A-Z]\w+)(?:\.so|\.dll|\.framework|$)", path):
        return library[1] in _QT_LIBRARIES
    return not _UNUSED_FILES.search(path)


def _from_environment(entry: Entry) -> Entry:
    """Take Python's libraries from beside it, wherever PyInstaller came across them first."""
    destination, _, kind = entry
    if _VISUAL_CPP.fullmatch(name := PurePath(destination).name.lower()):
        return name, str(Path(sys.prefix, name)), kind
    own = Path(sys.prefix, "lib", destination)
    return (destination, str(own), kind) if kind == "BINARY" and own.is_file() else entry
