"""Replaces the stock hook, which takes thinc's tests. The spaCy hook finds what is needed."""

from PyInstaller.utils.hooks import collect_data_files  # type: ignore[import-untyped]

datas = collect_data_files("thinc", includes=["backends/*.cu"])  # read on import, GPU or none
