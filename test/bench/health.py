"""Times the health check on 50,000 instants, beside listing their folder and beside other readers of it.

Usage: health.py PROGRAM. Fails if the check costs more than twice `ls -f`, or 32 MB.
"""

import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

INSTANTS = 50_000
MOST_RATIO, MOST_MEGABYTES = 2, 32
ROOT = Path(__file__).resolve().parents[2]
PROPERTIES = """hoodie.table.name=bench
hoodie.table.type=MERGE_ON_READ
hoodie.table.version=8
hoodie.timeline.layout.version=2
hoodie.table.recordkey.fields=id
hoodie.table.precombine.field=ts
"""
HUDI_RS = """import sys
from hudi import HudiTable
timeline = HudiTable(sys.argv[1]).get_timeline()
print(len(timeline.get_completed_commits()) + len(timeline.get_completed_deltacommits()))
"""


class Reader(NamedTuple):
    name: str
    command: list[str]
    proof: str  # its output has this, if it saw every instant
    runs: int


def make_table(table: Path) -> None:
    timeline = table / ".hoodie" / "timeline"
    (timeline / "history").mkdir(parents=True)
    (table / ".hoodie" / "hoodie.properties").write_text(PROPERTIES)
    for i in range(INSTANTS):
        second = time.strftime("%Y%m%d%H%M%S", time.gmtime(1_700_000_000 + 60 * i))
        pending, completed = ("compaction", "commit") if i % 6 == 5 else ("deltacommit", "deltacommit")
        for suffix in (f".{pending}.requested", f".{pending}.inflight", f"_{second}900.{completed}"):
            (timeline / f"{second}000{suffix}").touch()


def readers_of(table: Path, program: str) -> list[Reader]:
    health = [program, "health", "--base-path", str(table), "--apply-all-defaults", "--verbose"]
    readers = [
        Reader("ls -f", ["ls", "-f", str(table / ".hoodie" / "timeline")], "history", 21),
        Reader("hudiplan health", health, f"observed.completed.instants = {INSTANTS}", 21),
    ]
    classes, jars = ROOT / "build" / "bench" / "classes", ROOT / "build" / "bench" / "jars"
    if not (importlib.util.find_spec("hudi") and classes.exists()):
        print('hudi-rs and Hudi are left out: "test/run bench" installs them.')
        return readers
    java = ["java", "-cp", f"{classes}:{jars.read_text()}", "LoadTimeline", str(table)]
    return [
        *readers,
        Reader("hudi-rs, from Python", [sys.executable, "-c", HUDI_RS, str(table)], str(INSTANTS), 3),
        Reader("Hudi's timeline load", java, str(INSTANTS), 3),
    ]


def peak_megabytes(reader: Reader, scratch: Path) -> float:
    """Through GNU time, since a child of this process would start with its size."""
    command = ["time", "--quiet", "--format=%M", f"--output={scratch}", *reader.command]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if reader.proof not in result.stdout:
        sys.exit(f"{reader.name} did not read the whole timeline:\n{result.stderr}")
    return int(scratch.read_text()) * 1024 / 1e6


def seconds(reader: Reader) -> float:
    start = time.perf_counter()
    subprocess.run(reader.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    return time.perf_counter() - start


def main() -> int:
    if not shutil.which("time"):
        sys.exit('GNU time is missing: "test/run bench" installs it.')
    with tempfile.TemporaryDirectory() as folder:
        make_table(Path(folder))
        os.sync()
        readers = readers_of(Path(folder), sys.argv[1])
        peaks = [peak_megabytes(reader, Path(folder) / "peak") for reader in readers]
        times: list[list[float]] = [[] for _ in readers]
        # In turns, so that a busy moment costs them all alike.
        for turn in range(readers[0].runs):
            for reader, its_times in zip(readers, times, strict=True):
                if turn < reader.runs:
                    its_times.append(seconds(reader))
    medians = [statistics.median(its_times) for its_times in times]
    for reader, median, peak in zip(readers, medians, peaks, strict=True):
        print(f"{reader.name:24}{median * 1000:8.0f} ms{median / medians[0]:7.2f} x{peak:8.1f} MB")
    return int(medians[1] > MOST_RATIO * medians[0] or peaks[1] >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
