import unicodedata

import pytest

from rules.refusals import Refused
from tests.posts.markup.verbs import written

SECRETS = [
    *["Secret to Ana: x", "secret for Ana and Luis - x", "Secret: x", "secret", "secreto ana x", "Top secret: x"],
    *["susurro a Ana: x", "Susurro: x", "susurra a Ana", "le susurra a Ana que x", "susurrando a Ana: x", "susurro"],
    *["whisper Ana: x", "whispers to Ana x", "Whisper to the GM", "whisper=Ana", "whisper (Ana) x", "hide", "hide=Ana"],
    *["en secreto", "En privado a Ana: x", "Ana, en secreto: x", "Ana (privado): x", "x (secreto)", "x, en secreto"],
    *["Nota secreta: x", "mensaje privado para Ana", "oculto: x", "oculto para Luis", "hidden roll 5", "Secret roll"],
    *["solo para Ana: x", "Sólo para el DJ", "solo Ana: x", "solo Ana ve esto", "x, solo para el DJ", "solo DJ"],
    *["only for Ana", "Only Ana sees this", "GM only", "GM-only: x", "Ana only: x", "for your eyes only"],
    *["para Ana: x", "Para Ana, Luis e Inés: x", "to Ana: x", "A Ana: x", "al DJ: x", "To the GM: x", "para el máster"],
    *["nota para Ana: x", "Note to GM: x", "MP a Ana: x", "PM Ana: x", "aparte a Ana: x", "OOC: secret to GM: x"],
    *["secert to Ana: x", "sercreto: x", "susuro a Ana: x", "sussurro: x", "wisper to Ana", "pribado: x", "gm=Ana"],
    *["**Secreto**: x", "  secreto\u00a0a Ana : x", "se\u200bcreto: x", "telepatía a Ana: x", "confidencial"],
    *["para Ana y Luis: x", "al oído de Ana: x", "Ana: solo tú oyes esto", "Ana, only you see it", "Ana only hears: x"],
    *["Secret agent is Luis", "para todos menos Luis: x", "To all but Ana: x"],
    *["Secret door: x", "Secret door, for Ana: x", "secret to you", "whisper to agent", "susurra al oído", "to you: x"],
]
PROSE = [
    *["risas", "susurra", "whispers", "susurrando", "whispering softly", "oculto tras la cortina", "hidden in fog"],
    *["El secreto de la casa", "Secreto de confesión", "Decreto: x", "Culto: 3", "Ocultismo: 3", "Pirate: Bob"],
    *["Estado: oculto", "PM: 3/7", "MP: 12", "DJ: vuelvo el lunes", "OOC: back on Monday", "Nota: llueve", "Solo"],
    *["A lo lejos: un trueno", "Al día siguiente: llueve", "Para colmo: llueve", "To do: x", "solo en casa"],
    *["Sector: 7", "Secretario: Luis", "only a scratch", "a Ana", "To be continued", "Whimpers: ay"],
    *["A few hours later: rain", "A la mañana siguiente: llueve", "A voice: who goes there?", "A gritos: ¡corre!"],
    *["Secret door", "Secret passage", "Secreto a voces", "A medianoche: campanas", "To all: hello"],
    *["Para todos: mañana no escribo", "Para sí: maldición", "To himself: damn", "Al teléfono: ¿diga?"],
]


@pytest.mark.parametrize("inside", SECRETS)
def test_what_looks_like_a_secret_is_refused_however_it_is_typed(inside):
    for typed in (inside, unicodedata.normalize("NFD", inside), inside.upper(), inside.lower(), inside.title()):
        with pytest.raises(Refused) as caught:
            written(f"Entráis. [{typed}]")
        assert caught.value.refusal.code in ("markup.seems_secret", "markup.hidden_not_run"), typed


@pytest.mark.parametrize("inside", ["Para Coro: x", "To Voice: x"])
def test_a_common_word_with_a_capital_may_be_an_addressee(inside):
    with pytest.raises(Refused, match="seems_secret"):
        written(f"[{inside}]")


@pytest.mark.parametrize("inside", PROSE)
def test_an_aside_stays_as_typed_unasked(inside):
    post = written(f"[{inside}]")
    assert (post.render().body.plain, post.doubts) == (f"[{inside}]", ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[2d6+3]", "no_verb"),
        ("[lanzo 1d20]", "no_verb"),
        ("[Sigilo: 1d20+4]", "no_verb"),
        ("[Fuerza + Pelea]", "no_verb"),
        ("[[sigilo 1d20]]", "no_verb"),
        ("/roll 2d6", "no_verb"),
        ("[[tirada 5]]", "doubled"),
        ("> Salto. [tirada 5]", "quoted"),
        ("~~~\nSalto. [tirada 5]\n~~~", "in_code"),
        ("`Salto [tirada 5]`", "in_code"),
        ("`[tirada 5]`", None),
        ("\\[2d6]", None),
        ("[Arma: espada, 1d8]", None),
        ("> [Daño: 3/7] [2d6]", None),
    ],
)
def test_what_looks_like_a_roll_and_will_not_run_is_asked_about(text, reason):
    assert [doubt.code for doubt in written(text).doubts] == ([f"doubt.{reason}"] if reason else [])
