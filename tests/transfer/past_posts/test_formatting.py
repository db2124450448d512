"""Other sites' markup, and the HTML that it comes to. Nothing here is a secret."""

import re

import pytest
from django.utils import translation

from posts.writing.plan import vocabulary
from transfer.past_posts.rows import Found
from transfer.past_posts.texts.converting import convert
from transfer.past_posts.texts.pieces import Workbench

QUOTED = "<blockquote><cite>Eva</cite><p>Ya voy.</p></blockquote>"
MAP = '<p><a href="https://example.com/m">mapa</a></p>'
BOLD = "<p><strong>Quieto</strong></p>"
FOLDED = '<div class="p"><details class="spoiler"><summary>{}</summary><p>Fue él.</p></details></div>'

FORUM = {
    "[quote=Eva post_id=3 time=1600000000 user_id=2]Ya voy.[/quote]": QUOTED,
    "[quote='Eva' pid='3' dateline='1600000000']Ya voy.[/quote]": QUOTED,
    '[QUOTE="Eva, post: 3, member: 2"]Ya voy.[/QUOTE]': QUOTED,
    '[quote="Eva, post:1, topic:2"]\nYa voy.\n[/quote]': QUOTED,
    "[quote author=Eva link=topic=1.msg3#msg3 date=1600000000]Ya voy.[/quote]": QUOTED,
    '[quote author="Eva"]Ya voy.[/quote]': QUOTED,
    '[quote="[DJ] Eva"]Ya voy.[/quote]': QUOTED.replace("Eva", "(DJ) Eva"),
    "[attachment=1]mi_carta.png[/attachment] [url]https://example.com/m[/url]": (
        '<p><em>(attachment: mi_carta.png)</em> <a href="https://example.com/m">https://example.com/m</a></p>'
    ),
    "[ATTACH=full]12[/ATTACH]": "<p><em>(attachment)</em></p>",
    "![carta|690x388](upload://a1B2.png)": "<p><em>(attachment: carta)</em></p>",
    "[USER=2]@Eva[/USER] y [MENTION=3]Ana[/MENTION]": "<p>@Eva y Ana</p>",
    "[HEADING=1]Final[/HEADING]": "<h3>Final</h3>",
    "[h2]Final[/h2]": "<h4>Final</h4>",
    '[details="Dados"]\nFue él.\n[/details]': FOLDED.format("Dados"),
    "[code]\n# *a* #\n  [b]|_|[/b][/code]": "<pre><code># *a* #\n  [b]|_|[/b]</code></pre>",
    "[code]a*b + c*d ```[/code]": "<pre><code>a*b + c*d ```</code></pre>",
    "[icode]<b>[/icode] `<i>`": "<p><code>&lt;b&gt;</code> <code>&lt;i&gt;</code></p>",
    "5 m[sup]2[/sup] de H[sub]2[/sub]O": "<p>5 m² de H₂O</p>",
    "[list=circle][*]a[*]b[/list]": "<ul><li>a</li><li>b</li></ul>",
    "[ol][li]a[/li][/ol]": "<ol><li>a</li></ol>",
    "[url=example.com/m]mapa[/url]": MAP,
    "[table][tr][th]A[/th][/tr][tr][td]1[/td][/tr][/table]": (
        "<table><thead><tr><th>A</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table>"
    ),
    "[right][wave=3]a[/wave][/right][/i] [GM] [sic]": "<p>a[/i] [GM] [sic]</p>",
    '[quote="Eva"]Ya voy.': QUOTED,
    "[quote][list]a[/quote][/list]": "<blockquote><ul><li>a[/quote]</li></ul></blockquote>",
    # phpBB, up to 3.1 and from 3.2.
    "[quote=&quot;Eva&quot;:a1b2c3d4]Ya voy.[/quote:a1b2c3d4]": QUOTED,
    "[url=https&#58;//example&#46;com/m:a1b2c3d4]mapa[/url:a1b2c3d4]": MAP,
    "[img:a1b2c3d4]https&#58;//example&#46;com/m&#46;png[/img:a1b2c3d4]": '<p><img src="https://example.com/m.png"></p>',
    "[b:a1b2c]Quieto[/b:a1b2c]": BOLD,
    "[list:a1b2c3d4e5][*:a1b2c3d4e5]a[/*:m:a1b2c3d4e5][/list:u:a1b2c3d4e5]": "<ul><li>a</li></ul>",
    "[spoiler:a1b2c3d4]Fue él.[/spoiler:a1b2c3d4]": FOLDED.format("Spoiler"),
    'Ya <!-- s;) --><img src="{SMILIES_PATH}/wink.gif" alt=";)" title="Wink" /><!-- s;) -->': "<p>Ya ;)</p>",
    "<t>Uno &lt;b&gt;<br/>\nDos</t>": "<p>Uno &lt;b&gt;<br>Dos</p>",
    "<r><B><s>[b]</s>Quieto<e>[/b]</e></B></r>": BOLD,
    # HTML.
    "<b>Quieto</b> <blue>—dice.</blue>\n<suspira>": "<p><strong>Quieto</strong> —dice.<br>&lt;suspira&gt;</p>",
    "<p>Uno <em>dos</em>.</p>\n<p>Tres &amp; *más*</p>": "<p>Uno <em>dos</em>.</p><p>Tres &amp; <em>más</em></p>",
    '<span style="font-weight: bold">Quieto</span><script>a()</script>': BOLD,
    '<a href="https://example.com/m">mapa</a>': MAP,
    "<details><summary>Dados</summary>Fue él.</details>": FOLDED.format("Dados"),
    "<ul><li>a</li><li>b</li></ul>": "<ul><li>a</li><li>b</li></ul>",
}
DISCORD = {
    "||Fue él.||": FOLDED.format("Spoiler"),
    "__Ya__ y __*ahora*__, mi_gran_amigo": "<p><u>Ya</u> y <u><em>ahora</em></u>, mi_gran_amigo</p>",
    "-# bajito <:dado:123> <b>": "<p>bajito :dado: &lt;b&gt;</p>",
    ">>> Uno\nDos": "<blockquote><p>Uno<br>Dos</p></blockquote>",
    "`||a||` ```__b__```": "<p><code>||a||</code></p><pre><code>__b__</code></pre>",
}


@pytest.mark.parametrize(
    ("dialect", "typed", "html"),
    [*(("forum", *case) for case in FORUM.items()), *(("discord", *case) for case in DISCORD.items())],
)
def test_formatting_survives(dialect, typed, html):
    with translation.override("en"):
        text = convert(Found("2", "A", "", "", typed, dialect=dialect), vocabulary("wod"), Workbench({"eva", "ana"}))
    assert not text.sealed
    assert re.sub(r' (?:rel|alt|loading|referrerpolicy)="[^"]*"', "", text.written.render().body.html) == html
