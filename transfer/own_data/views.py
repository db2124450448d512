from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from jobs.views import start_and_show


@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return start_and_show(request, "export-own-data")
