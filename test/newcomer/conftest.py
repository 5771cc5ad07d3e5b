import os
import shutil
import subprocess

import pytest
from support import ROOT


@pytest.fixture
def sh(tmp_path):
    """Runs a command line as a user with an empty home folder, and gives what it prints."""
    (tmp_path / "home").mkdir()

    def run(line, folder=tmp_path, allowed=(0,), **variables):
        environment = os.environ | {"HOME": str(tmp_path / "home"), "CFLAGS": "-O0"} | variables
        result = subprocess.run(
            [shutil.which("bash"), "-ec", line], cwd=folder, env=environment, input="", capture_output=True, text=True
        )
        assert result.returncode in allowed, f"{line}\n{result.stdout}{result.stderr}"
        return result.stdout + result.stderr

    return run


@pytest.fixture
def clone(sh, tmp_path):
    """A repository of the working tree's files, so that changes need no commit to be tested."""
    folder = tmp_path / "clone"
    names = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).exists(), names.splitlines()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    sh("git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm test", folder)
    return folder
