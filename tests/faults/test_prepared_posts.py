import time

import pytest
from django.utils import timezone

from campaigns.ledger.models import Roll
from desk.models import PlannedScene, PreparedPost
from tests.audit import discrepancies
from tests.table import Table

pytestmark = pytest.mark.faults

DRAFTS = 30


def wait_until_left(most):
    deadline = time.monotonic() + 120
    while PreparedPost.objects.count() > most:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_two_workers_and_a_killed_one_publish_each_prepared_post_once(serve):
    table = Table()
    doomed, _other = serve(), serve()
    planned = PlannedScene.objects.create(campaign=table.campaign, title="El faro")
    due = {"campaign": table.campaign, "author": table.stage.gm, "planned": planned, "publish_at": timezone.now()}
    texts = [f"{number} [tirada 1d6]" for number in range(DRAFTS)]
    PreparedPost.objects.bulk_create(PreparedPost(name="Uno", text=text, **due) for text in texts)
    wait_until_left(DRAFTS - 5)
    doomed.process.kill()
    wait_until_left(0)
    assert list(table.campaign.scenes.get(title="El faro").posts.values_list("text", flat=True)) == texts
    assert (Roll.objects.count(), list(discrepancies())) == (DRAFTS, [])
