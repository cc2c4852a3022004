"""Harmless clipboard text that no training saw, taken from a Debian system's own files."""

import gzip
import random
from collections.abc import Iterator
from pathlib import Path

SOURCES = {
    "code": ["usr/include/*.h", "usr/share/perl/*/*.pm", "usr/share/git-core/*/*/*.sample"],
    "logs": ["var/log/*.log", "var/log/apt/*.log"],
    "configuration": ["etc/*.conf", "etc/*/*.conf", "etc/*/*.cnf", "etc/default/*"],
    "licences": ["usr/share/common-licenses/*"],
    "manuals": ["usr/share/perl/*/*/*.pod", "usr/share/doc/*/README*", "usr/share/vim/*/doc/*.txt"],
}
LINES_A_KIND = 1000
CLIP_LINES = (10, 20, 40, 80, 200)


def system_clips(root: Path = Path("/")) -> Iterator[tuple[str, str]]:
    """Yield the kind and text of random excerpts, until each kind has its share of lines."""
    rng = random.Random(0)
    for kind, patterns in SOURCES.items():
        paths = sorted(
            path for pattern in patterns for path in root.glob(pattern) if path.is_file()
        )
        lines = 0
        while lines < LINES_A_KIND:
            path = rng.choice(paths)
            raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            whole = raw.decode(errors="replace").splitlines()
            start = rng.randrange(len(whole) + 1)
            clip = whole[start : start + rng.choices(CLIP_LINES, (8, 4, 2, 1, 0.4))[0]]
            # An author's address is a real contact, so such a clip is not harmless.
            if len(clip) >= CLIP_LINES[0] and not any("@" in line and "<" in line for line in clip):
                lines += sum(bool(line.strip()) for line in clip)
                yield kind, "\n".join(clip)
