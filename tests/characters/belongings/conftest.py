import pytest

from tests.characters.belongings.playing import table_with


@pytest.fixture
def game(db):
    return table_with()
