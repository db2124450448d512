from unittest.mock import Mock

from django.db import connection

from candil import writer_queue
from tests.posts.composing import Tab
from tests.table import Table


def test_a_request_that_writes_waits_its_turn_on_sqlite_only(transactional_db, monkeypatch):
    table, turn = Table("wod"), Mock()
    tab = Tab(table, "Ana")
    monkeypatch.setattr(writer_queue, "_next_in_line", turn)
    tab.press("Hola")
    assert table.scene.posts.count() == 1
    assert turn.acquire.called == (connection.vendor == "sqlite")
    assert turn.release.call_count == turn.acquire.call_count
