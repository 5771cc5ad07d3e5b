"""Each way of installing gives a package that works outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest
from samples import ORDERS
from support import ROOT

SHOW = """
import sys, hudiplan
print(hudiplan.plan(sys.argv[1]).to_json(), end="")
loaded = {line.split()[-1] for line in open("/proc/self/maps") if "libhudiplan" in line or "libjansson" in line}
print(*loaded, file=sys.stderr)
"""


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def check_installed(venv, elsewhere):
    command = venv / "bin" / "hudiplan"
    assert command.read_bytes().startswith(b"\x7fELF")
    printed = call(command, "plan", ORDERS, "--format", "json", cwd=elsewhere, env={}).stdout
    shown = call(venv / "bin" / "python", "-c", SHOW, ORDERS, cwd=elsewhere, env={"LC_ALL": "C"})
    assert shown.stdout == printed and '"status": "ready"' in printed
    assert {library.startswith(str(venv.resolve())) for library in shown.stderr.split()} == {True}
    assert list(venv.glob("lib/*/site-packages/hudiplan/py.typed"))
    assert not list(venv.rglob("hudiplan.h")) and not list(venv.rglob("hudiplan.pc"))


def test_installed_from_the_checkout(tmp_path):
    """setup.sh ran "pip install ." for these very tests."""
    check_installed(Path(sys.prefix), tmp_path)


def test_installed_from_a_wheel_that_is_built_from_a_git_url(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    quickly = "--config-settings=setup-args=-Doptimization=0"
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, quickly, f"git+{ROOT.as_uri()}")
    venv = tmp_path / "venv"
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    call(sys.executable, "-m", "pip", "--python", venv / "bin" / "python", "install", *tmp_path.glob("*.whl"))
    check_installed(venv, tmp_path)


def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", "no-such-cc")
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode != 0 and "hudiplan needs a C compiler, and there is no no-such-cc" in result.stderr


def test_another_library_can_be_named(tmp_path):
    library = ROOT / "build" / "lib" / "libhudiplan.so"
    shown = call(sys.executable, "-c", SHOW, ORDERS, env={"HUDIPLAN_LIBRARY": str(library)})
    assert str(library.resolve()) in shown.stderr.split()
