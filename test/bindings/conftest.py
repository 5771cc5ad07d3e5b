import pytest
from samples import write_samples
from support import run


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The working directory, with the samples in it."""
    write_samples(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def program():
    def printed(*arguments, **options):
        result = run(*arguments, **options)
        assert result.returncode in (0, 1) and result.stdout, result.stderr
        return result.stdout

    return printed
