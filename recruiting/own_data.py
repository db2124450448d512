"""What a user's data download holds from this app."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from recruiting import access
from recruiting.models import Draft, Message, Picture, Profile


def of(user: User) -> dict[str, Any]:
    own_profile = Profile.objects.filter(user=user).values("about", "pace", "shows_time_zone", "shows_games", "public")
    as_gm = Message.objects.filter(author=user).exclude(application__user=user)
    return {
        "profile": own_profile.first(),
        "applications": [
            {
                "campaign": application.title,
                "state": application.state,
                "character": application.character,
                "messages": [_message(one) for one in application.messages.select_related("author")],
            }
            for application in user.applications.all()
        ],
        "answers_to_applicants": [_message(one) for one in as_gm.select_related("author")],
        "unsent_messages": list(Draft.objects.filter(author=user).exclude(text="").values_list("text", flat=True)),
        "blocked": [person.username for person in access.blocked_by(user)],
        "reports": list(user.reports.order_by("pk").values("created_at", "reason")),
    }


def pictures_of(user: User) -> QuerySet[Picture]:
    return Picture.objects.filter(uploader=user).order_by("pk")


def _message(message: Message) -> dict[str, Any]:
    return {
        "by": message.name,
        "written": message.created_at,
        "text": message.text,
        "state": message.state,
        "rolls": message.rolls,
    }
