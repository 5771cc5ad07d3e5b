"""A table that holds rows keeps its layout, and what it lacks is part of that."""

import pytest
from support import artifact, codes, merged, plan, workload

BARE = workload({"table": {"changes": "append", "key": None, "ordering": None}})
UNORDERED = workload({"table": {"ordering": None, "updates": "rare"}})


@pytest.mark.parametrize(
    ("stated", "change"),
    [
        (BARE, {"table": {"partition_by": "day"}}),
        (BARE, {"table": {"key": "id"}}),
        (BARE, {"table": {"changes": "upsert", "key": "id"}}),
        (UNORDERED, {"table": {"ordering": "version"}}),
        (UNORDERED, {"table": {"key": ["id", "day"]}}),
        (UNORDERED, {"readers": {"engine": "flink", "reads": "changes"}}),
        (workload({"table": {"partition_size": None}}), {"table": {"changes": "append"}}),
        (workload(), {"target": {"hudi": "1.0.2"}}),
    ],
)
def test_a_change_to_a_pinned_layout_is_blocked(stated, change):
    pinned = merged(stated, {"table": {"existing": plan(stated)["pinned"]}})
    assert plan(pinned)["status"] == "ready"
    assert "EXISTING_TABLE_CONFLICT" in codes(plan(merged(pinned, change)), "blocker")


def test_pinning_keeps_the_options():
    pinned = workload({"table": {"existing": plan(workload())["pinned"]}})
    assert plan(pinned)["writers"] == plan(workload())["writers"]


def test_a_bucket_count_implies_the_bucket_index():
    assert plan(workload({"table": {"existing": {"type": "mor", "buckets": 7}}}))["index"]["buckets"] == 7


def test_an_empty_section_still_says_that_the_table_exists():
    stated = workload({"table": {"existing": {}}})
    assert plan(stated)["status"] == plan(artifact(stated, "workload.json"))["status"] == "incomplete"
