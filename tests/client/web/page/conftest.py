from contextlib import closing

import pytest

from tests.support.phones import chromium
from tests.support.staged_page import StagedPage

__all__ = ["chromium"]


@pytest.fixture(scope="module")
def one_tab(chromium):
    with closing(StagedPage(chromium)) as tab:
        yield tab


@pytest.fixture
def staged(one_tab):
    one_tab.errors.clear()
    yield one_tab.open()
    one_tab.set_text_size(100)
    one_tab.force_dark(False)
    assert one_tab.errors == []
