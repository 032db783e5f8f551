import os
import signal

import pytest
from hypothesis import settings

from tests.support.chance import fix_chance
from tests.support.memory import memory

__all__ = ["memory"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home_in_english(tmp_path, monkeypatch):
    """No test touches the user's files or depends on their language."""
    monkeypatch.setenv("CARIOCA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BROWSER", "true")  # a program that opens nothing
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.delenv("LC_MESSAGES", raising=False)


@pytest.fixture(autouse=True)
def same_luck_each_run(request, monkeypatch):
    """Setting CARIOCA_LUCK gives every test other deals."""
    fix_chance(monkeypatch, request.node.name + os.environ.get("CARIOCA_LUCK", ""))


def pytest_collection_modifyitems(items):
    """The longest tests first, or the run would end with one worker busy and the rest idle."""
    items.sort(key=lambda item: item.path.parent.name != "end_to_end")
