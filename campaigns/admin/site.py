from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect

from campaigns import access
from campaigns.models import Campaign, Role


def campaigns_run_by(user: access.Visitor) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk__in=access.seats_of(user).filter(role=Role.GM).values("campaign"))


class GameMasterSite(admin.AdminSite):
    """Open to whoever runs a campaign. Being staff, or the site's owner, gives nothing here."""

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        # Installed libraries register their own pages, for groups and e-mail addresses. Those belong to no campaign.
        if hasattr(admin_class, "campaign_path"):
            super().register(model_or_iterable, admin_class, **options)

    def has_permission(self, request: HttpRequest) -> bool:
        return campaigns_run_by(request.user).exists()

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        def for_game_masters(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                raise Http404
            return view(request, *args, **kwargs)

        return csrf_protect(never_cache(login_required(for_game_masters)))

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """None of the stock routes: the site has its own sign-in, and "view on site" would find any row by its id."""
        pages = (
            path(f"{model._meta.app_label}/{model._meta.model_name}/", include(self.get_model_admin(model).urls))
            for model in filter(self.is_registered, apps.get_models())
        )
        return [path("", self.admin_view(self.index), name="index"), *pages]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        campaigns = campaigns_run_by(request.user).order_by("name")
        return TemplateResponse(request, "admin/index.html", {"campaigns": campaigns})
