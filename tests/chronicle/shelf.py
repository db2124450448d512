"""Short ways for the chronicle's tests to read and to fill a campaign."""

import re

from django.urls import reverse

from campaigns.ids import new_key
from chronicle.pages.actions import PageInput, save_page
from posts.actions.chapters import save_chapter
from posts.actions.scenes import Casting, change_scene
from posts.models import Chapter, Post


def url(table, route, *args):
    return reverse(f"chronicle:{route}", args=[table.campaign.key, *args])


def get(table, name, route, *args, **query):
    return table.client(name).get(url(table, route, *args), query)


def main(response):
    assert response.status_code == 200
    return re.search(r"<main.*</main>", response.text, re.S)[0]


def page(table, title, text, **more):
    return save_page(table.viewer("GM"), new_key(), PageInput(title, text, **more))


def chapter(table, title, scenes, recap=""):
    made = Chapter(campaign=table.campaign)
    save_chapter(table.viewer("GM"), made, title, recap, scenes)
    return made


def bulk(table, texts, scene=None, **fields):
    """Posts by the narrator, put in as an import would."""
    scene = scene or table.scene
    start = (scene.posts.values_list("sequence", flat=True).last() or 0) + 1000
    common = {"scene": scene, "author": table.stage.gm, "voice": "narrator", "page": 1} | fields
    return Post.objects.bulk_create(
        Post(sequence=start + n, plain=text, html=f"<p>{text}</p>", **common) for n, text in enumerate(texts)
    )


def joined_late(table):
    """A private scene of Ana's, which Luis joins between its two posts."""
    cellar = table.stage.scene("Sótano", ["Ana"], private=True)
    before = table.post("Ana", 'Vela temprana [tirada 1d6, "temprana"]', scene=cellar)
    change_scene(table.viewer("GM"), cellar, "Sótano", "", Casting(table.stage.keys(["Ana", "Luis"]), False, True))
    return cellar, before, table.post("Ana", 'Vela tardía [tirada 1d6, "tardía"]', scene=cellar)
