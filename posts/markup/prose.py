"""What Markdown would take for its own marks, where players mean something else."""

import re

# Emoticons, such as >_< or ^_^.
_FACE = r"(?:[<>](?:_++|\.|w|/++)[<>]|><|(?:\^_++\^|-_++-|\*_++\*|\*[.o]\*|;_++;|=_++=|¬_++¬|\._++\.))(?![\w*])"
_FROWN = r">[:;=]'?-?[()\[3DOP/|](?!\w)"
# Typed for «…», on a keyboard that lacks them.
_GUILLEMETS = r">>[^\r\n<>]*+<<"
QUOTE_MARKS = re.compile(rf"(?>(?:[ \t]*+(?!{_FACE}|{_FROWN}|{_GUILLEMETS}|>=)>)+) ?|")
SCENE_BREAK = re.compile(r"[ \t]*+(?:~{4,}+|~(?: ~){2,})[ \t]*+(?![^\r\n])")
# An emoticon, a row of tildes, or a multiplication.
PLAIN_MARKS = rf"(?<![\w*]){_FACE}|~{{3,}}+|(?<=\d)\*++(?=[\d(])|(?<=\))\*(?=\d)"
STAR_IN_WORD = r"(?<=[^\W_])\*(?=[^\W_])"

_LONGEST_WORD = 40


def is_lone_star(text: str, at: int) -> bool:
    """Whether this is the only asterisk in its word, as in "tod*s", where it is a letter. Two make italics."""
    before, after = text[max(0, at - _LONGEST_WORD) : at], text[at + 1 : at + _LONGEST_WORD]
    return "*" not in before.split()[-1] + after.split()[0]
