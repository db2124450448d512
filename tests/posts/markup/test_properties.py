import re
from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st

from posts.markup import fill, quote_source
from posts.wording.markup import REFUSALS
from rules.refusals import Refused
from tests.posts.markup.verbs import VERBS, written

SEEDED = settings(derandomize=True, max_examples=200, deadline=None)

BITS = st.sampled_from(
    [
        *'[]()*_`~|>#!\\"<&\0⸦⸧ \n\r\ta\ud800',
        *["\n\n", "\n> ", "\n* ", "\n1. ", "\n```\n", "\n|a|b|\n|-|-|\n", "**", "![", "](/a)", "https://a.es/", "[*]"],
        *["[tirada 5]", "[[2d6]]", "[#k3j2h4abcd]", "<script>", "](javascript:a)", '" onload="a', "⸦0⸧"],
    ]
)
BLOCKS = st.sampled_from(
    ["b", "i", "url=/a", "url", "img", "quote", "list", "spoiler", "notas", "privado", "color=red"]
)


def wrapped(block, inside):
    return f"[{block}]{inside}[/{block.split('=')[0]}]"


NOISE = st.recursive(
    st.lists(BITS, max_size=8).map("".join),
    lambda inner: st.lists(inner | st.builds(wrapped, BLOCKS, inner), max_size=4).map("".join),
    max_leaves=8,
)


def written_or_none(text):
    try:
        return written(text)
    except Refused as error:
        refusal = error.refusal
    assert refusal.code in REFUSALS
    assert 0 <= refusal.span[0] < refusal.span[1] <= len(text)
    return None


class Inspector(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = []
        self.feed(html)
        assert self.open == []

    def handle_starttag(self, tag, attrs):
        assert tag != "script"
        for name, value in attrs:
            assert not name.startswith(("on", "style"))
            assert name not in ("href", "src") or value.startswith(("/", "https://"))
        if tag not in ("br", "hr", "img"):
            assert "p" not in self.open or tag in ("a", "code", "em", "s", "strong", "u")
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@SEEDED
@given(NOISE | st.text())
def test_any_text_is_refused_or_gives_safe_html_with_one_place_for_each_slot(text):
    if post := written_or_none(text):
        rendered = post.render()
        for owner, piece in {None: rendered.body, **rendered.passages}.items():
            expected = [found.slot for found in (*post.tags, *post.references) if found.passage == owner]
            expected += [passage.slot for passage in post.passages if passage.parent == owner]
            assert sorted(re.findall(r'<span data-slot="(\w+)">', piece.html)) == sorted(expected)
            Inspector(piece.html)
            Inspector(fill(piece.html, lambda slot: None))


@SEEDED
@given(NOISE, NOISE, NOISE)
def test_nothing_around_or_in_a_secret_carries_it_out(before, inside, after):
    # The spaces keep a backslash from escaping the block, which is the one way to make it text.
    text = f"{before} [privado=Ana]zarza{inside}zarza [/privado]{after}"
    if post := written_or_none(text):
        body = post.render().body
        assert "zarza" not in body.html + body.plain + quote_source(text, VERBS, {})


SECRETS = st.sampled_from(["[privado=Ana]x[/privado]", "[idioma=latín]x\n\n# y[/idioma]", "[tirada 5, oculta]"])
WRAPPERS = st.sampled_from(["{}", "{}", "*{}*", "[b]{}[/b]", "[spoiler]{}[/spoiler]", "[notas]{}[/notas]"])


def joined(parts, separator, wrapper="{}"):
    """Each part is a text with its secrets, and the same text as it would have been typed without them."""
    texts = (separator.join(filter(None, version)) for version in zip(*parts, strict=True))
    return tuple(text and wrapper.format(text) for text in texts)


BARE = st.just("{}")


def several(parts, separator, wrappers=BARE):
    return st.builds(joined, st.lists(parts, min_size=1, max_size=3), st.just(separator), wrappers)


WORDS = st.sampled_from(["Ana", "calla.", "—Ven", "¿Qué?"]).map(lambda word: (word, word))
LINES = several(several(WORDS | SECRETS.map(lambda secret: (secret, "")), " ", WRAPPERS), " ")
SECRET_LINES = several(SECRETS.map(lambda secret: (secret, "")), " ", WRAPPERS)
PARAGRAPHS = st.one_of(
    several(several(LINES, " ", st.sampled_from(["> {}", "> > {}"])) | SECRET_LINES, "\n"),
    several(LINES, "\n"),
    several(LINES, "\n", st.sampled_from(["[quote]{}[/quote]", "[spoiler]\n{}\n[/spoiler]"])),
    *(several(several(LINES, " ", st.just(marker + " {}")), "\n") for marker in ("*", ">", "#")),
)


@SEEDED
@given(several(PARAGRAPHS, "\n\n"))
def test_an_outsider_gets_the_post_as_if_its_secrets_had_never_been_typed(versions):
    with_secrets, without = versions
    if post := written_or_none(with_secrets):
        body, innocent = post.render().body, written(without).render().body
        assert fill(body.html, lambda slot: None) == innocent.html
        assert (body.plain, body.has_content) == (innocent.plain, innocent.has_content)
        # A line break beside a block's opener or closer may remain: people type those anyway.
        quoted, innocent_quoted = (
            re.sub(r"(?<=\])\n> |\n> (?=\[/)", "", quote_source(text, VERBS, {})) for text in versions
        )
        assert quoted == innocent_quoted
