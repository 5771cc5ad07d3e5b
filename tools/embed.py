#!/usr/bin/env python3
"""Compile every JSON file of some folders into a C table: embed.py OUTPUT DEPFILE FOLDER..."""

import json
import re
import sys
from pathlib import Path


def natural_order(path: Path) -> list[str]:
    """Put 1.10.0 after 1.9.0, so that the table lists releases from oldest to newest."""
    return [part.zfill(8) if part.isdigit() else part for part in re.split(r"(\d+)", str(path))]


def main(output: str, depfile: str, *folders: str) -> None:
    arrays: list[str] = []
    rows: list[str] = []
    inputs: list[Path] = []
    for folder in map(Path, folders):
        # The folder itself is an input, so that a new file is noticed.
        inputs.append(folder)
        for path in sorted(folder.rglob("*.json"), key=natural_order):
            inputs.append(path)
            data = json.dumps(json.loads(path.read_bytes()), separators=(",", ":")).encode()
            name = path.relative_to(folder.parent).with_suffix("").as_posix()
            arrays.append(f"static const char file{len(rows)}[] = {{{','.join(map(str, data))}}};")
            rows.append(f'    {{"{name}", file{len(rows)}, {len(data)}}},')
    table = ["const hp_embedded_file hp_embedded_files[] = {", *rows, "    {0},", "};"]
    Path(output).write_text("\n".join(['#include "capability/embedded.h"', *arrays, *table, ""]))
    escaped = (str(path).replace(" ", "\\ ") for path in inputs)
    Path(depfile).write_text(f"{output}: {' '.join(escaped)}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
