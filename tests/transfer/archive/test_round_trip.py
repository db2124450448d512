import io
import os
import re
import subprocess
import threading
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns import access, actions
from campaigns.access import Viewer
from campaigns.ledger.voiding import dependents
from campaigns.models import Campaign
from candil.demo import samples
from posts.actions.publish import publish
from posts.actions.void import void_event
from posts.models import Draft, Fight
from posts.unread.queries import unread_scenes
from posts.writing.draft import Writing
from tests.accounts.factories import UserFactory
from tests.audit import discrepancies
from tests.jobs.worker import awaited, downloaded
from tests.site import CANDIL
from tests.table import AnyDice
from tests.transfer.archive.saga import content, exported, gm_of, imported, saga, unzipped
from transfer.archive import format
from transfer.archive.exporting import export_campaign
from transfer.archive.importing import import_campaign

pytestmark = pytest.mark.usefixtures("db", "uploads")


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def claim(campaign, character):
    user = UserFactory()
    actions.join(user, actions.invite_back(gm_of(campaign), campaign.characters.get(name=character).player.key))
    return signed_in(user)


def harbour(campaign):
    return campaign.scenes.get(title="El puerto")


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_export_import_and_export_again_give_the_same_content(system, monkeypatch):
    # Parts so small that a void is never in the same one as its event.
    monkeypatch.setattr(format, "PART_ROWS", 3)
    first = exported(saga(system).campaign)
    assert content(exported(imported(first))) == content(first)
    assert list(discrepancies()) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", samples.NAMES)
def test_the_sample_campaigns_come_through_whole(name):
    first = exported(samples.play_sample(name, UserFactory(), UserFactory()).campaign)
    assert content(exported(imported(first))) == content(first)


