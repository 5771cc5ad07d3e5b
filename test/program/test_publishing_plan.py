"""The planner's side of the publishing gate."""

import pytest
from support import artifact, codes, plan, workload

GATE = {"publishing": {"quality_checks": True, "replicas": ["hdfs://dc2/lake/it's"], "max_delay": "6h"}}
HMS = {"catalog": {"metastore_uris": "thrift://hms:9083"}}
OLD = {"target": {"hudi": "0.14.0", "flink": "1.17"}}


def pins(*patches):
    return {pin["engine"]: pin for pin in plan(workload(GATE, *patches))["publishing"]["pins"]}


@pytest.mark.parametrize(("history", "least"), [("1h", 6 * 3600 + 300), ("2 days", 2 * 86400)])
def test_history_covers_the_longer_of_the_delay_and_the_look_back(history, least):
    result = plan(workload(GATE, {"operations": {"history": history}}))
    assert least <= result["table_services"]["cleaning"]["retained_seconds"] < 1.2 * least


def test_each_reader_gets_its_pin_and_the_checker_none():
    found = pins(HMS, {"readers": ["flink", "spark", "hive"]})
    assert "'read.start-commit' = 'earliest', 'read.end-commit' = '${COMPLETION}'" in found["flink"]["pinned"]
    assert "'as.of.instant' '${INSTANT}'" in found["spark"]["pinned"]
    assert found["hive"]["pinned"] == "SET hoodie.items.consume.commit=${INSTANT};"
    assert not any("${" in pin["unpinned"] for pin in found.values())


def test_the_older_timeline_has_no_completion_time():
    assert "'read.end-commit' = '${INSTANT}'" in pins(OLD)["flink"]["pinned"]


@pytest.mark.parametrize("reader", ["trino", "presto", "starrocks", "other", {"engine": "spark", "reads": "changes"}])
def test_a_reader_without_a_pin_blocks_the_plan(reader):
    result = plan(workload(GATE, HMS, {"readers": [reader]}))
    assert "READER_CANNOT_BE_PINNED" in codes(result, "blocker")
    assert result["publishing"]["pins"] == []


def test_the_page_says_that_the_property_hides_nothing():
    page = artifact(workload(GATE), "publishing.md")
    assert "last_replication_timestamp alone hides nothing" in page
    assert r"--replica 'hdfs://dc2/lake/it'\''s'" in page and "--checked-through" in page


@pytest.mark.parametrize("replica", ["s3a://key:secret@lake/items", "lake/items", "hdfs://nn:8020/lake/shop/items/"])
def test_a_replica_must_be_another_usable_path(replica):
    stated = workload({"publishing": {"replicas": replica}})
    assert plan(stated)["status"] == "blocked" and "secret" not in artifact(stated, "plan.json")
