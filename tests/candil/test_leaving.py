"""Downloading one's data, and deleting an account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db import models
from django.urls import reverse

from accounts.models import User
from campaigns import actions
from campaigns.models import Member, Role
from candil import leaving
from posts.models import Draft, Picture
from tests.audit import discrepancies
from tests.jobs.worker import downloaded
from tests.posts.composing import Tab
from tests.table import Table

DELETE = "/accounts/delete/"
PASSWORD = "una frase corta"


def signed_in(table, name, **columns):
    user = table.user(name)
    user.set_password(PASSWORD)
    for column, value in columns.items():
        setattr(user, column, value)
    user.save()
    return table.client(name)


def everything():
    return {model._meta.label: list(model._base_manager.values_list()) for model in apps.get_models()}


def add_pictures(table):
    character = table["Ana"]
    character.portrait.save("ana.webp", ContentFile(b"her face"))
    picture = Picture.objects.create(
        campaign=table.campaign, uploader=character.player, file=ContentFile(b"a map", name="map.webp")
    )
    return [character.portrait.name, picture.file.name]


def download(client):
    with ZipFile(BytesIO(downloaded(client, "/accounts/data/").getvalue())) as bundle:
        return {name.rpartition("/")[2]: bundle.read(name).decode() for name in bundle.namelist()}


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_my_data_has_what_is_mine_and_nothing_else(db, system):
    table = Table(system)
    add_pictures(table)
    table.post("Ana", "Mío. [privado=Luis]Y mi secreto.[/privado]")
    table.post("Luis", "zqxsecret de Luis")
    table.campaign.characters.update(gm_notes="zqxsecret del Director", background="Nació en el puerto")
    Tab(table, "Ana").save("A medias")
    Tab(table, "Luis").save("zqxsecret a medias")
    files = download(table.client("Ana"))
    assert json.loads(files["account.json"])["seats"][0]["campaign"] == table.campaign.name
    assert [post["text"] for post in json.loads(files["posts.json"])] == ["Mío. [privado=Luis]Y mi secreto.[/privado]"]
    assert [draft["text"] for draft in json.loads(files["drafts.json"])] == ["A medias"]
    assert [(one["name"], one["background"]) for one in json.loads(files["characters.json"])] == [
        ("Ana", "Nació en el puerto")
    ]
    assert {"wod": "Armamento", "hitos": "Exboxeadora"}[system] in files[f"ana-{table['Ana'].key}.html"]
    assert {"her face", "a map"} <= set(files.values())
    assert "zqxsecret" not in str(files)
    assert table.user("Ana").password not in str(files)


def test_a_campaign_that_i_have_left_gives_nothing_but_my_seat(table):
    client = table.client("Ana")
    table.post("Ana", "Adiós.")
    actions.leave(table.viewer("Ana"))
    (account,) = download(client).values()
    assert [seat["campaign"] for seat in json.loads(account)["seats"]] == [None]


def test_the_story_stays_without_the_name(table):
    client = signed_in(table, "Ana", username="Zenobia", email="zenobia@example.org")
    table.post("Ana", "Aquí estuve. [ataque Matón]")
    Tab(table, "Ana").save("Un borrador de zenobia")
    Tab(table, "Luis").save("Otro")
    assert DELETE in client.get(reverse("accounts:preferences")).text
    assert "no es tu contraseña" in client.post(DELETE, {"password": "otra"}).text
    assert "Zenobia" in table.page("Luis")

    assert "Tu cuenta se ha eliminado" in client.post(DELETE, {"password": PASSWORD}, follow=True).text
    assert "zenobia" not in str(everything()).lower()
    assert "Aquí estuve." in table.page("Luis")
    assert table["Ana"].player is None
    assert Draft.objects.get().text == "Otro"
    assert client.get(table.url("scene")).status_code == 302
    assert not list(discrepancies())


def test_all_that_hangs_from_a_seat_is_either_personal_or_the_tables():
    hanging = {
        relation.related_model._meta.label_lower
        for relation in Member._meta.get_fields(include_hidden=True)
        if getattr(relation, "on_delete", None) is models.CASCADE
    }
    stays = {"campaigns.invitation", "characters.experiencerequest", "posts.picture", "posts.standingorder"}
    # A job names a seat only when a GM asked for it while viewing as that member, and it is the GM's.
    stays |= {"jobs.job"}
    # A chat is the table's, and falls silent without the GM who gave it.
    stays |= {"chats.chat"}
    # Every GM shares a prepared post, whoever saved it last. An import's names are what correcting or undoing it needs.
    stays |= {"desk.preparedpost", "transfer.importedname"}
    assert hanging - stays == leaving.PERSONAL.keys()


def test_the_only_gm_must_hand_the_campaign_over(table):
    client, user = signed_in(table, "GM"), table.user("GM")
    assert reverse("campaigns:delete", args=[table.campaign.key]) in client.post(DELETE, {"password": PASSWORD}).text
    with pytest.raises(actions.TableError):
        leaving.delete_account(user)
    actions.change_role(table.viewer("GM"), table["Luis"].player, Role.GM)
    client.post(DELETE, {"password": PASSWORD})
    assert not User.objects.filter(pk=user.pk).exists()


def test_the_only_owner_must_name_another(table):
    client, owner, heir = signed_in(table, "Ana", is_superuser=True), table.user("Ana"), table.user("Luis")
    assert "Nadie más administra" in client.post(DELETE, {"password": PASSWORD}).text
    naming = reverse("accounts:make_owner", args=[heir.pk])
    assert naming in client.get(reverse("accounts:site")).text
    assert signed_in(table, "GM").post(naming, {"password": PASSWORD}).status_code == 404
    client.post(naming, {"password": "otra"})
    assert User.objects.get(is_superuser=True) == owner
    client.post(naming, {"password": PASSWORD})
    client.post(DELETE, {"password": PASSWORD})
    assert User.objects.get(is_superuser=True) == heir
