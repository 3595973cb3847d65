"""Every speed and strength figure of the analysis: `python -m benchmarks.analysis`, or name some of the parts."""

import subprocess
import sys

PARTS = ("simulation", "strength", "nyout_best", "chouette_best", "contest")


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]!r}. The parts are {', '.join(PARTS)}.")
    failed = []
    for name in names or PARTS:
        print(f"\n== {name} ==", flush=True)
        # A process each, so that no part is timed on caches that another has warmed.
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
