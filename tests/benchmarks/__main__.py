"""Run each benchmark in its own process: `xvfb-run -a python -m tests.benchmarks [NAME...]`."""

import subprocess
import sys

BENCHMARKS = "engine scan extremes app clipboard frozen exposure anonymize soak".split()

failed = False
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    failed |= subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}"]) != 0
sys.exit(failed)
