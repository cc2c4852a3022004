"""The Linux tarball, as `python3 -m installers linux` built it. It overwrites the clipboard."""

import json
import shutil
import tempfile
from itertools import islice
from pathlib import Path

from installers.linux.build import TARBALL
from installers.project import CONSOLE, DIST
from tests.benchmarks.app import time_launch
from tests.benchmarks.command import CHATGUARD, typical
from tests.benchmarks.desk import PRIVATE, empty_home
from tests.benchmarks.texts import sentences

LINES = 1000
IDLE_SECONDS = 5


def main():
    tarball = DIST / "linux" / TARBALL
    if not tarball.exists():
        print("not timed: build it first, with python3 -m installers linux")
        return
    lines = "".join(json.dumps({"text": text}) + "\n" for text in islice(sentences(), LINES))
    with tempfile.TemporaryDirectory() as folder, empty_home():
        shutil.unpack_archive(tarball, folder)
        frozen = [Path(folder, CONSOLE, CONSOLE)]
        for name, command in (("frozen", frozen), ("from source", CHATGUARD)):
            cold = typical([*command, "check", PRIVATE])
            many = typical([*command, "check", "--jsonl"], lines.encode(), runs=1)
            print(
                f"{name}: cold check {cold.seconds:.2f} s, {cold.megabytes:.0f} MB;",
                f"{LINES:,} JSON lines {many.seconds:.2f} s",
            )
        time_launch(frozen, IDLE_SECONDS)


if __name__ == "__main__":
    main()
