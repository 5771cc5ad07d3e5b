"""Each way to get from the source to a program that plans."""

import re
import shutil
import tarfile
from pathlib import Path

import pytest
from support import ROOT

PLAN = "plan examples/workloads/orders.yaml"


@pytest.fixture
def bare_path(tmp_path):
    """A machine with a shell, and no compiler, meson or Java."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ["bash", "env", "dirname", "grep"]:
        (folder / name).symlink_to(shutil.which(name))
    return folder


@pytest.mark.parametrize("command", [f"./run {PLAN}", "test/run"])
def test_an_unknown_system_is_told_the_packages(command, bare_path, sh):
    printed = sh(command, ROOT, allowed=[2], PATH=str(bare_path))
    assert "please install" in printed and {"meson", "libjansson-dev"} <= set(printed.split())


def test_debian_is_told_first_what_is_installed(bare_path, sh):
    for name, body in {"apt-get": 'echo "asked: $*"; exit 1', "sudo": 'exec "$@"'}.items():
        (bare_path / name).write_text(f"#!/usr/bin/env bash\n{body}\n")
        (bare_path / name).chmod(0o755)
    printed = sh(f"./run {PLAN} 2>&1", ROOT, allowed=[2], PATH=str(bare_path))
    assert re.match(r"hudiplan: installing with apt-get: .*meson.*\n(?s:.*)asked: install .*libjansson-dev", printed)


def test_a_dist_archive_installs_under_another_prefix(clone, sh, tmp_path):
    sh("meson setup build && meson dist -C build --no-tests", clone)
    sh("tar xf clone/build/meson-dist/*.tar.xz && rm -rf clone")
    (source,) = tmp_path.glob("libhudiplan-*")
    sh("meson setup build -Dtests=disabled --prefix ~/opt && meson install -C build && rm -r build", source)
    assert sh(f"~/opt/bin/hudiplan {PLAN}", source).startswith("READY")
    assert (tmp_path / "home/opt/share/bash-completion/completions/hudiplan").is_file()


def fetch_debian_sources(sh, folder, *packages):
    (folder / "lists" / "partial").mkdir(parents=True)
    targets = sh("apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Component: main'")
    mirrors = {line for line in targets.splitlines() if re.fullmatch(r"\S+/debian/ [a-z]+", line)}
    (folder / "sources.list").write_text("".join(f"deb-src {mirror} main\n" for mirror in mirrors))
    places = {"State::Lists": "lists", "Cache": "lists", "Etc::SourceList": "sources.list", "Etc::SourceParts": "none"}
    apt = "apt-get -qq " + " ".join(f"-o Dir::{name}={folder / place}" for name, place in places.items())
    sh(f"{apt} update && {apt} source --download-only {' '.join(packages)}", folder)


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="the wraps' sources are taken from Debian")
def test_the_subprojects_build(clone, sh, tmp_path):
    """Debian has the same releases as the wraps name, so no other host is needed."""
    fetch_debian_sources(sh, tmp_path / "debian", "jansson", "libyaml")
    for path in (tmp_path / "debian").glob("*.orig.tar.*[z2]"):
        with tarfile.open(path) as archive:
            archive.extractall(tmp_path / path.name, filter="data")
        (unpacked,) = (tmp_path / path.name).iterdir()
        unpacked.rename(clone / "subprojects" / path.name.split(".orig")[0].replace("_", "-"))
    sh("meson subprojects packagefiles --apply jansson libyaml", clone)
    sh("meson setup build -Dtests=disabled --wrap-mode=forcefallback && ninja -C build", clone)
    assert sh(f"build/hudiplan {PLAN}", clone).startswith("READY")
    assert not re.search("libjansson|libyaml", sh("ldd build/hudiplan build/lib/libhudiplan.so", clone))
    assert "json_loadb" not in sh("nm -D build/lib/libhudiplan.so", clone)
