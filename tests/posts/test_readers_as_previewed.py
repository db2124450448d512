"""Whatever a GM does, from whichever page, each word is read by those whom its last preview named."""

import re
from itertools import count

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from campaigns.access import Viewer
from posts import access
from posts.actions.reveal import WHOLE_POST, reveal
from posts.models import Draft
from posts.reading.rendering import render_posts
from tests.posts.composing import EditTab, Tab
from tests.table import Table

PLAYERS = ("Ana", "Luis", "Eva")
EVERYONE = frozenset([*PLAYERS, "spectator"])
# Whole words, since the random keys in a post's HTML may hold the same letters.
WORD = re.compile(r"\bw\d+w\b")
players = st.sampled_from(PLAYERS)
groups = st.frozensets(players, max_size=2)
# Taken modulo whatever there is to choose from.
picks = st.integers(0, 11)
devices = st.sampled_from([0, 1])
CHANGES = ["add", "correct", "extend", "rewrite", "readdress", "reorder", "remove", "wrap", "unwrap"]


class Game(RuleBasedStateMachine):
    def __init__(self, table):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table, self.numbers = table, count()
        self.names = {player: player for player in PLAYERS}
        self.tabs = [Tab(table, "GM"), Tab(table, "GM")]
        # What each tab's page last said. None once its form has been changed, as on a device that is offline.
        self.previews = [None, None]
        self.ticked = [False, False]
        self.readers = {}
        self.editing = None

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def word(self):
        return f"w{next(self.numbers)}w"

    def passage(self, group, words):
        return f"[privado={', '.join(self.names[player] for player in sorted(group))}]{words}[/privado]"

    def named_in(self, caption):
        if caption is None or "Revelado" in caption.text:
            return EVERYONE
        return frozenset(player for player, name in self.names.items() if re.search(rf"\b{name}\b", caption.text))

    def previewed(self, tab):
        """By word, the readers that the page names."""
        form = BeautifulSoup(tab.html[tab.html.index('<form id="composer"') :], "html.parser")
        whole, named = form.select_one("#composer-readers .passage-for"), {}
        for text in (text for prose in form.select(".preview .prose") for text in prose.find_all(string=WORD)):
            passage = text.find_parent(class_="passage")
            named |= dict.fromkeys(WORD.findall(text), self.named_in(passage.span if passage else whole))
        return named

    def read(self):
        """By word, those who find it in the scene."""
        found = {}
        for name in EVERYONE:
            viewer, scene = Viewer.of(self.table.campaign.members.get(user=self.table.user(name))), self.table.scene
            for shown in render_posts(viewer, scene, list(access.posts(viewer, scene))):
                for word in WORD.findall(shown.html):
                    found[word] = found.get(word, frozenset()) | {name}
        return found

    def check(self):
        assert self.read() == {word: readers for word, readers in self.readers.items() if readers}

    @property
    def posts(self):
        return list(self.table.scene.posts.exclude(text=""))

    @initialize(first=groups, second=groups, to=st.none() | groups)
    def a_post_with_a_reveal(self, first, second, to):
        for group in (None, first, second):
            self.type(0, group)
        self.publish(0)
        self.reveal(0, 1, to)

    @rule(device=devices, group=st.none() | groups)
    def type(self, device, group):
        words, tab = f"{self.word()} {self.word()}", self.tabs[device]
        tab.fields["text"] = f"{tab.text}\n\n{words if group is None else self.passage(group, words)}".strip()
        self.previews[device] = None

    @rule(device=devices, group=st.none() | groups, online=st.booleans())
    def tick(self, device, group, online):
        tab = self.tabs[device].address(*(group or ()))
        if group is None:
            del tab.fields["private"]
        self.previews[device], self.ticked[device] = None, True
        if online:
            self.sync(device)

    @rule(device=devices, group=groups)
    def tick_here_and_type_there(self, device, group):
        self.tick(device, group, online=True)
        self.type(1 - device, None)
        self.sync(1 - device)

    @rule(device=devices, one=players, other=players)
    def rename_between_preview_and_publishing(self, device, one, other):
        self.type(device, {one})
        self.sync(device)
        self.rename(one, other)
        self.publish(device)

    @rule(device=devices)
    def sync(self, device, resolve=None):
        tab, before = self.tabs[device], self.draft()
        typed, to = set(WORD.findall(tab.text)), tab.to
        tab.press(resolve=resolve) if resolve else tab.save()
        self.previews[device], after = self.previewed(tab), self.draft()
        # A device gives words that it has not seen to nobody new, and gets its own back for nobody new.
        assert not (before[0] - typed) & after[0] or is_within(after[1], before[1])
        assert not typed - before[0] - self.readers.keys() or is_within(tab.to, to)
        assert self.ticked[device] or to is not None or is_within(after[1], before[1])
        self.ticked[device] &= ("resolve", "both") in tab.buttons
        assert typed - self.readers.keys() <= set(WORD.findall(tab.text))

    def draft(self):
        draft = Draft.objects.first() or Draft()
        return set(WORD.findall(draft.text)), None if draft.to is None else set(draft.to)

    @rule(device=devices)
    def publish(self, device):
        tab = self.tabs[device]
        if self.previews[device] is None:
            self.sync(device)
        if ("resolve", "both") in tab.buttons:
            self.sync(device, "both")
        if self.readers.keys() & WORD.findall(tab.text):
            tab.fields["text"] = ""  # The other device has published those words.
            return self.sync(device)
        posts, previewed = len(self.posts), self.previews[device]
        tab.press()
        self.previews[device] = self.previewed(tab)
        if len(self.posts) > posts:
            self.readers |= previewed
        return self.check()

    @rule(post=picks, part=picks, to=st.none() | groups)
    def reveal(self, post, part, to):
        post = self.posts[post % len(self.posts)]
        parts = [post, *post.passages.all()]
        secret = parts[part % len(parts)]
        key = WHOLE_POST if secret is post else secret.key
        reveal(
            self.table.viewer("GM"), self.table.scene, post, [key], None if to is None else self.table.stage.keys(to)
        )
        for word in WORD.findall(secret.plain):
            self.readers[word] |= EVERYONE if to is None else to
            # Showing a passage to more readers is asking for it, on a page that is open too.
            if self.editing and word in self.editing[2]:
                self.editing = None
        self.check()

    @rule(one=players, other=players)
    def rename(self, one, other):
        """The second takes the name that the first leaves."""
        old = self.names[one]
        self.names[one] = f"Nombre{next(self.numbers)}"
        self.table.rename(one, self.names[one])
        if other != one:
            self.names[other] = old
            self.table.rename(other, old)

    @rule(
        post=picks,
        changes=st.lists(st.tuples(st.sampled_from(CHANGES), picks, groups), min_size=1, max_size=3),
        answer=picks,
        at_once=st.booleans(),
    )
    def edit(self, post, changes, answer, at_once):
        post = self.posts[post % len(self.posts)]
        tab, parts = EditTab(self.table, "GM", post), post.text.split("\n\n")
        for change, at, group in changes:
            self.change(parts, change, at % len(parts), group)
        tab.save("\n\n".join(parts))
        if tab.choices:
            tab.choose(answer % len(tab.choices)).save()
        self.editing = (tab, post, self.previewed(tab))
        if at_once:
            self.save_edit()

    def change(self, parts, change, at, group):
        part = parts[at]
        first, bare = WORD.search(part)[0], re.sub(r"\[[^]]*]", "", part)
        if change == "add":
            parts.insert(at, self.passage(group, self.word()))
        elif change == "reorder":
            parts.append(parts.pop(at))
        elif change == "remove" and len(parts) > 1:
            del parts[at]
        else:
            parts[at] = {
                "correct": part.replace(first, f"{first},"),
                "extend": part.replace(first, f"{first} {self.word()}"),
                "rewrite": WORD.sub(lambda _: self.word(), part),
                "readdress": self.passage(group, bare),
                "wrap": self.passage(group, f"{self.word()} {part}"),
            }.get(change, bare)

    @precondition(lambda self: self.editing)
    @rule()
    def save_edit(self):
        (tab, post, previewed), self.editing = self.editing, None
        if tab.press().saved:
            old = set(WORD.findall(post.text))
            self.readers = {word: readers for word, readers in self.readers.items() if word not in old} | previewed
        self.check()


def is_within(some, others):
    return others is None or (some is not None and some <= others)


@pytest.mark.parametrize("games", [3, pytest.param(20, marks=pytest.mark.slow)])
def test_every_word_is_read_by_those_whom_its_last_preview_named(db, games):
    table = Table("wod", {player: {} for player in PLAYERS})
    table.user("spectator")
    # Shrinking a failure would take many minutes.
    limits = settings(max_examples=games, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Game(table), settings=limits)
