"""health --checks deletion-vectors. The conformance suite tries it on the log files of Flink and Spark."""

import os
import zipfile
from pathlib import Path

import pytest
from data_files import AVRO, CDC, DELETE, HFILE, PARQUET, POSITIONS, ROLLBACK, TARGET, at, base, block, list_files, log
from support import ROOT, run
from tables import COW, Table, checks_of

FOREIGN = Path(os.environ.get("HUDI_RS_TABLES", ROOT.parent / "shared" / "tables"))
PLACED = {POSITIONS: "AAAA"}


def check(path, *flags, **options):
    result = run("health", "-sp", path, "--checks", "deletion-vectors", "--output", "JSON", *flags, **options)
    return checks_of(result)["deletion-vectors"]


def verdict(table):
    """The status, and the groups that are named."""
    found = check(table.path)
    return found["status"], [line.split()[2] for line in found["findings"] if line.startswith("File group")]


def written(path, picture, **options):
    table = Table(path, picture, **options).write()
    base(table, 0)
    return table


def test_it_runs_only_on_request(tmp_path):
    table = written(tmp_path, "..")
    log(table, 1, block(AVRO, 1))
    for flags in ([], ["--checks", "all"]):
        assert "deletion-vectors" not in checks_of(run("health", "-sp", tmp_path, "--output", "JSON", *flags))


@pytest.mark.parametrize("kind", [AVRO, HFILE, PARQUET])
@pytest.mark.parametrize("version", [6, 9])
def test_only_the_groups_with_data_are_named(kind, version, tmp_path):
    table = written(tmp_path, "..", version=version)
    step = 0 if version == 6 else 1
    log(table, step, block(DELETE, 1, PLACED), block(DELETE, 1, PLACED))
    assert (verdict(table), check(tmp_path)["findings"]) == (("HEALTHY", []), [])
    log(table, step, block(DELETE, 1), block(kind, 1), group="b", folder="day=2/hour=3/")
    assert verdict(table) == ("UNHEALTHY", ["day=2/hour=3/b"])


def test_deletes_without_positions_are_pointed_out(tmp_path):
    log(written(tmp_path, ".."), 1, block(DELETE, 1))
    found = check(tmp_path)
    assert found["status"] == "HEALTHY" and "positions" in found["findings"][0]


def test_records_that_look_like_a_block_are_skipped(tmp_path):
    table = written(tmp_path, "..")
    log(table, 1, block(DELETE, 1, content=block(AVRO, 1)))
    assert verdict(table) == ("HEALTHY", [])


@pytest.mark.parametrize(("picture", "status"), [("..C", "HEALTHY"), ("..p", "UNHEALTHY")])
@pytest.mark.parametrize("version", [6, 9])
def test_only_a_completed_compaction_supersedes_logs(picture, status, version, tmp_path):
    table = written(tmp_path, picture, version=version)
    log(table, 0 if version == 6 else 1, block(AVRO, 1))
    base(table, 2)
    assert verdict(table)[0] == status


def test_a_write_that_completes_after_a_compaction_is_current(tmp_path):
    table = written(tmp_path, "..C")
    log(table, 1, block(AVRO, 1))
    base(table, 2)
    (done,) = table.meta.glob(f"timeline/{at(1)}_*")
    done.rename(done.with_name(f"{at(1)}_{at(3)}.deltacommit"))
    assert verdict(table) == ("UNHEALTHY", ["day=1/a"])


@pytest.mark.parametrize("picture", [".?", ". ."])
@pytest.mark.parametrize("version", [6, 9])
def test_what_is_not_committed_does_not_count(picture, version, tmp_path):
    table = written(tmp_path, picture, version=version)
    log(table, 0 if version == 6 else 1, block(AVRO, 1), block(AVRO, 1)[:-9])
    assert verdict(table) == ("HEALTHY", [])


def test_archived_blocks_count_unless_they_were_rolled_back(tmp_path):
    table = written(tmp_path, "   .", version=6, archive=True)
    log(table, 0, block(AVRO, 1))
    assert verdict(table)[0] == "UNHEALTHY"
    log(table, 0, block(ROLLBACK, 2, {TARGET: at(1)}), version=2)
    assert verdict(table)[0] == "HEALTHY"


def test_replaced_groups_and_change_logs_do_not_count(tmp_path):
    table = written(tmp_path, "..R")
    log(table, 1, block(AVRO, 1))
    log(table, 1, block(CDC, 1), group="b", suffix=".cdc")
    list_files(table, 2, replaced={"day=1": ["a"]})
    assert verdict(table) == ("HEALTHY", [])
    list_files(table, 2, replaced={"day=2": ["a"]})
    assert verdict(table) == ("UNHEALTHY", ["day=1/a"])


@pytest.mark.parametrize("content", [b"", b"no block", block(DELETE, 1)[:-1], block(9, 1), b"#HUDI#" + b"\xff" * 40])
def test_a_committed_log_that_cannot_be_read_is_no_pass(content, tmp_path):
    table = written(tmp_path, "..")
    log(table, 1, content)
    assert verdict(table) == ("UNHEALTHY", ["day=1/a"])
    assert "unreadable" in check(tmp_path)["findings"][0]


def test_data_behind_a_torn_block_is_found(tmp_path):
    table = written(tmp_path, ". .", version=6)
    log(table, 0, block(AVRO, 1, content=bytes(2000))[:1020], block(AVRO, 2))
    counts = check(tmp_path)["effectiveConfigs"]
    assert (counts["observed.data.blocks"], counts["observed.unreadable.blocks"]) == ("1", "0")


def test_a_folder_in_another_encoding_is_named_in_utf8(tmp_path):
    table = written(tmp_path, "..")
    log(table, 1, block(AVRO, 1), folder=os.fsdecode(b"caf\xe9/"))
    assert verdict(table) == ("UNHEALTHY", ["caf?/a"])


def test_a_loop_of_links_is_an_error(tmp_path):
    written(tmp_path, "..")
    (tmp_path / "day=1" / "again").symlink_to(".")
    result = run("health", "-sp", tmp_path, "--checks", "deletion-vectors")
    assert result.returncode == 2 and "levels of folders" in result.stderr


def test_it_is_skipped_where_no_log_can_be_read(tmp_path):
    assert check(Table(tmp_path / "cow", "..", kind=COW).write().path)["status"] == "SKIPPED"
    bare = Table(tmp_path / "bare", "..").write()
    assert "no data file" in check(bare.path)["summary"]
    copy = ["--table-properties", bare.meta / "hoodie.properties", "--listing", "-"]
    remote = check("s3://lake/items", *copy, stdin=bare.listing())
    assert remote["status"] == "SKIPPED" and "local" in remote["summary"]


@pytest.mark.skipif(not FOREIGN.is_dir(), reason="HUDI_RS_TABLES names no folder of hudi-rs's zipped test tables")
@pytest.mark.parametrize(
    ("name", "blocks"),
    [("mor_v6_nonpartitioned_rollback", "1"), ("mor_v8_trips_8i3u1d", "1"), ("mor_v9_txns_simple_nometa", "0")],
)
def test_tables_of_hudi_rs(name, blocks, tmp_path):
    zipfile.ZipFile(FOREIGN / f"{name}.zip").extractall(tmp_path)
    (meta,) = tmp_path.glob("*/.hoodie")
    counts = check(meta.parent)["effectiveConfigs"]
    assert (counts["observed.data.blocks"], counts["observed.unreadable.blocks"]) == (blocks, "0")
