"""Reading a rehearsal file."""

import codecs
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

Case = Mapping[str, Any]


class BadFile(ValueError):
    pass


def read_cases(path: Path) -> list[Case]:
    try:
        return parse_cases(_decoded(path.read_bytes()))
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


def _decoded(data: bytes) -> str:
    """As editors really save: UTF-8 with or without its mark, UTF-16, or the Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
