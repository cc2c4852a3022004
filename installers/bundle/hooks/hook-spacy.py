"""Replaces the stock hook, which takes every language, command and test of spaCy."""

from PyInstaller import isolated  # type: ignore[import-untyped]
from PyInstaller.utils.hooks import collect_data_files  # type: ignore[import-untyped]


def modules_in_use() -> list[str]:
    """Most of spaCy is compiled, so its imports can be watched but not read."""
    import sys

    before = set(sys.modules)
    from guard.text.abbreviations import load_abbreviations

    load_abbreviations()
    specs = (getattr(sys.modules[name], "__spec__", None) for name in set(sys.modules) - before)
    return sorted({spec.name for spec in specs if spec and spec.has_location})


hiddenimports = isolated.call(modules_in_use)
datas = collect_data_files("spacy", includes=["*.cfg"])
