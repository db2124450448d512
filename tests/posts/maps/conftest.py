import pytest

from tests.posts.maps.mapping import on_a_map


@pytest.fixture(autouse=True)
def media(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def table():
    return on_a_map()
