from typing import Any

from django.core.management import BaseCommand, CommandError

from candil.auditing import audit
from core.snapshot import snapshot


class Command(BaseCommand):
    help = (
        "Check that the history of every sheet adds up to the sheet. It changes nothing, and the site may be running."
    )

    def handle(self, **options: Any) -> str:
        with snapshot():
            differences, changes = audit()
        if differences:
            self.stdout.write("\n".join(differences))
            raise CommandError(f"the ledger and the sheets disagree. Differences: {len(differences)}.")
        return f"The ledger adds up to the sheets. Changes checked: {changes}."
