"""Who may see adverts, applications, profiles and reports. Whatever is forbidden looks the same as missing."""

from typing import cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts import access as account_access
from accounts.models import Site, User
from campaigns import access as campaign_access
from campaigns.access import Viewer, Visitor
from campaigns.models import Campaign, Member, Role
from characters.models import Character, Status
from posts.writing.draft import Writing
from recruiting import limits
from recruiting.models import (
    PENDING,
    Advert,
    Application,
    Block,
    Draft,
    Message,
    Picture,
    Profile,
    Report,
    State,
    today,
)


def _gms() -> QuerySet[Member]:
    return Member.objects.gms().filter(user__is_active=True)


def gms_of(campaign: Campaign) -> QuerySet[Member]:
    return _gms().filter(campaign=campaign).select_related("user").order_by("pk")


def as_gm(user: Visitor, campaign: Campaign) -> Viewer | None:
    seat = campaign_access.seat_at(campaign, user)
    return Viewer(campaign, seat, user) if seat and seat.role == Role.GM else None


# Blocks


def blocked_by(user: Visitor) -> QuerySet[User]:
    return User.objects.filter(pk__in=Block.objects.filter(by=user.pk or 0).values("blocked")).order_by("username_key")


def is_blocked_from(user: Visitor, campaign: Campaign) -> bool:
    """Whether this user and any of the campaign's GMs have a block between them, either way."""
    gms = gms_of(campaign).values("user")
    either_way = Q(by=user.pk, blocked__in=gms) | Q(blocked=user.pk, by__in=gms)
    return user.is_authenticated and Block.objects.filter(either_way).exists()


# Adverts


def shown_adverts() -> QuerySet[Advert]:
    """Those that anyone with the link may read. One whose GMs are all suspended is not among them."""
    run = Exists(_gms().filter(campaign=OuterRef("campaign")))
    shown = Advert.objects.filter(run, published=True, taken_down=False, campaign__deleted_at=None)
    return shown.select_related("campaign")


def open_adverts() -> QuerySet[Advert]:
    return shown_adverts().filter(Q(closes_on=None) | Q(closes_on__gte=today()), seats__gt=0)


def listed_adverts(user: Visitor) -> QuerySet[Advert]:
    blocked = _gms().filter(campaign=OuterRef("campaign"), user__in=blocked_by(user))
    return open_adverts().filter(~Exists(blocked), listed=True).order_by("-opened_at", "-pk")


def readable_campaigns(user: Visitor) -> QuerySet[Campaign]:
    gms = _gms().filter(campaign=OuterRef("pk"))
    return campaign_access.public_campaigns(user).filter(Exists(gms), ~Exists(gms.filter(user__in=blocked_by(user))))


def advert_or_404(user: Visitor, key: str) -> Advert:
    """A GM also gets their own while it is not shown."""
    if advert := shown_adverts().filter(key=key).first():
        return advert
    run = campaign_access.seats_of(user).filter(role=Role.GM).values("campaign")
    return get_object_or_404(Advert.objects.select_related("campaign"), key=key, campaign__in=run)


def advert_of(viewer: Viewer) -> Advert | None:
    campaign_access.require_gm(viewer)
    advert = Advert.objects.filter(campaign=viewer.campaign).first()
    if advert:
        advert.campaign = viewer.campaign
    return advert


def adverts_make_accounts() -> bool:
    """Whether the owner allows it."""
    return Site.objects.filter(advert_signup=True).exists()


def strangers_may_apply() -> bool:
    if account_access.signup_is_open():
        return True
    lately = User.objects.filter(date_joined__gt=limits.a_day_ago())
    return adverts_make_accounts() and lately.count() < limits.ACCOUNTS_A_DAY


# Applications


def own_application(user: Visitor, advert: Advert) -> Application | None:
    return advert.applications.filter(user=user.pk).first() if user.is_authenticated else None


def plays_in(user: Visitor, campaign: Campaign) -> bool:
    seat = campaign_access.seat_at(campaign, user)
    return seat is not None and seat.role != Role.SPECTATOR


def can_apply(user: Visitor, advert: Advert) -> bool:
    """Whoever has had an answer may apply again when the advert next opens."""
    if not advert.is_open or plays_in(user, advert.campaign) or is_blocked_from(user, advert.campaign):
        return False
    earlier = own_application(user, advert)
    if earlier is None or earlier.state == State.WITHDRAWN:
        return True
    return not earlier.is_pending and earlier.state_since < advert.opened_at


