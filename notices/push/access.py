from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet

from accounts.models import User
from notices.push.models import Device, Preferences

# In the session: the key of the device that this browser is.
SESSION_KEY = "push_device"


def devices(user: User) -> QuerySet[Device]:
    return Device.objects.filter(user=user)


def this_device(user: User, session: SessionBase) -> QuerySet[Device]:
    return devices(user).filter(key=session.get(SESSION_KEY, ""))


def preferences(user: User) -> Preferences:
    found = Preferences.objects.filter(user=user).first() or Preferences()
    found.user = user
    return found
