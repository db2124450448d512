import logging
import re

# What follows these in an address is a secret, whole or cut short, and also when quoted inside another address.
TOKEN = re.compile(
    r"((?:/|%2F)(?:join|welcome|reset(?:/|%2F)key|confirm|confirm-email|stop)(?:/|%2F))[^\s/'\"]+", re.IGNORECASE
)
# A link that was mangled elsewhere still holds its token. No public id is as long.
LONG_SEGMENT = re.compile(r"(?<=/)(?:\d+\.[\w.:%=-]{20,}|[\w:%=-]{20,})")


class WithoutTokens(logging.Formatter):
    """Django logs the address of every request that fails, and logs get pasted into bug reports."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        record.message = LONG_SEGMENT.sub("[hidden]", record.message)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        # The traceback too, which may quote the address.
        return TOKEN.sub(r"\1[hidden]", super().format(record))
