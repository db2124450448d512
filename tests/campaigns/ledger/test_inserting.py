import pytest
from django.utils import timezone

from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change, Event

TEXTS = ["", "null", "7", '["a"]', "¡Ñu! 🎲 «sí»", "'; -- %s ? \\ \" \n\t\u2028"]
VALUES = [None, True, 0, -(2**60), 0.1, *TEXTS, [], {}, [1, None, "🎲"], {"a": {"ñ": [False]}}]


def stored(rows):
    found = type(rows[0]).objects.in_bulk([row.pk for row in rows])
    return [repr({**vars(found[row.pk]), "id": None, "key": None, "_state": None}) for row in rows]


def test_events_are_stored_as_django_stores_them(table):
    now = timezone.now().replace(microsecond=123_456)

    def events():
        common = {"campaign": table.campaign, "sequence": 2**40, "kind": Event.Kind.TAG, "created_at": now}
        return [Event(**common, text=text, blind=bool(text), card={"label": text} if text else None) for text in TEXTS]

    insert_all(ours := events())
    assert stored(ours) == stored(Event.objects.bulk_create(events()))
    assert Event.objects.filter(created_at=now, card__isnull=True).count() == 2


@pytest.mark.parametrize("copies", [1, 300])
def test_json_keeps_its_type_and_ids_follow_the_rows(table, copies):
    event = table.campaign.events.first()
    rows = [Change(event=event, model="m", row=n, after=value) for n, value in enumerate(VALUES * copies)]
    insert_all(rows)
    found = Change.objects.filter(model="m").order_by("pk").values_list("pk", "after")
    assert repr(list(found)) == repr([(row.pk, row.after) for row in rows])
