"""The installed library, as a program that embeds it finds it."""

import os
import re
import subprocess

import pytest
from support import ROOT


def output(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    destination = tmp_path_factory.mktemp("installed")
    output("meson", "install", "--no-rebuild", "-C", ROOT / "build", "--destdir", destination)
    return destination


def one(installed, name):
    (path,) = installed.rglob(name)
    return path


def test_everything_is_installed(installed):
    for name in [
        "libhudiplan.so.0",
        "libhudiplan.a",
        "hudiplan.h",
        "1.2.1.json",
        "plan.schema.json",
        "workload.schema.json",
    ]:
        assert one(installed, name).is_file()
    assert {page.suffix for page in installed.rglob("man?/hudiplan*")} == {".1", ".3", ".5", ".7"}
    assert output(one(installed, "bin/hudiplan"), "--version").startswith("hudiplan 0.")


def test_the_exports_are_the_headers_functions_and_the_manual_has_them(installed):
    library = one(installed, "libhudiplan.so")
    exported = set(re.findall(r" [TDBR] (\w+)", output("nm", "-D", "--defined-only", library)))
    headers = output("cc", "-E", "-P", f"-I{ROOT / 'include'}", ROOT / "include" / "hudiplan" / "hudiplan.h")
    assert exported == set(re.findall(r"\b(hudiplan_\w+)\(", headers))
    assert exported <= set(re.findall(r"hudiplan_\w+", (ROOT / "man" / "hudiplan.3").read_text()))
    needed = re.findall(r"NEEDED.*\[lib(\w+)", output("readelf", "-d", library))
    assert set(needed) <= {"jansson", "c", "pthread"}


def test_each_header_compiles_alone():
    headers = sorted((ROOT / "include" / "hudiplan").iterdir())
    for compiler in (["cc", "-std=c99", "-xc"], ["c++", "-xc++"]):
        assert (
            output(*compiler, "-pedantic", "-Wall", "-Werror", "-fsyntax-only", f"-I{ROOT / 'include'}", *headers) == ""
        )


def test_the_example_builds_with_pkg_config_and_runs(installed, tmp_path):
    found = {
        **os.environ,
        "PKG_CONFIG_PATH": str(one(installed, "hudiplan.pc").parent),
        "PKG_CONFIG_SYSROOT_DIR": str(installed),
    }
    flags = output("pkg-config", "--cflags", "--libs", "hudiplan", env=found).split()
    output("cc", ROOT / "examples" / "embed.c", "-o", tmp_path / "embed", *flags)
    printed = output(tmp_path / "embed", env={"LD_LIBRARY_PATH": str(one(installed, "libhudiplan.so").parent)})
    assert printed.startswith("-- The plan is ready.") and "INSERT INTO `users`" in printed
