"""The library's JSON, as objects."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ._native import Handle


class Record(dict[str, Any]):
    """A JSON object whose members are also attributes: `plan.index.type` is `plan.index["type"]`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no {name}, only {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Result(ABC):
    """What a call gives. Each member of its JSON is an attribute, and `str()` gives the program's text."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    @abstractmethod
    def to_json(self) -> str:
        """The program's JSON, byte for byte."""

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self.to_json()))

    @cached_property
    def _record(self) -> Record:
        record: Record = json.loads(self.to_json(), object_hook=Record)
        return record

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._record, name)

    def __getitem__(self, name: str) -> Any:
        return self._record[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._record})


@dataclass(frozen=True)
class Alternative:
    """A way to clear a finding. `patch` (RFC 6902) is None where only a person can act."""

    summary: str
    patch: list[dict[str, Any]] | None
    leads_to: str | None


@dataclass(frozen=True)
class Finding:
    """`severity` is blocker, missing, review, warning or note. Only lint's findings have a place."""

    code: str
    severity: str
    message: str
    subjects: tuple[str, ...]
    alternatives: tuple[Alternative, ...]
    file: str | None = None
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        return f"{place}{self.severity} {self.code}: {self.message}"


def findings_of(record: Record) -> tuple[Finding, ...]:
    return tuple(
        Finding(
            found.code,
            found.severity,
            found.message,
            tuple(found.subjects),
            tuple(Alternative(way.summary, way.patch, way.get("leads_to")) for way in found.alternatives),
            *map(found.get, ("file", "line", "column")),
        )
        for found in record.findings
    )
