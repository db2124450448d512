"""A sign-in may run out, or change hands, while someone writes. Their text waits for them."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict

from campaigns.access import Viewer
from posts.forms.composer import PostForm
from posts.writing.draft import Writing

HELD = "held_writing"
# How many unsent forms a session holds, one for each open tab. Capped, since anyone can send them.
MOST_HELD = 20


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def is_owner(viewer: Viewer, form: QueryDict) -> bool:
    """A page that was opened by one account must not write as the next one to sign in on that browser."""
    return viewer.member is not None and form.get("owner", viewer.member.key) == viewer.member.key


def ask_to_sign_in(request: HttpRequest, place: str, back_to: str) -> HttpResponse:
    """Send the writer to sign in. The composer's script keeps their text; without JavaScript, the session does."""
    if from_script(request):
        return JsonResponse({}, status=401)
    if request.POST.get("text"):
        held = {**request.session.get(HELD, {}), place: request.POST.urlencode()}
        request.session[HELD] = dict(list(held.items())[-MOST_HELD:])
    return redirect_to_login(back_to)


def take_held_form(request: HttpRequest, viewer: Viewer, place: str) -> QueryDict | None:
    """The form that was sent after the sign-in had expired, if the session holds one."""
    held = dict(request.session.get(HELD, {}))
    if place not in held or not is_owner(viewer, form := QueryDict(held.pop(place), mutable=True)):
        return None
    request.session[HELD] = held
    return form


def take_held(request: HttpRequest, viewer: Viewer, place: str) -> Writing | None:
    form = take_held_form(request, viewer, place)
    return PostForm(form).writing() if form else None
