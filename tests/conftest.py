import os

# Tests run side by side, and two libraries that each spin on every core slow one another badly.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import huggingface_hub.constants  # noqa: F401  (read before any test changes the environment)
import pytest
from hypothesis import settings

from notmagic.lessons.levels.catalog import Course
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


@pytest.fixture(autouse=True)
def no_real_gpt(request, tmp_path, monkeypatch):
    """Unmarked tests see a computer with no model on it, and cannot fetch one."""
    if not request.node.get_closest_marker("gpt"):
        monkeypatch.delenv("NOTMAGIC_GPT2", raising=False)
        for name, value in (("HF_HUB_CACHE", str(tmp_path / "hub")), ("HF_HUB_OFFLINE", "1")):
            monkeypatch.setenv(name, value)
            monkeypatch.setattr(f"huggingface_hub.constants.{name}", value)
