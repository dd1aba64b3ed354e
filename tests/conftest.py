import pytest
from hypothesis import settings

from notmagic.lessons.catalog import Course
from notmagic.lessons.progress.store import Progress

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTMAGIC_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def course():
    return Course()


@pytest.fixture
def progress():
    with Progress() as opened:
        yield opened