@pytest.mark.slow
def test_it_goes_to_a_site_on_sqlite_and_comes_back_the_same(tmp_path):
    """By the command line. Run on PostgreSQL, this crosses between the two databases in both directions."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("CANDIL_", "DJANGO_", "DATABASE_"))}
    env = inherited | {"CANDIL_DATA": str(tmp_path / "site")}

    def run(*command):
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    first = exported(saga().campaign)
    (tmp_path / "first.zip").write_bytes(first)
    new_site = (
        "from candil.cli import startup; startup.set_up(); startup.call_command('migrate', verbosity=0);"
        "from accounts.models import User; User.objects.create_user('Marta', is_superuser=True)"
    )
    run(CANDIL[0], "-c", new_site)
    assert "with Marta as its game master" in run(*CANDIL, "import", "first.zip")
    run(*CANDIL, "export", "ensayo")
    second = (tmp_path / "ensayo.candil.zip").read_bytes()
    assert content(second) == content(first)
    assert content(exported(imported(second))) == content(first)


def test_play_goes_on_and_the_past_can_still_be_voided():
    table = saga()
    campaign = imported(exported(table.campaign))
    gm, scene = gm_of(campaign), harbour(campaign)
    assert unread_scenes([gm]) == []
    post = publish(gm, scene, Writing("[turno]", "narrator", confirmed=True), dice=AnyDice())
    assert (scene.posts.last(), Fight.objects.get(scene=scene).round) == (post, 2)
    # Undoing the end of the first fight brings back rows that the archive did not hold.
    for event in reversed(
        campaign.events.filter(kind="tag", sequence__gte=campaign.events.get(text="combate fin").sequence).order_by(
            "pk"
        )
    ):
        event.refresh_from_db()
        void_event(gm, event, "Atrás", with_later=[later.key for later in dependents(event)])
    fight = Fight.objects.get(scene=scene)
    assert (fight.round, fight.fighters.filter(character__campaign=campaign).count()) == (1, 3)
    assert Fight.objects.get(scene=table.scene).fighters.count() == 3
    assert list(discrepancies()) == []


def test_each_player_gets_their_own_secrets_back_and_no_others():
    table = saga()
    campaign = imported(exported(table.campaign))
    address = harbour(campaign).get_absolute_url()
    assert str(table.user("Luis")) in signed_in(gm_of(campaign).user).get(address).text
    ana, luis = claim(campaign, "Ana"), claim(campaign, "Luis")
    hers, his = ana.get(address).text, luis.get(address).text
    assert ("Ves una llave" in hers, "Escondite" in hers) == (True, False)
    assert ("Ves una llave" in his, "Escondite" in his) == (False, True)
    cellar = campaign.scenes.get(title="El sótano").get_absolute_url()
    assert (ana.get(cellar).status_code, luis.get(cellar).status_code) == (200, 404)
    picture = re.search(r'<img src="([^"]+)" alt="El mapa"', his)[1]
    assert campaign.key in picture
    assert luis.get(picture).getvalue().startswith(b"RIFF")
    assert "Importada" in his
    assert "Importada" not in table.page("Luis")


def test_a_seats_link_is_made_by_the_gm_and_works_once():
    table = saga()
    campaign = imported(exported(table.campaign))
    gm, seat = signed_in(gm_of(campaign).user), campaign.characters.get(name="Ana").player
    make = reverse("campaigns:invite_back", args=[campaign.key, seat.key])
    assert make in gm.get(reverse("campaigns:table", args=[campaign.key])).text
    assert claim(campaign, "Luis").post(make).status_code == 404
    gm.post(make)
    gm.post(make)
    link = campaign.invitations.get(seat=seat).get_absolute_url()
    # The GM's own click, to try the link, must not spend it.
    gm.post(link)
    first = UserFactory()
    assert signed_in(first).post(link).status_code == 302
    assert signed_in(UserFactory()).post(link).status_code == 404
    assert access.seat_at(campaign, first) == seat
    assert gm.post(make).status_code == 404


def test_someone_who_came_by_an_ordinary_link_can_leave_and_take_their_seat():
    campaign, user = imported(exported(saga().campaign)), UserFactory()
    actions.leave(Viewer.of(actions.join(user, actions.invite(gm_of(campaign), "player"))))
    seat = campaign.characters.get(name="Ana").player
    assert actions.join(user, actions.invite_back(gm_of(campaign), seat.key)) == seat


def test_a_seat_that_is_given_up_leaves_its_characters_with_the_gm_and_its_link_dead():
    campaign = imported(exported(saga().campaign))
    gm, seat = gm_of(campaign), campaign.characters.get(name="Ana").player
    link = actions.invite_back(gm, seat.key).get_absolute_url()
    signed_in(gm.user).post(reverse("campaigns:give_up_seat", args=[campaign.key, seat.key]))
    assert campaign.characters.get(name="Ana").player is None
    assert signed_in(UserFactory()).post(link).status_code == 404
    assert harbour(campaign).posts.filter(character__name="Ana").first().author.name == seat.kept_for


def test_it_holds_nothing_of_accounts_links_or_drafts():
    table = saga()
    user = table.user("Ana")
    user.email = "ana@example.org"
    user.set_password("a long one")
    user.save()
    Draft.objects.create(scene=table.scene, author=table.viewer("Ana").member, text="A medio escribir")
    token = actions.invite(table.viewer("GM"), "player").token
    everything = b"".join(unzipped(exported(table.campaign)).values())
    for secret in (user.email, user.password, "A medio escribir", token, table.viewer("Ana").member.key):
        assert secret.encode() not in everything


def test_only_the_gm_downloads_it_and_any_account_imports_it():
    table = saga()
    address = reverse("transfer:export", args=[table.campaign.key])
    assert [table.client(name).get(address).status_code for name in ("Ana", "spectator", "outsider")] == [404] * 3
    upload = SimpleUploadedFile("a.zip", downloaded(table.client("GM"), address).getvalue())
    client = table.client("outsider")
    done = awaited(client, client.post(reverse("transfer:import"), {"archive": upload}))
    assert "Se ha importado" in done.text
    page = client.get(done.context["job"].result["link"])
    assert "Plazas a la espera de sus jugadores" in page.text
    assert gm_of(Campaign.objects.latest("pk")).user == table.user("outsider")


def test_an_archive_of_the_first_version_still_opens():
    """That file is never made again: it stands for those that people have kept."""
    campaign = imported(Path(__file__).with_name("version-1.zip").read_bytes())
    page = claim(campaign, "Ana").get(harbour(campaign).get_absolute_url()).text
    assert all(words in page for words in ("Ves una llave", "Era para otro", "Ana ataca a Matón"))
    assert "Escondite" not in page
    assert Fight.objects.get(scene=harbour(campaign)).fighters.count() == 3
    assert list(discrepancies()) == []


def elsewhere(work):
    """Run on another connection, and wait for it. It would fail if this one held a lock."""
    failures = []

    def run():
        try:
            work()
        except Exception as error:
            failures.append(error)
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    assert failures == []


@pytest.mark.django_db(transaction=True)
def test_others_post_meanwhile_and_see_nothing_until_the_end():
    table = saga()
    table.campaign.public = True
    table.campaign.save()
    before, file, user, steps = exported(table.campaign), io.BytesIO(), UserFactory(), []

    def meanwhile(done, total):
        steps.append(done)
        if len(steps) % 5 == 0:
            elsewhere(lambda: table.post("Luis", "Sigo aquí. [tirada 1d6]"))
        assert not access.seats_of(user).exists()
        assert list(access.public_campaigns(user)) == [table.campaign]

    export_campaign(table.viewer("GM"), file, meanwhile)
    assert content(file.getvalue()) == content(before)
    posts = table.scene.posts.count()
    assert import_campaign(user, file, meanwhile).campaign.public
    assert table.scene.posts.count() > posts
