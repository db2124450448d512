"""Makes a scene long by repeating its posts inside the database, each with its passages, events and cards."""

from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model, QuerySet

from campaigns.ids import KEY_LENGTH
from campaigns.ledger.models import Change, Event, Ledger, Roll
from characters.models import Offer
from posts.models import Card, Passage, Scene
from posts.models.scenes import POSTS_A_PAGE


def repeat(scene: Scene, times: int) -> None:
    """Until it is `times` as long. It must end on a full page, and be the last thing that was written."""
    assert scene.numbered % POSTS_A_PAGE == 0
    events = Event.objects.filter(cards__post__scene=scene)
    originals: list[QuerySet[Any]] = [
        scene.posts.all(),
        events,
        Passage.objects.filter(post__scene=scene),
        *(model._default_manager.filter(event__in=events) for model in (Card, Roll, Change, Offer)),
    ]
    ids = {rows.model: sorted(rows.values_list("pk", flat=True)) for rows in originals if rows.exists()}
    strides = {model: model.objects.aggregate(top=Max("pk"))["top"] - own[0] + 1 for model, own in ids.items()}
    ledger = Ledger.objects.get(campaign=scene.campaign)
    steps = {"sequence": ledger.sequence, "number": scene.numbered, "page": scene.last_page}
    with transaction.atomic(), connection.cursor() as cursor:
        for copy in range(1, times):
            for model, own in ids.items():
                cursor.execute(_copying(model, own, copy, strides, steps))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(ids)):
            cursor.execute(statement)
        ledger.sequence *= times
        ledger.save()
        scene.numbered *= times
        scene.save()


def _copying(model: type[Model], ids: list[int], copy: int, strides: dict[Any, int], steps: dict[str, int]) -> str:
    values = {}
    for field in model._meta.concrete_fields:
        column = connection.ops.quote_name(field.column or "")
        if step := strides.get(model if field.primary_key else field.related_model) or steps.get(field.name):
            values[column] = f"{column} + {step * copy}"
        elif field.name in ("key", "draft_key"):
            # No real key has an underscore.
            values[column] = f"substr({column}, 1, {KEY_LENGTH - 4}) || '_{copy:03x}'"
        else:
            # Nobody is still to answer the requests of the past.
            values[column] = "false" if field.name == "open" else column
    table = model._meta.db_table
    originals = f"{table} WHERE id IN ({', '.join(map(str, ids))})"
    return f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} FROM {originals} ORDER BY id"
