"""A real server whose files may not grow, which is how a quota feels."""

import resource

import pytest

from campaigns.ids import new_key
from tests.faults.servers import Device
from tests.table import Table

pytestmark = [pytest.mark.faults, pytest.mark.sqlite]


def test_reading_goes_on_and_writing_says_why_until_there_is_room(serve):
    table, site = Table(), serve()
    table.post("GM", "Llueve sobre el puerto.")
    ana = Device(table.user("Ana"))
    fields = {"text": "Abro el paraguas. [tirada 3]", "voice": table["Ana"].key, "key": new_key()}
    assert ana.is_healthy(site)

    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert "Llueve sobre el puerto." in ana.get(site, table.url("scene")).text
    refused = ana.post(site, table.url("reply"), **fields)
    assert (refused.status, "está lleno" in refused.text, fields["text"] in refused.text) == (507, True, True)
    assert ana.get(site, "/health").text == "disk full\n"
    assert Device().post(site, "/accounts/login/", login="Ana", password="una frase").status == 507

    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert ana.post(site, table.url("reply"), **fields).status == 302
    assert table.scene.posts.count() == 2
