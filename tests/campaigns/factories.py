from types import SimpleNamespace

import factory
from django.utils import timezone

from campaigns.access import Viewer
from campaigns.models import Campaign, Invitation, Member, Role
from tests.accounts.factories import UserFactory


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")
    system = "wod"


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.PLAYER


class InvitationFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Invitation

    campaign = factory.SubFactory(CampaignFactory)
    created_by = factory.SubFactory(MemberFactory, campaign=factory.SelfAttribute("..campaign"), role=Role.GM)


def viewer_of(member):
    return Viewer.of(member)


def seat_a_table(**campaign_fields):
    """A campaign with one member in each role, and one who was removed."""
    campaign = CampaignFactory(**campaign_fields)
    return SimpleNamespace(
        campaign=campaign,
        gm=MemberFactory(campaign=campaign, role=Role.GM),
        player=MemberFactory(campaign=campaign),
        spectator=MemberFactory(campaign=campaign, role=Role.SPECTATOR),
        removed=MemberFactory(campaign=campaign, role=Role.GM, removed_at=timezone.now()),
    )
