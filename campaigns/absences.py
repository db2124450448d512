from datetime import datetime, timedelta

from django.db import models


class Absence(models.Model):
    """A player's time away. Their characters are lent to someone, or else follow their standing orders."""

    member = models.OneToOneField("campaigns.Member", models.CASCADE, primary_key=True, related_name="absence")
    starts = models.DateTimeField()
    ends = models.DateTimeField()
    borrower = models.ForeignKey("campaigns.Member", models.CASCADE, null=True, related_name="loans")

    def __str__(self) -> str:
        return f"{self.member}: {self.starts} to {self.ends}"

    @property
    def last_moment(self) -> datetime:
        return self.ends - timedelta(seconds=1)

    def covers(self, moment: datetime) -> bool:
        return self.starts <= moment < self.ends
