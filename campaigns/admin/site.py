from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect

from campaigns import access
from campaigns.models import Campaign, Role
from core.fields import model_name


def campaigns_run_by(user: access.Visitor) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk__in=access.seats_of(user).filter(role=Role.GM).values("campaign"))


class GameMasterSite(admin.AdminSite):
    """Open to whoever runs a campaign. Being staff, or the site's owner, gives nothing here."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.models: list[type[Model]] = []

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        # Installed libraries register their own pages, for groups and e-mail addresses. Those belong to no campaign.
        if hasattr(admin_class, "campaign_path"):
            super().register(model_or_iterable, admin_class, **options)
            self.models += model_or_iterable if isinstance(model_or_iterable, Iterable) else [model_or_iterable]

    def has_permission(self, request: HttpRequest) -> bool:
        return campaigns_run_by(request.user).exists()

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        def for_game_masters(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                raise Http404
            return view(request, *args, **kwargs)

        return csrf_protect(never_cache(login_required(for_game_masters)))

    def get_urls(self) -> list[Any]:
        """None of the stock routes: the site has its own sign-in, and "view on site" would find any row by its id."""
        pages = (
            path(f"{model._meta.app_label}/{model_name(model)}/", include(self.get_model_admin(model).get_urls()))
            for model in self.models
        )
        return [path("", self.admin_view(self.list_campaigns), name="index"), *pages]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {}

    def list_campaigns(self, request: HttpRequest) -> TemplateResponse:
        campaigns = campaigns_run_by(request.user).order_by("name")
        return TemplateResponse(request, "admin/index.html", {"campaigns": campaigns})
