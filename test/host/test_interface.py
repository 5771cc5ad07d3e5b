"""Nothing that is recorded goes or changes, and all that is new gets recorded."""

import subprocess

import pytest
from interface import LISTS, RECORD, dump_abi

RECORD_IT = "record what is new with test/host/interface.py"


def differences(old, new, *flags):
    result = subprocess.run(["abidiff", *flags, old, new], capture_output=True, text=True)
    return result.stdout + result.stderr if result.returncode else None


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    path = tmp_path_factory.mktemp("abi") / "current.abi"
    dump_abi(path)
    return path


def test_the_abi_is_compatible(current):
    assert differences(RECORD / "libhudiplan.abi", current, "--no-added-syms") is None
    assert differences(RECORD / "libhudiplan.abi", current) is None, RECORD_IT


@pytest.mark.parametrize(
    ("old", "new"),
    [("hudiplan_plan_status", "hudiplan_plan_state"), ("long int' size-in-bits='64'", "int' size-in-bits='32'")],
)
def test_a_lost_function_and_a_changed_type_would_be_noticed(old, new, current, tmp_path):
    (tmp_path / "other.abi").write_text(current.read_text().replace(old, new))
    assert "hudiplan_" in differences(tmp_path / "other.abi", current, "--no-added-syms")


@pytest.mark.parametrize("name", LISTS)
def test_fields_and_codes_only_grow(name):
    recorded, current = set((RECORD / name).read_text().splitlines()), LISTS[name]()
    assert not recorded - current, "programs rely on these"
    assert not current - recorded, RECORD_IT
