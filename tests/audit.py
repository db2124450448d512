from django.apps import apps

from campaigns.ledger.audit import discrepancies_among
from campaigns.ledger.models import Change
from campaigns.ledger.tracked import Tracked


def discrepancies():
    """Replay every change of the site, and say where the result and the database differ."""
    tracked = [model.objects.all() for model in apps.get_models() if issubclass(model, Tracked)]
    return discrepancies_among(Change.objects.all(), tracked)
