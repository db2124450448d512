"""Not even the fact that a secret exists reaches those outside it."""

import pytest

from notices.push.keys import private_key
from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch, without_chance


def everything(client, urls):
    answers = {url: fetch(client, url) for url in urls}
    return {url: (status, without_chance(text)) for url, (status, text) in answers.items()}


@pytest.mark.parametrize(
    ("system", "reader"),
    [
        ("wod", "Luis"),
        ("wod", None),
        pytest.param("wod", "spectator", marks=pytest.mark.slow),
        pytest.param("hitos", "Luis", marks=pytest.mark.slow),
    ],
)
def test_pages_counts_and_polls_are_the_same_whether_or_not_a_secret_was_posted(db, system, reader):
    table = plot.open_table(system)
    private_key()  # a real site makes it as it starts
    client = client_of(reader and table.user(reader))
    urls = addresses(table)
    poll = f"{table.url('news')}?after={table.scene.posts.last().key}"
    before = everything(client, urls)
    plot.plant_quiet_secrets(table)
    after = everything(client, urls)
    for url in urls:
        assert after[url] == before[url], url
    assert client.get(poll).status_code == 204


def test_a_secrets_address_answers_as_one_that_never_existed(db):
    table = plot.open_table("wod")
    client, known = client_of(table.user("Luis")), set(addresses(table))
    plot.plant_quiet_secrets(table)
    keys = [
        *table.campaign.scenes.exclude(audience=None).values_list("key", flat=True),
        *table.scene.posts.exclude(reach=None).values_list("key", flat=True),
        *table.campaign.events.exclude(audience=None).values_list("key", flat=True),
        *table.campaign.pages.exclude(audience=None).values_list("key", flat=True),
        *table.campaign.chapters.values_list("key", flat=True),
        *table.campaign.advert.applications.values_list("key", flat=True),
        *table.campaign.characters.filter(name__startswith=plot.MARK).values_list("key", flat=True),
    ]
    tried = 0
    for url in set(addresses(table)) - known:
        if key := next((key for key in keys if key in url), None):
            secret, missing = fetch(client, url), fetch(client, url.replace(key, "a" * 10))
            assert (secret[0], without_chance(secret[1]).replace(key, "a" * 10)) == (
                missing[0],
                without_chance(missing[1]),
            ), url
            tried += 1
    assert tried > len(keys)


def test_a_public_post_reads_the_same_with_a_secret_in_it_or_without(table):
    plain = table.post("GM", "Sonríe. Y se marcha.\n\nFin.")
    secret = table.post(
        "GM",
        "Sonríe. [privado=Ana]Guiña.[/privado] Y se marcha. [tirada 1d6, oculta]\n\n[privado]Ya.[/privado]\n\nFin.",
    )
    first, second = (
        table.page("Luis").split(f'id="p-{post.key}"')[1].split("</header>")[1].split("</article>")[0]
        for post in (plain, secret)
    )
    assert first == second
