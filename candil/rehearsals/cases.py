"""Reading a rehearsal file."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from transfer.decoding import decode

Case = Mapping[str, Any]


class BadFile(ValueError):
    pass


def read_cases(path: Path) -> list[Case]:
    try:
        return parse_cases(decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeError:
        raise BadFile("it is not text in UTF-8, UTF-16 or Windows-1252") from None
    except OSError as error:
        raise BadFile(error.strerror or str(error)) from None


def parse_cases(text: str) -> list[Case]:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"not valid TOML: {error}") from None
    cases = document.get("case")
    if not isinstance(cases, list) or not cases or not all(isinstance(case, dict) for case in cases):
        raise BadFile("it holds no [[case]]")
    if unknown := unknown_keys(document, ("case",)):
        raise BadFile(f"unknown key {unknown[0]!r} outside any [[case]]")
    return cases


def unknown_keys(table: Mapping[str, Any], known: Collection[str]) -> list[str]:
    return [key for key in table if key not in known]
