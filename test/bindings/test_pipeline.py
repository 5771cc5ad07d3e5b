from datetime import timedelta

import hudiplan
import pytest
from samples import REVENUE, WITHOUT_DERIVED
from support import artifact

LAKE = "hdfs://namenode:8020/lake/sales"


def test_the_builder_gives_the_workload_that_one_would_write():
    hourly = (
        hudiplan.source(WITHOUT_DERIVED)
        .filter("amount > 0")
        .map("revenue", "SUM(amount)", "DECIMAL(38,2)")
        .map("orders", "COUNT(*)")
        .window("paid_at", timedelta(hours=1), lateness="5m")
        .group_by("region")
        .sink("revenue_by_hour", f"{LAKE}/revenue_by_hour", "after_commit", rows=500_000)
        .source("revenue_by_hour")
        .window("window_start", "7 days")
        .map("revenue", "SUM(revenue)", "DECIMAL(38,2)")
        .sink("revenue_by_week", f"{LAKE}/revenue_by_week", "inline")
        .build()
    )
    large = hudiplan.source(hourly).filter("amount >= 10000").map("region").map("amount")
    built = large.sink("large_orders", f"{LAKE}/large_orders", "inline").build()
    assert built.to_json() == artifact(REVENUE, "workload.json")


def test_a_step_leaves_its_flow_as_it_was_and_filters_add_up():
    paid = hudiplan.source(WITHOUT_DERIVED).filter("amount > 0 OR region = 'eu'")
    filters = [flow.sink("d", "/d").build().to_dict()["derived"][0]["filter"] for flow in (paid.filter("x"), paid)]
    assert filters == ["(amount > 0 OR region = 'eu') AND (x)", "amount > 0 OR region = 'eu'"]


def test_steps_that_one_table_cannot_hold_are_refused():
    flow = hudiplan.source(WITHOUT_DERIVED)
    with pytest.raises(hudiplan.InputError, match="Call it first"):
        flow.map("amount", "amount * 2", "DECIMAL(13,2)").filter("amount > 10")
    with pytest.raises(hudiplan.InputError, match="one window"):
        flow.window("paid_at", "1h").window("paid_at", "1d")
    with pytest.raises(hudiplan.InputError) as error:
        flow.sink("a", "/a").source("b").sink("c", "/c").build()
    assert error.value.path == "derived[1].from"
