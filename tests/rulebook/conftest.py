import pytest

from tests.rulebook.pages import BOOK, Pages


@pytest.fixture
def gm(table):
    """The GM's pages, in a campaign with an entry of each kind."""
    table.stage.write_book(BOOK)
    return Pages(table)
