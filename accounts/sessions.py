"""Django's database sessions and allauth's backend, with their query of every request prepared."""

from allauth.account import auth_backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.prepared import prepared


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _session(key).first() if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        # A key that this site did not give out is never adopted.
        self._session_key = None
        return None


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _user(user_id).first()
        return user if user and self.user_can_authenticate(user) else None
