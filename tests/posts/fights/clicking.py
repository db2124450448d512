"""The tracker, as the tests read and press it."""

from campaigns.ids import new_key
from posts.fights.tracker import tracker
from posts.models import Fight
from posts.wording import as_text
from tests.leaks.routes import without_chance

HTMX = {"HX-Request": "true"}


def seen_by(table, name):
    table.scene.refresh_from_db()
    return tracker(table.viewer(name), table.scene)


def fragment(table, name):
    return table.client(name).get(table.url("tracker"), headers=HTMX).text


def all_that_is_shown(table, name):
    table.page(name)  # so that nothing is unread
    return without_chance(table.page(name) + fragment(table, name))


def press(table, do, by="GM", **fields):
    """Gives the refusal's text, if there is one."""
    fight = Fight.objects.filter(scene=table.scene).first()
    form = {"do": do, "key": new_key(), "round": fight.round if fight else 0} | fields
    response = table.client(by).post(table.url("tracker"), form, headers=HTMX)
    assert response.status_code == 200
    return as_text(response.context["problem"])


def turns(table, name="GM"):
    return [(entry.name, entry.turn) for entry in seen_by(table, name).fighters]


def awaited(table, name="GM"):
    return [(wait.name or "GM", wait.reason) for wait in seen_by(table, name).waiting]
