"""Finds where code ends. The closers are indexed first, so that one never closed costs no search."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

# A backtick between two letters is an apostrophe, typed on a keyboard that hides the real one.
_BACKTICKS = re.compile(r"``+|(?<![^\W_])`|`(?![^\W_])")
_PARAGRAPH_END = re.compile(r"(?>\r\n?|\n)[ \t]*+(?=[\r\n>])")
_FENCE = re.compile(r"[ \t]*+(`{3,}+|~~~)[ \t]*+[\w+#.-]*+[ \t]*+(?:\r\n?|\n)")
_FENCE_END = re.compile(r"(?<![^\r\n])([ \t>]*+)(`{3,}+|~~~)[ \t]*+(?![^\r\n])")


class CodeFinder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.paragraph_ends = [found.start() for found in _PARAGRAPH_END.finditer(text)] + [len(text)]
        self.runs: dict[int, list[int]] = defaultdict(list)
        for run in _BACKTICKS.finditer(text):
            self.runs[len(run[0])].append(run.start())
        self.fences: dict[tuple[str, int], list[re.Match[str]]] = defaultdict(list)
        for fence in _FENCE_END.finditer(text):
            self.fences[fence[2][0], fence[1].count(">")].append(fence)
        self.longest_from = {
            key: list(accumulate((len(fence[2]) for fence in reversed(fences)), max))[::-1]
            for key, fences in self.fences.items()
        }

    def closing_backticks(self, start: int, length: int) -> int | None:
        """Where the next run of as many backticks starts, if it is in the same paragraph."""
        if length == 1 and self.text[start - 1 : start].isalnum():
            return None
        runs = self.runs[length]
        index = bisect_right(runs, start)
        if index < len(runs) and runs[index] < self.paragraph_ends[bisect_right(self.paragraph_ends, start)]:
            return runs[index]
        return None

    def fence(self, start: int, quote_marks: int) -> tuple[int, int, int] | None:
        """Where the code of a fence opened here starts and ends, and where its closer ends."""
        opener = _FENCE.match(self.text, start)
        if not opener:
            return None
        key, length = (opener[1][0], quote_marks), len(opener[1])
        fences = self.fences[key]
        index = bisect_right(fences, start, key=re.Match.start)
        if index == len(fences) or self.longest_from[key][index] < length:
            return None
        while len(fences[index][2]) < length:
            index += 1
        return opener.end(), fences[index].start(), fences[index].end()
