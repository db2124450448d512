"""Fills Spirit with a topic as long as one of Candil's scenes, from the same texts."""

from itertools import cycle, islice
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection
from django.test import Client
from djconfig.models import Config
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.topic.models import Topic


def build(size: int, texts: list[tuple[str, str]]) -> dict[str, Any]:
    call_command("createcachetable")
    Config.objects.create(key="comments_per_page", value="25")
    Config.objects.update_or_create(key="_updated_at", defaults={"value": "now"})
    users = [get_user_model().objects.create_user(f"player{number}") for number in range(6)]
    category = Category.objects.create(title="Partida")
    topic = Topic.objects.create(user=users[0], category=category, title="El embalse", comment_count=size)
    written = islice(zip(cycle(users), cycle(texts)), size)
    comments = (Comment(topic=topic, user=user, comment=text, comment_html=html) for user, (text, html) in written)
    Comment.objects.bulk_create(comments, batch_size=2000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    client = Client()
    client.force_login(users[1])
    return {"url": topic.get_absolute_url(), "cookie": f"sessionid={client.cookies['sessionid'].value}"}
