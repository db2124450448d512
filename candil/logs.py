import logging
import re

# The links that sign up, invite, reset a password or stop mail end in one. No public id is as long.
TOKEN = re.compile(r"(?<=/)[\w:%=-]{20,}")


class WithoutTokens(logging.Formatter):
    """Django logs the address of every request that fails, and logs get pasted into bug reports."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        record.message = TOKEN.sub("[hidden]", record.message)
        return super().formatMessage(record)
