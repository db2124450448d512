"""Uploads that wait for their turn cannot take the server's threads."""

from campaigns import picture_queue
from campaigns.picture_queue import turn
from tests.posts.test_pictures import upload


def refusal(response):
    assert (response.status_code, response.json()["busy"]) == (429, True)
    return response.json()["error"]


def test_one_person_has_one_picture_in_line(table):
    with turn(table.user("Ana").pk):
        assert "Otra imagen tuya" in refusal(upload(table, "Ana"))
    assert upload(table, "Ana").status_code == 200


def test_a_wait_ends_and_frees_its_place(table, monkeypatch):
    monkeypatch.setattr(picture_queue, "MAX_WAIT_SECONDS", 0.1)
    monkeypatch.setattr(picture_queue, "QUEUE_LENGTH", 1)
    with turn(None):
        assert "ocupado con otras imágenes" in refusal(upload(table, "Ana"))
    assert upload(table, "Ana").status_code == 200


def test_nobody_waits_when_the_line_is_full(table, monkeypatch):
    monkeypatch.setattr(picture_queue, "QUEUE_LENGTH", 0)
    assert "ocupado con otras imágenes" in refusal(upload(table, "Ana"))
