from django.db import models
from django.utils import timezone


class RuleChange(models.Model):
    """One house-rule switch, changed. It is not in the ledger, since nothing voids it and the whole table reads it."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="rule_changes")
    by = models.ForeignKey("campaigns.Member", models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    switch = models.CharField(max_length=60)
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"{self.switch}: {self.before} → {self.after}"
