"""A job's file is its owner's alone, and only while she may still read all of it."""

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns import actions
from campaigns.deleting import delete_campaign
from campaigns.models import Role
from characters.actions.manage import hand_over
from jobs import queue, running
from jobs.models import Job
from jobs.tasks import task_of
from posts.actions.scenes import Casting, change_scene
from tests.jobs.worker import job_key, run_jobs
from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch, without_chance


def asked(table, client, route="books:markdown"):
    """The address that its file will have."""
    started = client.get(reverse(route, args=[] if route == "transfer:own_data" else [table.campaign.key]))
    return reverse("jobs:file", args=[job_key(started)])


def made(table, client, route="books:markdown"):
    address = asked(table, client, route)
    run_jobs()
    return address


def gets(client, address):
    status, text = fetch(client, address)
    return status == 200 and "attachment" in text


def view_as(table, client, name=None):
    member = table.viewer(name).member.key if name else ""
    client.post(reverse("campaigns:view_as", args=[table.campaign.key]), {"member": member})


def test_anothers_job_answers_as_one_that_never_existed(db):
    table = plot.open_table("wod")
    plot.plant_quiet_secrets(table)
    file = made(table, table.client("Ana"))
    assert "zqxpassage" in fetch(table.client("Ana"), file)[1]
    key = Job.objects.get().key
    urls = [url for url in addresses(table) if key in url]
    assert file in urls
    for user in (table.user("Luis"), table.user("GM"), table.user("outsider"), None):
        client = client_of(user)
        for url, method in [(url, method) for url in urls for method in ("get", "post")]:
            theirs, missing = (fetch(client, one, method=method) for one in (url, url.replace(key, "a" * 10)))
            assert without_chance(str(theirs)).replace(key, "a" * 10) == without_chance(str(missing)), url
        assert key not in fetch(client, reverse("jobs:list"))[1] + fetch(client, reverse("notices:list"))[1]
    table.client("GM").post(reverse("jobs:discard", args=[key]))
    assert gets(table.client("Ana"), file)


LOSSES = {
    "removed from the table": lambda table, gm: actions.remove(gm, table.viewer("Ana").member),
    "her character handed over": lambda table, gm: hand_over(
        gm, table["Ana"], npc=False, player=table.viewer("Luis").member
    ),
    "taken out of a private scene": lambda table, gm: change_scene(
        gm, table.campaign.scenes.get(title="Sótano"), "Sótano", "", Casting(table.stage.keys(["Luis"]), False, True)
    ),
    "secrets closed again": lambda table, gm: actions.set_secrets_open(gm, False),
    "the campaign deleted": lambda table, gm: delete_campaign(gm),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_file_is_refused_once_she_may_read_less(table, loss):
    table.stage.scene("Sótano", ["Ana"], private=True)
    actions.set_secrets_open(table.viewer("GM"), loss == "secrets closed again")
    ana = table.client("Ana")
    files = [made(table, ana, route) for route in ("books:markdown", "transfer:own_data")]
    table.stage.scene("Otra escena", ["Ana"])
    assert [gets(ana, file) for file in files] == [True, True]
    LOSSES[loss](table, table.viewer("GM"))
    assert [gets(ana, file) for file in files] == [False, False]


def test_a_removed_player_is_not_shown_what_the_campaign_is_called_today(table):
    ana = table.client("Ana")
    made(table, ana)
    actions.remove(table.viewer("GM"), table.viewer("Ana").member)
    table.campaign.name = "zqxrenamed"
    table.campaign.save()
    for address in (reverse("notices:list"), reverse("jobs:list"), Job.objects.get().get_absolute_url()):
        assert "zqxrenamed" not in fetch(ana, address)[1]


def test_a_former_gm_gets_nothing_that_she_asked_for_as_gm(table):
    actions.change_role(table.viewer("GM"), table.viewer("Ana").member, Role.GM)
    ana = table.client("Ana")
    files = [made(table, ana)]
    view_as(table, ana, "Luis")
    files += [made(table, ana), asked(table, ana, "books:html")]
    view_as(table, ana)
    files.append(asked(table, ana, "transfer:export"))
    actions.change_role(table.viewer("GM"), table.viewer("Ana").member, Role.PLAYER)
    run_jobs()
    assert [gets(ana, file) for file in files] == [False] * 4
    assert [job.output_path.exists() for job in Job.objects.order_by("pk")] == [True, True, False, False]


def test_a_running_job_stops_when_its_owner_is_removed(table):
    table.post("Ana", "Hola.")
    asked(table, table.client("Ana"))
    task, going_on = task_of(queue.claim(timezone.now())), []

    def meanwhile(done, total):
        going_on.append(running.report(task))
        actions.remove(table.viewer("GM"), table.viewer("Ana").member)
        going_on.append(running.report(task))

    task.progress = meanwhile
    running.run(task)
    assert going_on == [True, False]


def test_under_view_as_the_gm_gets_that_readers_book_and_not_her_own(table):
    table.post("GM", "Llueve. [privado=Ana]zqxhers[/privado] [privado]zqxgms[/privado]")
    gm = table.client("GM")
    own = made(table, gm)
    view_as(table, gm, "Ana")
    anas = made(table, gm)
    assert [word in fetch(gm, anas)[1] for word in ("zqxhers", "zqxgms")] == [True, False]
    assert "Vuelve a ser el Director" in gm.get(own, follow=True).text
    assert not gets(table.client("Ana"), anas)
    view_as(table, gm, "Luis")
    assert [gets(gm, file) for file in (own, anas)] == [False, False]
    view_as(table, gm)
    assert [gets(gm, file) for file in (own, anas)] == [True, True]
