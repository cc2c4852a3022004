"""Windows clipboard formats. A standard one has no name, so it goes by "#" and its number."""

import re

from app.platform.board import Dialect, Offer

UNICODE_TEXT, METAFILE, FILES = "#13", "#14", "#15"
_CLOUD, _HISTORY = "CanUploadToCloudClipboard", "CanIncludeInClipboardHistory"
_OURS = "ChatGuard"
_NO = bytes(4)

# Password managers forbid the cloud too, so our own mark says that this clip is no secret.
OUR_MARKS = {_CLOUD: _NO, _OURS: b"1"}


def _is_concealed(offer: Offer) -> bool:
    if {"ExcludeClipboardContentFromMonitorProcessing", "Clipboard Viewer Ignore"} & {*offer.names}:
        return True
    flags = [_HISTORY] if _OURS in offer.names else [_HISTORY, _CLOUD]
    return any(not any((offer.get(f, 4096) or _NO)[:4]) for f in flags if f in offer.names)


def _formats_for(text: str) -> dict[str, bytes]:
    return {UNICODE_TEXT: (re.sub(r"\r?\n", "\r\n", text) + "\0").encode("utf-16-le", "replace")}


DIALECT = Dialect(
    text={UNICODE_TEXT: "utf-16-le"},  # Windows makes it from any other text format
    html="HTML Format",
    is_concealed=_is_concealed,
    holds_files=lambda offer: FILES in offer.names or "FileGroupDescriptorW" in offer.names,
    formats_for=_formats_for,
)
