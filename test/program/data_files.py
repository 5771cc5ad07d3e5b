"""Made-up data files and commit lists for the tables of tables.py, in Hudi's own formats."""

import json
import struct

from tables import MINUTE, START, stamp

ROLLBACK, DELETE, AVRO, HFILE, PARQUET, CDC = 0, 1, 3, 4, 5, 6
TIME, TARGET, SCHEMA, POSITIONS = 0, 1, 2, 5


def at(step):
    """The time of the instant at this place in a picture."""
    return stamp(START + MINUTE * step)


def block(kind, step, header=None, content=b"rows"):
    entries = {SCHEMA: "{}", TIME: at(step), **(header or {})}
    head = b"".join(struct.pack(">ii", key, len(text)) + text.encode() for key, text in entries.items())
    body = struct.pack(">iii", 1, kind, len(entries)) + head + struct.pack(">q", len(content)) + content + bytes(4)
    return b"#HUDI#" + struct.pack(">q", len(body) + 8) + body + struct.pack(">q", len(body) + 14)


def put(table, name, content):
    path = table.path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return name


def base(table, step, group="a", folder="day=1/"):
    return put(table, f"{folder}{group}_0-1-0_{at(step)}.parquet", b"PAR1" * 4)


def log(table, step, *blocks, group="a", folder="day=1/", version=1, suffix=""):
    return put(table, f"{folder}.{group}_{at(step)}.log.{version}_0-1-0{suffix}", b"".join(blocks))


def completed_file(table, step):
    (path,) = [path for path in table.meta.glob(f"**/{at(step)}*commit") if "metadata" not in path.parent.parts[-3:]]
    return path


def list_files(table, step, *names, replaced=None):
    """Writes the commit's own list of its files."""
    stats = [{"path": name, "fileSizeInBytes": (table.path / name).stat().st_size} for name in names]
    record = {"partitionToWriteStats": {"day=1": stats}, "partitionToReplaceFileIds": replaced or {}}
    completed_file(table, step).write_text(json.dumps(record))


def avro(schema, record):
    """An object container around one encoded record."""

    def text(value):
        return number(len(value)) + value.encode()

    def number(value):
        value *= 2
        return bytes([value]) if value < 128 else bytes([value % 128 + 128, value // 128])

    body = b"".join(number(part) if isinstance(part, int) else text(part) for part in record)
    header = b"Obj\1" + number(1) + text("avro.schema") + text(json.dumps(schema)) + number(0)
    return header + bytes(16) + number(1) + number(len(body)) + body + bytes(16)


def record_of(name, **fields):
    return {"type": "record", "name": name, "fields": [{"name": key, "type": kind} for key, kind in fields.items()]}