def applications(user: Visitor) -> QuerySet[Application]:
    """The user's own, and those to the campaigns that they run."""
    run = campaign_access.seats_of(user).filter(role=Role.GM).values("campaign")
    theirs = Q(user=user.pk or 0) | Q(advert__in=Advert.objects.filter(campaign__in=run))
    found = Application.objects.filter(theirs, user__is_active=True, advert__campaign__deleted_at=None)
    return found.select_related("user", "advert__campaign")


def application_or_404(user: Visitor, key: str) -> Application:
    return get_object_or_404(applications(user), key=key)


def applications_to(viewer: Viewer) -> QuerySet[Application]:
    if not viewer.is_gm:
        return Application.objects.none()
    return applications(viewer.user).filter(advert__campaign=viewer.campaign)


def applications_in_hand(user: Visitor) -> QuerySet[Application]:
    """For the home page: the user's own that are pending or have news, and those that wait for them as GM."""
    own = Q(user=user.pk) & (Q(state__in=PENDING) | Q(unread_by_applicant=True))
    to_answer = ~Q(user=user.pk) & (Q(state=State.WAITING) | Q(state=State.WAITLISTED, unread_by_gm=True))
    return applications(user).filter(own | to_answer).defer("character", "autosaves")


def judge_of(user: Visitor, application: Application) -> Viewer | None:
    """The user as the GM who answers this application. Nobody answers their own."""
    return None if application.user_id == user.pk else as_gm(user, application.advert.campaign)


def can_decide(application: Application) -> bool:
    """A GM may think better of having declined."""
    undecided = application.state in (*PENDING, State.DECLINED)
    return undecided and not is_blocked_from(application.user, application.advert.campaign)


def can_make_character(user: Visitor, application: Application) -> bool:
    return application.user_id == user.pk and application.is_pending and application.advert.takes_characters


def draft(user: User, application: Application) -> Writing:
    return (application.drafts.filter(author=user).first() or Draft()).writing


def picture_or_404(user: Visitor, application: Application, key: str) -> Picture:
    picture = get_object_or_404(application.pictures, key=key)
    shown = application.messages.filter(html__contains=f'{picture.get_absolute_url()}"', author=picture.uploader_id)
    if picture.uploader_id != user.pk and not shown.exists():
        raise Http404
    return picture


def pictures_in(message: Message) -> list[Picture]:
    """The uploads that its author shows in it."""
    theirs = message.application.pictures.filter(uploader=message.author_id).order_by("pk")
    return [picture for picture in theirs if f'{picture.get_absolute_url()}"' in message.html]


def unplayed_characters(viewer: Viewer) -> QuerySet[Character]:
    campaign_access.require_gm(viewer)
    return viewer.campaign.characters.filter(player=None, npc=False, status=Status.ACTIVE).order_by("pk")


# Profiles


def profile_of(person: User) -> Profile:
    return Profile.objects.filter(user=person).first() or Profile(user=person)


def person_or_404(user: Visitor, name: str) -> User:
    """Someone with a public profile, or whose name this user has already met. Nobody else is known to exist."""
    person = None if "\0" in name else account_access.user_named(name)
    if person is None or not person.is_active or not (profile_of(person).public or _has_met(user, person)):
        raise Http404
    return person


def _has_met(user: Visitor, person: User) -> bool:
    if not user.is_authenticated:
        return False
    if user.pk == person.pk or blocked_by(user).filter(pk=person.pk).exists():
        return True
    in_sight = (
        Q(campaign__public=True)
        | Q(campaign__in=campaign_access.seats_of(user).values("campaign"))
        | Q(campaign__in=shown_adverts().values("campaign"), role=Role.GM)
    )
    # An applicant has met the GMs who wrote to them, and not whoever runs a private campaign today.
    wrote = applications(user).filter(messages__author=person)
    return campaign_access.seats_of(person).filter(in_sight).exists() or wrote.exists()


def shown_profile(user: Visitor, person: User) -> Profile:
    """To someone whom its owner has blocked, a profile looks like one that was never filled in."""
    return Profile(user=person) if blocked_by(person).filter(pk=user.pk or 0).exists() else profile_of(person)


def public_games(profile: Profile) -> QuerySet[Member]:
    if not profile.shows_games:
        return Member.objects.none()
    return campaign_access.seats_of(profile.user).filter(campaign__public=True).exclude(role=Role.SPECTATOR)


# Reports


def reports(owner: Visitor) -> QuerySet[Report]:
    account_access.require_owner(cast(User, owner))
    return Report.objects.select_related("reporter", "author")
