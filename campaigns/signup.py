"""An invitation to a campaign also lets someone create an account, on a site where sign-up is closed."""

from django.forms import Form
from django.http import HttpRequest

from accounts.access import may_sign_up
from accounts.actions import LinkSpent
from accounts.adapter import AccountAdapter
from accounts.models import User
from campaigns.access import invitation_in
from campaigns.actions import count_new_account


class InvitationAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if super().is_open_for_signup(request):
            return True
        invitation = invitation_in(request.session)
        return invitation is not None and invitation.accounts_made < invitation.max_uses

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        if not may_sign_up(request.session):
            invitation = invitation_in(request.session)
            if not (invitation and count_new_account(invitation)):
                raise LinkSpent
        return super().save_user(request, user, form, commit)
