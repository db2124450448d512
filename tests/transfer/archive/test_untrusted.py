import io
import json
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.utils import timezone, translation

from campaigns.models import Campaign
from candil.auditing import audit
from characters.models import Character
from core import reads
from posts.models import Post
from tests.accounts.factories import UserFactory
from tests.transfer.archive.saga import changed, content, exported, imported, unzipped, zipped
from transfer.archive import format, leftovers
from transfer.archive.format import ArchiveError
from transfer.archive.importing import import_campaign
from transfer.purging import PurgeLoop

pytestmark = pytest.mark.usefixtures("db", "uploads")
ARCHIVE = Path(__file__).with_name("version-1.zip").read_bytes()
FILES = unzipped(ARCHIVE)
POSTS = "tables/posts/00001.json"
PICTURE = "pictures/pictures-1.webp"


def everything(folder):
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    rows = reads.values("SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in tables))
    return rows, sorted(path for path in folder.rglob("*") if path.is_file())


def first(table, which=lambda row: True, **values):
    return changed(ARCHIVE, table, lambda rows: next(filter(which, rows)).update(values))


def card(change):
    rolled = lambda row: row["text"].startswith("tirada")  # noqa: E731
    return changed(ARCHIVE, "events", lambda rows: change(next(filter(rolled, rows))["card"]))


def manifest(**values):
    return changed(ARCHIVE, "archive.json", lambda found: found.update(values))


def flipped(data):
    at = data.index(POSTS.encode()) + 200
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


def resaved(save):
    return zipped({n: save(json.loads(data)) if n.endswith(".json") else data for n, data in FILES.items()})


def indented(value):
    return json.dumps(value, indent=4, ensure_ascii=False).replace("\n", "\r\n")


REFUSED = {
    "not a zip": (b"Hola", "not a zip"),
    "cut short": (ARCHIVE[: len(ARCHIVE) // 2], "cut short"),
    "another zip": (zipped({"notes.txt": "Hola"}), "not a Candil archive"),
    "two archives": (zipped(FILES | {"old/archive.json": "{}"}), "several archives"),
    "a flipped byte": (flipped(ARCHIVE), f"{POSTS}: the file cannot be unpacked"),
    "a newer format": (manifest(version=format.VERSION + 1), "newer Candil"),
    "a newer table": (changed(ARCHIVE, "archive.json", lambda m: m["tables"].update(ships={})), r"newer.*ships"),
    "a newer column": (first("posts", mood="sad"), r"newer.*posts\.mood"),
    "a newer card": (card(lambda card: card.update(format=99)), "newer Candil"),
    "too many rows": (changed(ARCHIVE, "archive.json", lambda m: m["tables"]["posts"].update(ids=10**9)), "too large"),
    "a swollen part": (zipped(FILES | {POSTS: b" " * 13 * 2**20}), "too large"),
    "a missing part": (zipped({n: data for n, data in FILES.items() if n != POSTS}), "the file is missing"),
    "a missing row": (changed(ARCHIVE, "changes", list.pop), "as many rows"),
    "a missing column": (changed(ARCHIVE, "posts", lambda rows: rows[1].pop("scene_id")), "row 2: scene_id is missing"),
    "broken JSON": (zipped(FILES | {POSTS: FILES[POSTS][:-20]}), r"line \d+ is not valid JSON"),
    "endless JSON": (zipped(FILES | {POSTS: b"[" * 100_000}), "not valid JSON"),
    "made by a player": (manifest(made_by=2), "game masters"),
    "a reference outside": (first("posts", scene_id=99), "row 1: scene_id: it points at something"),
    "a reference to a deleted row": (first("fighters", fight_id=1), "fight_id: it points at something"),
    "a repeated row": (changed(ARCHIVE, "posts", lambda rows: rows[1].update(key=rows[0]["key"])), "repeated"),
    "a text for a number": (first("posts", page="1"), "page: it is not a value"),
    "a key that is a path": (first("scenes", key="../x"), "key: it is not a value"),
    "an impossible score": (first("wod-sheets", strength=30000), "strength"),
    "an impossible date": (first("posts", created_at="0001-01-01T00:00:00+14:00"), "created_at"),
    "an unknown system": (first("campaign", system="os"), "system"),
    "an account": (first("seats", user_id=1), "seats.user_id"),
    "a change to an account": (first("changes", model="accounts.user"), "tables/changes"),
    "a change to a seat": (first("changes", model="seats"), "tables/changes"),
    "a change outside": (first("changes", row=10**6), "it points at something"),
    "a change of owner": (first("changes", field="campaign_id", before=2, after=1), "it points at something"),
    "a change of file": (first("changes", field="portrait", before="../secret-key", after=""), "tables/changes"),
    "a file outside": (first("pictures", file="../../secret-key"), "the file is missing"),
    "a page for a picture": (zipped(FILES | {PICTURE: b"<svg onload='x()'/>"}), "not a picture"),
    "a phrase nobody wrote": (card(lambda card: card["title"].update(code="x")), "not a card"),
    "a phrase with a gap": (card(lambda card: card["title"].update(params={})), "not a card"),
    "markup for a total": (card(lambda card: card["lines"][0].update(pool="<b>")), "not a card"),
    "a roll with no dice": (first("rolls", faces="6"), "tables/rolls"),
    "a card with no result": (first("events", lambda row: row["text"] == "combate fin", card=None), "not a card"),
    "a sheet of another system": (first("campaign", system="hitos"), "damaged"),
    "a page within itself": (first("page-passages", html='<span data-slot="p1"></span>'), "La ciudad.*do not fit"),
    "bottomless HTML": (first("posts", html="<div></x>" * 5000), "html"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_archive_is_refused_with_its_cause_and_leaves_nothing(data, cause, uploads):
    user = UserFactory()
    before = everything(uploads)
    with translation.override("en"), pytest.raises(ArchiveError, match=cause):
        imported(data, user)
    assert everything(uploads) == before


HANDLED = {
    "zipped again on a Mac": zipped(
        {f"Mi campaña/{n}": data for n, data in reversed(FILES.items())}
        | {"Mi campaña/": b"", "Mi campaña/.DS_Store": b"\0", "__MACOSX/Mi campaña/._archive.json": b"\0"}
    ),
    "zipped with backslashes": zipped({"copia\\" + n.replace("/", "\\"): data for n, data in FILES.items()}),
    "with a mark, indented": resaved(lambda value: indented(value).encode("utf-8-sig")),
    "UTF-16": resaved(lambda value: indented(value).encode("utf-16")),
    "UTF-16, big end first": resaved(lambda value: ("\ufeff" + indented(value)).encode("utf-16-be")),
    "ANSI": resaved(lambda value: indented(value).encode("cp1252", errors="backslashreplace")),
    "escaped": resaved(json.dumps),
}


@pytest.mark.parametrize("data", HANDLED.values(), ids=HANDLED)
def test_one_that_people_have_handled_imports_the_same(data):
    assert content(exported(imported(data))) == content(exported(imported(ARCHIVE)))


def test_html_is_cleaned_and_pictures_are_drawn_afresh(uploads):
    html = '<p onclick="x()">Ho\0la<script>x()</script> <a href="javascript:x()">aquí</a></p>'
    data = first("posts", html=html)
    campaign = imported(zipped(unzipped(data) | {PICTURE: FILES[PICTURE] + b"<script>"}))
    stored = Post.objects.filter(scene__campaign=campaign).earliest("pk").html
    assert stored == '<p>Hola <a rel="nofollow noopener noreferrer">aquí</a></p>'
    assert b"<script>" not in campaign.pictures.get().file.read()


def test_a_sheet_that_its_history_does_not_explain_is_imported_with_a_warning():
    results = [import_campaign(UserFactory(), io.BytesIO(data)) for data in (ARCHIVE, first("wod-sheets", wits=5))]
    assert [result.unexplained for result in results] == [0, 1]


def test_what_a_crash_left_is_swept_away_but_not_an_import_under_way(monkeypatch, uploads):
    def power_cut(done, total):
        if done == total:
            raise KeyboardInterrupt

    user = UserFactory()
    imported(ARCHIVE, user)
    before = everything(uploads)
    with monkeypatch.context() as patch:
        patch.setattr(leftovers, "discard", lambda campaign: None)
        with pytest.raises(KeyboardInterrupt):
            import_campaign(user, io.BytesIO(ARCHIVE), power_cut)
    leftovers.sweep()
    assert Campaign.objects.exclude(importing_at=None).update(importing_at=timezone.now() - timedelta(hours=1)) == 1
    PurgeLoop(threading.Event()).round(timezone.now())
    assert everything(uploads) == before


def test_a_killed_import_raises_no_alarm_in_the_ledger_and_hides_none(monkeypatch, uploads):
    def power_cut(done, total):
        if Character.objects.exclude(campaign__importing_at=None).exists():
            raise KeyboardInterrupt

    monkeypatch.setattr(leftovers, "discard", lambda campaign: None)
    with pytest.raises(KeyboardInterrupt):
        import_campaign(UserFactory(), io.BytesIO(ARCHIVE), power_cut)
    assert audit() == ([], 0)
    Campaign.objects.update(importing_at=None)
    assert "not in the ledger" in audit()[0][0]
