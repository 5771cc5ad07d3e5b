"""meson-python, after seeing to jansson and libyaml, so that `pip install` needs only a C compiler.

Where their headers are missing and apt-get is at hand, Debian's packages are unpacked into a temporary folder. That
needs no root and installs nothing. Otherwise meson builds its wraps, or says what is missing.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import mesonpy  # type: ignore[import-not-found, import-untyped, unused-ignore]

PACKAGES = {"jansson.h": ["libjansson-dev", "libjansson4"], "yaml.h": ["libyaml-dev", "libyaml-0-2"]}


def _has_header(compiler: list[str], header: str) -> bool:
    command = [*compiler, *shlex.split(os.environ.get("CFLAGS", "")), "-E", "-x", "c", "-"]
    return subprocess.run(command, input=f"#include <{header}>".encode(), capture_output=True).returncode == 0


def _unpack(packages: list[str], folder: Path) -> None:
    (folder / "lists" / "partial").mkdir(parents=True)
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}/lists"]
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "download", *packages], cwd=folder, check=True)
    for archive in folder.glob("*.deb"):
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
    libraries = {str(library.parent) for library in folder.glob("usr/lib/*/lib*.so")}
    for variable, found in (("CPATH", [f"{folder}/usr/include"]), ("LIBRARY_PATH", libraries)):
        os.environ[variable] = os.pathsep.join(filter(None, [*found, os.environ.get(variable)]))


def _with_dependencies(build: Callable[..., str]) -> Callable[..., str]:
    @wraps(build)
    def hook(*arguments: Any, **options: Any) -> str:
        compiler = shlex.split(os.environ.get("CC", "cc"))
        if not shutil.which(compiler[0]):
            sys.exit(f"hudiplan needs a C compiler, and there is no {compiler[0]}. Install one, or name it in CC.")
        missing = [name for header, names in PACKAGES.items() if not _has_header(compiler, header) for name in names]
        with tempfile.TemporaryDirectory() as folder:
            if missing and shutil.which("apt-get"):
                print(f"hudiplan: unpacking {', '.join(missing)} for this build alone", flush=True)
                try:
                    _unpack(missing, Path(folder))
                except subprocess.CalledProcessError:
                    print("hudiplan: that failed, so meson will try its wraps", flush=True)
            return build(*arguments, **options)

    return hook


build_wheel = _with_dependencies(mesonpy.build_wheel)
build_sdist = _with_dependencies(mesonpy.build_sdist)
build_editable = mesonpy.build_editable
get_requires_for_build_wheel = mesonpy.get_requires_for_build_wheel
get_requires_for_build_sdist = mesonpy.get_requires_for_build_sdist
get_requires_for_build_editable = mesonpy.get_requires_for_build_editable
