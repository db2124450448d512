"""A deleted campaign is invisible and inert, comes back as it was, and is erased after 30 days."""

import threading
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaigns import actions, deleting
from campaigns.access import Viewer
from campaigns.models import Campaign, Role
from candil import leaving
from posts.models import Picture
from tests.accounts.factories import PASSWORD
from tests.audit import discrepancies
from tests.candil.test_leaving import add_pictures, everything
from tests.leaks.routes import addresses
from tests.notices.office import count, deliver, mails, open_mail, subscribe, told, work
from tests.posts.composing import Tab
from tests.posts.waiting.test_deadlines import automatic, later, start_fight
from tests.table import Table
from transfer.archive import leftovers
from transfer.purging import PurgeLoop


def delete(table, who="GM", **fields):
    address = reverse("campaigns:delete", args=[table.campaign.key])
    return table.client(who).post(address, {"name": " ensayo ", "password": PASSWORD} | fields)


def restore(table, name):
    return table.client(name).post(reverse("campaigns:restore", args=[table.campaign.key]))


def purge(**later):
    loop = PurgeLoop(threading.Event())
    loop.round(timezone.now() + timedelta(**later))
    return loop.failing


def test_it_takes_a_gm_the_name_and_the_password(table):
    client, key = table.client("GM"), table.campaign.key
    assert reverse("campaigns:delete", args=[key]) in client.get(reverse("campaigns:settings", args=[key])).text
    assert delete(table, "Ana").status_code == 404
    assert "no es su nombre" in delete(table, name="Otra").text
    assert "no es tu contraseña" in delete(table, password="otra").text
    assert Campaign.objects.get().deleted_at is None


def test_no_address_shows_it(table):
    Campaign.objects.update(public=True, name="zqxname")
    table.post("GM", "zqxpost para @Ana")
    add_pictures(table)
    invitation = actions.invite(table.viewer("GM"), Role.PLAYER)
    work()
    every = [*addresses(table, every_key=False), invitation.get_absolute_url()]
    every.remove(reverse("accounts:history"))
    clients = {name: table.client(name) for name in ("GM", "anonymous")}
    assert table.client("Ana").get(f"{reverse('chronicle:search_everywhere')}?q=zqxpost").text.count("zqxname")
    deleting.delete_campaign(table.viewer("GM"))
    assert Picture.objects.exists()
    for name, client in clients.items():
        for address in every:
            response = client.get(address, {"q": "zqxpost"})
            if table.campaign.key in address:
                assert response.status_code in (302, 404, 405), address
                assert response.status_code != 302 or "/login/" in response.url, address
            if (name, address) != ("GM", "/"):
                assert b"zqxname" not in response.getvalue(), address


def test_the_table_is_told_and_any_gm_restores_it(table, settings):
    open_mail(settings)
    ana = table.user("Ana")
    subscribe(ana)
    actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    table.post("GM", "Llueve, @Ana.")
    work()
    link = actions.invite(table.viewer("GM"), Role.PLAYER).get_absolute_url()
    assert delete(table, "Luis").status_code == 302
    deliver(hours=1)
    said = f"{table.user('Luis')} ha eliminado la partida «Ensayo»"
    assert [mail.subject for mail in mails(ana)] == [f"[Candil] {said}"]
    assert (told(ana), count(ana)) == ([], 1)
    assert said in table.client("Ana").get(reverse("notices:list")).text
    assert count(ana) == 0
    assert table.client("outsider").post(link).status_code == 404

    button = reverse("campaigns:restore", args=[table.campaign.key])
    assert [button in table.client(name).get("/").text for name in ("GM", "Luis", "Ana")] == [True, True, False]
    assert [restore(table, name).status_code for name in ("Ana", "outsider", "GM", "Luis")] == [404, 404, 302, 302]
    assert "Llueve" in table.page("Ana")
    assert table.client("Ana").get(reverse("notices:list")).text.count("ha recuperado la partida") == 1
    assert table.client("outsider").post(link).status_code == 302


def test_a_gm_who_is_put_out_of_the_way_is_told(table):
    actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    gm, client = table.viewer("GM").member, table.client("GM")
    actions.remove(Viewer.of(table["Luis"].player), gm)
    assert f"ha quitado a {gm.name} el papel de Director" in client.get(reverse("notices:list")).text


@pytest.mark.parametrize(("days_before", "status"), [(29, 302), (31, 404)])
def test_a_gm_who_was_removed_shortly_before_restores_it(table, days_before, status):
    actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    gm, client = table.viewer("GM").member, table.client("GM")
    actions.remove(Viewer.of(table["Luis"].player), gm)
    table.campaign.members.update(replaced_at=F("replaced_at") - timedelta(days=days_before))
    deleting.delete_campaign(Viewer.of(table["Luis"].player))
    button = reverse("campaigns:restore", args=[table.campaign.key])
    assert (button in client.get("/").text) == (status == 302)
    assert ("ha eliminado la partida" in client.get(reverse("notices:list")).text) == (status == 302)
    assert client.post(button).status_code == status
    assert (Campaign.objects.get().deleted_at is None) == (status == 302)
    assert client.get(table.campaign.get_absolute_url()).status_code == 404


def test_no_deadline_runs_and_the_time_is_given_back(table):
    start_fight(table)
    deleting.delete_campaign(table.viewer("GM"))
    assert later(500) == []
    now = timezone.now()
    Campaign.objects.update(deleted_at=now - timedelta(hours=30))
    table.scene.awaited.update(deadline=now - timedelta(hours=2), wake_at=now - timedelta(hours=14))
    restore(table, "GM")
    assert [later(hours) for hours in (15, 17)] == [[], ["Ana", "GM", "Luis"]]
    assert automatic(table) == []


def test_an_account_that_goes_meanwhile_leaves_its_seat(table):
    deleting.delete_campaign(table.viewer("GM"))
    leaving.delete_account(table.user("Ana"))
    restore(table, "GM")
    assert table["Ana"].player is None
    assert not list(discrepancies())


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_after_30_days_it_leaves_no_row_and_no_file(db, system, django_capture_on_commit_callbacks):
    def game_rows():
        return {label: rows for label, rows in everything().items() if not label.startswith(("accounts", "sessions"))}

    other = Table(system)
    other.post("Ana", "Seguimos. [tirada 2d6]")
    kept, before = add_pictures(other), game_rows()
    table = Table(system)
    files = add_pictures(table)
    actions.invite(table.viewer("GM"), Role.PLAYER)
    table.post("GM", "[combate todos, Matón] [privado=Ana]Cuidado. [tirada 2d6][/privado]")
    table.post("Ana", "[ataque Matón]")
    Tab(table, "Luis").save("A medias")
    delete(table)
    whole = game_rows()
    purge(days=29)
    leftovers.sweep()
    assert game_rows() == whole

    Campaign.objects.filter(pk=table.campaign.pk).update(deleted_at=timezone.now() - timedelta(days=30))
    assert restore(table, "GM").status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        assert not purge()
    assert game_rows() == before
    assert [default_storage.exists(name) for name in files + kept] == [False, False, True, True]
    assert not list(discrepancies())


def test_an_erasing_that_a_crash_cut_short_is_finished_later(table, monkeypatch):
    deleting.delete_campaign(table.viewer("GM"))
    with monkeypatch.context() as crash:
        crash.setattr(leftovers, "discard", lambda campaign: None)
        purge(days=30)
    purge(days=30, minutes=10)
    assert Campaign.objects.exists()
    purge(days=30, hours=1)
    assert not Campaign.objects.exists()
