"""What the migrations make of the invitations and mailboxes that a site already has."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.actions import reset_path
from accounts.models import Site
from campaigns import access
from campaigns.models import Role
from notices.models import Mailbox
from tests.accounts.factories import UserFactory
from tests.accounts.test_accounts import reset_through
from tests.campaigns.factories import InvitationFactory, MemberFactory

pytestmark = pytest.mark.django_db


def migrate(module):
    for operation in import_module(module).Migration.operations:
        operation.code(apps, None)


def test_invitations_go_on_unless_someone_has_left_since():
    plain, for_a_gm, leaked = InvitationFactory(), InvitationFactory(role=Role.GM), InvitationFactory()
    MemberFactory(campaign=plain.campaign, removed_at="2020-01-01T00:00Z")
    MemberFactory(campaign=leaked.campaign, removed_at="2999-01-01T00:00Z")
    migrate("campaigns.migrations.0004_invitations_made_so_far")
    assert [access.live_invitation(link.token).uses_left for link in (plain, for_a_gm)] == [10, 1]
    assert access.live_invitation(leaked.token) is None


def test_mail_that_was_switched_off_by_refusals_is_tried_again():
    email = "ana@example.org"
    Mailbox.objects.create(user=UserFactory(email=email), confirmed=email, asked=email, refusals=3)
    migrate("accounts.migrations.0004_mail_sent_so_far")
    assert Mailbox.objects.get().is_open
    assert Site.objects.get().links_dated_since


def test_a_password_link_sent_to_an_unconfirmed_address_ends():
    users = [UserFactory(email=email) for email in ("ana@example.org", "anna@example.org", "")]
    Mailbox.objects.create(user=users[0], confirmed=users[0].email)
    links = [reset_path(user) for user in users]
    migrate("accounts.migrations.0004_mail_sent_so_far")
    assert [reset_through(link) for link in links] == [True, False, True]
