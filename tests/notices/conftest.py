import pytest
from django.utils import translation

from tests.notices import office


@pytest.fixture
def english():
    with translation.override("en"):
        yield


@pytest.fixture
def mailing(table, settings):
    """The table on a site with mail, everyone at it wanting all of it at once."""
    office.open_mail(settings)
    for name in ("GM", "Ana", "Luis"):
        office.subscribe(table.user(name))
    return table
