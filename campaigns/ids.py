"""Public ids are random: a gap in a counter would tell a reader that a secret exists."""

import secrets
import string

KEY_LENGTH = 10
ALPHABET = string.ascii_lowercase + string.digits


def new_key() -> str:
    """One draw for the whole key, since each is a system call and a post may need thousands of keys."""
    base = len(ALPHABET)
    number = secrets.randbelow(base**KEY_LENGTH)
    return "".join(ALPHABET[number // base**place % base] for place in range(KEY_LENGTH))


def could_be_new_key(text: str) -> bool:
    return len(text) == KEY_LENGTH and set(text) <= set(ALPHABET)


def new_token() -> str:
    """A token long enough to be a credential. It has no punctuation, which chat apps cut off a link's end."""
    return secrets.token_hex(20)
