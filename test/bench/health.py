"""Times the health check on 50,000 instants, beside listing their folder and beside other readers of it.

Fails if the check costs more than twice `ls -f`, or 32 MB.
"""

import importlib.util
import os
import sys
import tempfile
from pathlib import Path

import inputs
from measure import PROGRAM, ROOT, Command, costs

INSTANTS = 50_000
MOST_RATIO, MOST_MEGABYTES = 2, 32
HUDI_RS = """import sys
from hudi import HudiTable
timeline = HudiTable(sys.argv[1]).get_timeline()
print(len(timeline.get_completed_commits()) + len(timeline.get_completed_deltacommits()))
"""


def readers_of(table: Path) -> dict[str, Command]:
    health = [PROGRAM, "health", "--base-path", str(table), "--apply-all-defaults", "--verbose"]
    readers = {
        "ls -f": Command(["ls", "-f", str(table / ".hoodie" / "timeline")], "history"),
        "hudiplan health": Command(health, f"observed.completed.instants = {INSTANTS}"),
    }
    classes, jars = ROOT / "build" / "bench" / "classes", ROOT / "build" / "bench" / "jars"
    if not (importlib.util.find_spec("hudi") and classes.exists()):
        print('hudi-rs and Hudi are left out: "test/run bench" installs them.')
        return readers
    java = ["java", "-cp", f"{classes}:{jars.read_text()}", "LoadTimeline", str(table)]
    return {
        **readers,
        "hudi-rs, from Python": Command([sys.executable, "-c", HUDI_RS, str(table)], str(INSTANTS), 3),
        "Hudi's timeline load": Command(java, str(INSTANTS), 3),
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        table = inputs.empty_table(Path(folder))
        for name in inputs.timeline_files(INSTANTS):
            (table / ".hoodie" / "timeline" / name).touch()
        os.sync()
        readers = readers_of(table)
        measured = costs(*readers.values())
    listing, ours = measured[:2]
    is_met = ours.seconds <= MOST_RATIO * listing.seconds and ours.megabytes < MOST_MEGABYTES
    print(f"Health on {INSTANTS:,} instants, against ls -f: at most {MOST_RATIO} x, and under {MOST_MEGABYTES} MB")
    for name, cost in zip(readers, measured, strict=True):
        verdict = "" if cost is not ours else "met" if is_met else "MISSED"
        ratio = cost.seconds / listing.seconds
        print(f"  {verdict:8}{name:28}{cost.seconds * 1000:8.0f} ms{ratio:7.2f} x{cost.megabytes:8.1f} MB")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
