"""Several machines make one site from PostgreSQL and a bucket."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaigns.ids import new_key
from campaigns.models import Campaign
from campaigns.pictures import redraw
from characters.actions.texts import write_texts
from chronicle.pages.actions import PageInput, save_page
from jobs.models import Job
from posts.models import Picture
from tests.campaigns.test_face import dress, green_picture
from tests.faults.servers import Device, candil, until
from tests.faults.test_backups import another_database
from tests.faults.test_one_site import PASSWORD, with_password
from tests.posts.maps.mapping import as_file, on_a_map
from tests.table import Table
from tests.transfer.archive.saga import exported

pytestmark = [pytest.mark.faults, pytest.mark.postgresql]


def png():
    Image.new("RGB", (9, 9), "red").save(file := BytesIO(), "PNG")
    return file.getvalue()


def post_picture(table, device, node):
    sent = device.upload(node, table.url("upload"), picture=SimpleUploadedFile("mapa.png", png()))
    address = json.loads(sent.body)["address"]
    fields = {"text": f"Mirad. ![mapa]({address})", "voice": table["Ana"].key, "key": new_key()}
    assert device.post(node, table.url("reply"), **fields).status == 302
    return address


def finished():
    until(lambda: not Job.objects.filter(finished_at=None).exists())
    job = Job.objects.latest("pk")
    assert job.state == "done", job.result
    return job


def owner_of(table):
    user = table.user("GM")
    user.is_superuser = True
    with_password(user)
    return Device(user)


def test_pictures_downloads_and_imports_pass_from_machine_to_machine(machines):
    table = Table()
    ana, gm, key = Device(table.user("Ana")), Device(table.user("GM")), table.campaign.key
    one, other, worker = machines.node(), machines.node(), machines.worker()
    address = post_picture(table, ana, one)
    picture = gm.get(other, address).body
    assert picture.startswith(b"RIFF")
    assert Device(Table().user("Luis")).get(other, address).status in (302, 404)

    gm.get(one, reverse("transfer:export", args=[key]))
    archive = gm.get(other, reverse("jobs:file", args=[(export := finished()).key]))
    assert int(archive.headers["Content-Length"]) == export.result["size"]
    assert export.result["file_name"] in archive.headers["Content-Disposition"]
    with ZipFile(BytesIO(archive.body)) as files:
        assert picture in map(files.read, files.namelist())
    gm.post(one, reverse("jobs:discard", args=[export.key]))
    gm.upload(other, reverse("transfer:import"), archive=SimpleUploadedFile("a.zip", archive.body))
    finished()
    copied = Picture.objects.get(campaign=Campaign.objects.latest("pk"))
    assert gm.get(one, copied.get_absolute_url()).body.startswith(b"RIFF")
    until(lambda: machines.stored("jobs") == [])

    # One worker reads the files for the review, and another adds their posts.
    with ZipFile(sheet := BytesIO(), "w") as files:
        files.writestr("a.csv", "fecha,personaje,escena,texto\n2020-05-17 10:00,Ana,Antes,Un plano. ![p](p.png)\n")
        files.writestr("p.png", png())
    gm.upload(one, reverse("transfer:upload_posts", args=[key]), sheet=SimpleUploadedFile("a.zip", sheet.getvalue()))
    review = finished().result["link"]
    worker.terminate()
    worker.wait()
    machines.worker()
    gm.post(one, review, seen=re.search(r'name="seen" value="(\w+)"', gm.get(other, review).text)[1])
    assert finished().kind == "add-posts"
    imported = Picture.objects.get(posts__text__startswith="Un plano.")
    assert ana.get(other, imported.get_absolute_url()).body.startswith(b"RIFF")
    assert list(machines.folder.glob("*/uploads/**/*.webp")) == []


def test_maps_portraits_covers_and_handouts_are_served_from_the_bucket(machines):
    table = on_a_map(picture=as_file(Image.new("RGB", (120, 30), "teal")))
    dress(table, cover=green_picture())
    write_texts(table.viewer("Ana"), table["Ana"], portrait=redraw(green_picture(), square=True))
    save_page(table.viewer("GM"), "theletterp", PageInput("Carta", "", "handout", pdf=ContentFile(b"%PDF-1", "a.pdf")))
    gm, one, other = Device(table.user("GM")), machines.node(), machines.node()
    machines.worker()
    gm.upload(one, reverse("transfer:import"), archive=SimpleUploadedFile("a.zip", exported(table.campaign)))
    finished()

    copy = Campaign.objects.latest("pk")
    scene, ana = [copy.key, copy.scenes.get(title="El puerto").key], copy.characters.get(name="Ana")
    drawn = gm.send(other, "GET", reverse("posts:map", args=scene), headers={"HX-Request": "true"})
    pictures = [
        copy.cover_url,
        reverse("characters:portrait", args=[copy.key, ana.key, Path(ana.portrait.name).stem]),
        reverse("posts:map_source", args=[copy.key, copy.maps.get().key]),
        reverse("posts:map_still", args=scene),
        json.loads(drawn.body)["terrain"]["picture"],
    ]
    for address in pictures:
        assert Image.open(BytesIO(gm.get(other, address).body)).width, address
    assert gm.get(other, reverse("chronicle:pdf", args=[copy.key, "theletterp"])).body == b"%PDF-1"
    gm.get(one, reverse("books:epub", args=[copy.key]))
    with ZipFile(BytesIO(gm.get(other, reverse("jobs:file", args=[finished().key])).body)) as book:
        assert any("cover" in name and not name.endswith("html") for name in book.namelist())
    assert list(machines.folder.glob("*/uploads/**/*.*")) == []


def test_one_daily_backup_holds_the_bucket_and_restores_it(machines, tmp_path):
    table = Table()
    ana, owner, node = Device(table.user("Ana")), owner_of(table), machines.node()
    address = post_picture(table, ana, node)
    picture, uploads = ana.get(node, address).body, machines.stored("uploads")
    with ThreadPoolExecutor(2) as together:
        list(together.map(lambda _: machines.worker(CANDIL_BACKUPS="on"), range(2)))
    until(lambda: machines.stored("backups"))
    backup = owner.post(node, reverse("download_backup"), password=PASSWORD).body
    with ZipFile(BytesIO(backup)) as files:
        assert (files.read(uploads[0]), files.read("secret-key").decode()) == (picture, settings.SECRET_KEY)
    machines.close()
    (daily,) = machines.stored("backups")

    machines.bucket.Object(f"candil/{uploads[0]}").delete()
    machines.bucket.put_object(Key="candil/uploads/later", Body=b"later")
    with another_database() as url:
        assert daily.removeprefix("backups/") in machines.candil("restore", "no.zip", DATABASE_URL=url).stderr
        restored = machines.candil("restore", daily, DATABASE_URL=url)
        assert restored.returncode == 0, restored.stderr
        assert machines.stored("uploads") == uploads
        assert ana.get(machines.node(DATABASE_URL=url), address).body == picture
        machines.close()

        # The same file takes the site back to one machine.
        (tmp_path / "copy.zip").write_bytes(backup)
        assert candil("restore", tmp_path / "copy.zip", data=tmp_path / "alone", DATABASE_URL=url).returncode == 0
        assert (tmp_path / "alone" / uploads[0]).read_bytes() == picture
    assert "in the bucket" in machines.candil("backup").stdout
    assert len(machines.stored("backups")) == 2


def test_a_site_takes_its_pictures_to_its_new_bucket_once(machines):
    table = Table()
    ana, before = Device(table.user("Ana")), machines.node(CANDIL_STORAGE_URL="")
    address = post_picture(table, ana, before)
    machines.close()
    machines.node(before.data)
    assert ana.get(machines.node(), address).body == next(before.data.glob("uploads/*/*")).read_bytes()
    machines.bucket.objects.delete()
    assert ana.get(machines.node(before.data), address).status == 404


def test_nodes_that_start_together_make_the_tables_once(machines):
    with another_database() as url, ThreadPoolExecutor(2) as together:
        machines.disk()
        done = list(together.map(lambda _: machines.candil("prepare", DATABASE_URL=url), range(2)))
    assert [(one.returncode, one.stderr) for one in done] == [(0, ""), (0, "")]


def test_a_wrong_secret_or_bucket_is_found_at_the_start(machines, s3):
    for url in (s3.url(machines.bucket.name, secret="mistyped"), s3.url("No_Such_Bucket")):
        said = machines.candil("prepare", CANDIL_STORAGE_URL=url).stderr
        assert said.startswith("candil: cannot keep files in the bucket")
        assert urlsplit(url.replace("/up", "")).password not in said


def test_play_goes_on_while_the_bucket_is_down(machines, s3):
    table = Table()
    ana, owner, node = Device(table.user("Ana")), owner_of(table), machines.node()
    address = post_picture(table, ana, node)
    s3.stop()
    try:
        fields = {"text": "Sigo. [tirada 3]", "voice": table["Ana"].key, "key": new_key()}
        assert ana.post(node, table.url("reply"), **fields).status == 302
        assert "Sigo." in ana.get(node, table.url("scene")).text
        assert ana.get(node, address).status == 503
        refused = ana.upload(node, table.url("upload"), picture=SimpleUploadedFile("otro.png", png()))
        assert (refused.status, Picture.objects.count()) == (503, 1)
        assert "the bucket failed" in owner.get(node, reverse("accounts:site")).text
    finally:
        s3.start()
    until(lambda: ana.get(node, address).status == 200)
