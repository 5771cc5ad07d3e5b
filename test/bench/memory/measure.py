"""measure.py PLANS NAME COMMAND...: resident memory after a fifth of the plans, and after all."""

import re
import subprocess
import sys
from pathlib import Path

WORKLOAD = Path(__file__).resolve().parents[3] / "bindings" / "java" / "example" / "cities.json"
ROUNDS = 5
FLAT = 1.05


def main(plans: str, name: str, *command: str) -> int:
    arguments = [*command, WORKLOAD.read_text(), str(int(plans) // ROUNDS)]
    sizes = []
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        assert child.stdin and child.stdout
        for _ in range(ROUNDS):
            child.stdin.write(b".")
            assert child.stdout.read(1) == b".", f"{name} ended early"
            sizes.append(int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{child.pid}/status").read_text())[0]) / 1024)
    ratio = sizes[-1] / sizes[0]
    print(f"{name:8}{'  '.join(f'{size:6.1f}' for size in sizes)} MiB after each fifth; last / first = {ratio:.2f}")
    return int(ratio > FLAT)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
