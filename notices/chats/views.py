from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.access import Viewer, can_manage, require_gm
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from core.requests import origin_of
from notices.chats import access, actions
from notices.chats.forms import ChatForm, DiscordIdForm


@sensitive_post_parameters("address")
@campaign_view
@under_lock
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    chat, manages, sent = access.chat(viewer), can_manage(viewer), request.POST
    if chat is None and not manages:
        raise Http404
    if "address" in sent:
        require_gm(viewer)
    form = ChatForm(chat, sent if "address" in sent else None)
    id_form = DiscordIdForm(sent if "number" in sent else None, initial={"number": access.discord_id(viewer)})
    if "test" in sent:
        actions.send_test(viewer)
    elif "remove" in sent:
        actions.remove_chat(viewer)
        messages.success(request, _("Nothing more will be announced in that chat."))
    elif form.is_valid():
        reader = {"language": get_language(), "time_zone": get_current_timezone_name(), "origin": origin_of(request)}
        actions.save_chat(viewer, form.cleaned_data | reader)
        messages.success(request, _("The chat has been saved."))
    elif id_form.is_valid():
        actions.save_discord_id(viewer, id_form.cleaned_data["number"])
        messages.success(request, _("Your preferences have been saved."))
    else:
        context = {"tab": "table", "chat": chat, "form": form if manages else None, "id_form": id_form}
        return render(request, "chats/page.html" + ("#state" if manages and "state" in request.GET else ""), context)
    return redirect("chats:page", viewer.campaign.key)
