"""Five players on four devices each, all striking the same three brutes."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count

from django.db.models import Count

from campaigns.ids import new_key
from campaigns.ledger.models import Event
from posts.models import Post
from tests.faults.servers import Device, candil
from tests.table import Table

PLAYERS = ["Ana", "Luis", "Marta", "Pablo", "Inés"]
BRUTES = ["Ogro", "Troll", "Gólem"]
VITAE = 250
WILLPOWER = 2
# Two dice against 55 boxes: the 34 blows that one takes between healings do not come near filling them.
CAST = {name: {"fuerza": 2, "pelea": 1, "counters": {"Vitae": VITAE}, "resolve": 1, "composure": 1} for name in PLAYERS}
CAST |= {name: {"npc": True, "size": 50, "stamina": 5, "dexterity": 1, "wits": 1} for name in BRUTES}


@dataclass
class Attack:
    who: str
    target: str
    text: str
    key: str = field(default_factory=new_key)
    # The keys of the posts that the site said it had become.
    acknowledged: set = field(default_factory=set)


class Brawl:
    def __init__(self):
        self.table = Table("wod", CAST)
        self.devices = [(name, Device(self.table.user(name))) for name in PLAYERS * 4]
        self.voices = {name: self.table[name].key for name in PLAYERS}
        self.path = self.table.url("reply")
        self.attacks, self.numbers = [], count()

    def wave(self, each, play, clause=""):
        """Every device at once calls `play(device, attack, number)` for `each` attacks of its own."""

        def one_device(device, attacks):
            for number, attack in attacks:
                play(device, attack, number)

        turns = [(device, [self._attack(name, clause) for _ in range(each)]) for name, device in self.devices]
        with ThreadPoolExecutor(len(turns)) as pool:
            for done in [pool.submit(one_device, *turn) for turn in turns]:
                done.result()

    def _attack(self, who, clause):
        number = next(self.numbers)
        target = BRUTES[number % len(BRUTES)]
        self.attacks.append(Attack(who, target, f"Golpe {number}. [gastar Vitae, 1] [ataque {target}{clause}]"))
        return number, self.attacks[-1]

    def send(self, site, device, attack):
        fields = {"text": attack.text, "voice": self.voices[attack.who], "key": attack.key, "confirmed": "on"}
        answer = device.post(site, self.path, **fields)
        if answer.status == 302:
            attack.acknowledged.add(re.search(r"#p-(\w+)", answer.headers["Location"])[1])
        return answer

    def posts(self):
        return Post.objects.filter(scene=self.table.scene).exclude(author=self.table.stage.gm)

    def check_wounds_and_heal(self, attacks):
        """From the faces that fell, and not from the ledger's own account of what they did. Returns the wounds."""
        targets, hits = {attack.key: attack.target for attack in attacks}, Counter()
        for post in self.posts().filter(draft_key__in=targets):
            roll = post.cards.get(event__text__startswith="ataque").event.rolls.get()
            hits[targets[post.draft_key]] += sum(face >= 8 for face, _sides in roll.faces)
        assert {name: self.table.read(name, "health") for name in BRUTES} == {name: "/" * hits[name] for name in BRUTES}
        if healing := " ".join(f"[curar {name}, {wounds}]" for name, wounds in (+hits).items()):
            self.table.post("GM", healing)
        return hits.total()

    def check_whole(self):
        """Every post has its two tags, every tag its post, and every point spent its tag."""
        posts = self.posts()
        assert set(posts.annotate(tags=Count("cards")).values_list("tags", flat=True)) == {2}
        assert not self.table.campaign.events.filter(kind=Event.Kind.TAG, cards=None).exists()
        assert sorted(posts.values_list("text", flat=True)) == sorted(set(posts.values_list("text", flat=True)))
        numbers = list(self.table.scene.posts.values_list("number", flat=True))
        assert numbers == list(range(1, len(numbers) + 1))
        for name in PLAYERS:
            character = self.table[name]
            assert character.counters.get().value == VITAE - posts.filter(character=character).count()

    def check_acknowledged(self):
        stored = {draft: {key} for draft, key in self.posts().values_list("draft_key", "key")}
        told = {attack.key: attack.acknowledged for attack in self.attacks if attack.acknowledged}
        assert {key: stored.get(key) for key in told} == told

    def check_ledger(self):
        done = candil("check-ledger")
        assert done.returncode == 0, done.stdout + done.stderr
