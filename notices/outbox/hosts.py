"""Where the site may send. Users and their browsers supply the addresses, so each is checked when it is saved and again
before every request, without looking its name up."""

import re

from django.conf import settings

PUSH, DISCORD, SLACK, TELEGRAM = "push", "discord", "slack", "telegram"
# A name that starts with a dot stands for its subdomains too.
KNOWN = {
    PUSH: (
        "fcm.googleapis.com",
        "jmt17.google.com",
        ".push.services.mozilla.com",
        ".push.apple.com",
        ".notify.windows.com",
    ),
    DISCORD: ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
    SLACK: ("hooks.slack.com", "hooks.slack-gov.com"),
    TELEGRAM: ("api.telegram.org",),
}
LONGEST_ADDRESS = 2000
# Far stricter than a URL, so that no parser can find another host in it: no login, backslash, space or fragment.
_ADDRESS = re.compile(r"https://([a-z0-9.-]+(?::\d{1,5})?)/[\w.~:/?@!$&'(),;=*+%-]*", re.ASCII | re.IGNORECASE)


def host_of(address: str) -> str:
    """The host of a plain HTTPS address, with its port unless that is the usual one. Empty for anything else."""
    found = _ADDRESS.fullmatch(address) if len(address) <= LONGEST_ADDRESS else None
    return found[1].lower().removesuffix(":443") if found else ""


def entry_for(address: str, service: str) -> str | None:
    """The entry that allows this address, among the service's known hosts and those that the owner lists."""
    host = host_of(address)
    return next((one for one in (*KNOWN[service], *settings.DELIVERY_HOSTS) if host and _covers(one, host)), None)


def _covers(entry: str, host: str) -> bool:
    """An entry that starts with a dot stands for that name and for those under it."""
    return f".{host}".endswith(entry) if entry.startswith(".") else host == entry
