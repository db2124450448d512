import factory

from campaigns.access import Viewer
from campaigns.models import Campaign, Invitation, Member, Role
from tests.candil.factories import UserFactory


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
