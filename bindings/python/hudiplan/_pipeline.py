"""Builds a workload's derived tables step by step. It only collects facts: the planner judges them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, Literal

from ._errors import InputError
from ._input import FilePath
from ._workload import Workload, WorkloadLike


@dataclass(frozen=True)
class Pipeline:
    """A workload, and the derived tables that are finished so far."""

    _workload: Workload
    _tables: tuple[Mapping[str, Any], ...] = ()

    def source(self, table: str | None = None) -> "Flow":
        """Starts another derived table: from the named one, or else from the workload's own table."""
        return Flow(self, {"from": table})

    def build(self) -> Workload:
        stated = self._workload.to_dict()
        return Workload(stated | {"derived": [*stated.get("derived", []), *self._tables]})


@dataclass(frozen=True)
class Flow:
    """One derived table. Each step gives a new Flow, and each expression is Flink SQL over the source's columns."""

    _pipeline: Pipeline
    _facts: Mapping[str, Any]

    def _with(self, **facts: Any) -> "Flow":
        return replace(self, _facts={**self._facts, **facts})

    def filter(self, condition: str) -> "Flow":
        """Keeps the rows for which the condition holds, and every earlier one."""
        if self._facts.keys() & {"select", "window", "group_by"}:
            raise InputError("a filter sees the source's rows. Call it first, or filter in a second derived table.")
        earlier = self._facts.get("filter")
        return self._with(filter=f"({earlier}) AND ({condition})" if earlier else condition)

    def map(self, name: str, expression: str | None = None, type: str | None = None) -> "Flow":
        """Adds a column: a copy, a value for each row, or an aggregate such as "SUM(amount)"."""
        column = {"name": name, "expression": expression, "type": type}
        return self._with(select=[*self._facts.get("select", []), column])

    def group_by(self, *columns: str) -> "Flow":
        return self._with(group_by=[*self._facts.get("group_by", []), *columns])

    def window(self, column: str, size: str | timedelta, lateness: str | timedelta | None = None) -> "Flow":
        """Groups by fixed windows of this timestamp."""
        if "window" in self._facts:
            raise InputError("a derived table has one window. Put the other in a second derived table.")
        return self._with(window={"column": column, "size": size, "lateness": lateness})

    def sink(
        self, name: str, path: FilePath, runs: Literal["after_commit", "inline"] | None = None, **facts: Any
    ) -> Pipeline:
        """Ends the table. `facts` are its other fields in hudiplan-workload(5), such as `partition_by` and `rows`."""
        table = {**self._facts, **facts, "name": name, "path": path, "runs": runs}
        return replace(self._pipeline, _tables=(*self._pipeline._tables, table))


def source(workload: WorkloadLike) -> Flow:
    """Starts a table that is derived from the workload's own."""
    return Pipeline(Workload(workload)).source()
