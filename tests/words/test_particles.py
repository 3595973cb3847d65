"""Korean particles suit whatever stands before them."""

import re
import unicodedata

import pytest

from folkwidgets.words import _, listed, ngettext, speaking
from folkwidgets.words.catalogue import LOCALE
from folkwidgets.words.particles import with_particles
from folkwidgets.words.seats import seat_names
from tests.words.messages import forms, translations

BOTH = "이(가) 은(는) 을(를) 과(와) (으)로 이에요(예요)"
CONSONANT, RIEUL, VOWEL = "이 은 을 과 으로 이에요", "이 은 을 과 로 이에요", "가 는 를 와 로 예요"
NAMES = {
    CONSONANT: ["민준", "윷", "닭", "ㅋㅋ", "참가자 3", 6, 10, "３", "John", "KIM", "Young", "N", "민준!", "민준 🐯"],
    RIEUL: ["하늘", "걸", "ㄹ", 1, 7, 18, "Paul", "R", "Léa (1)", "N1"],
    VOWEL: ["지우", "빽도", "ㅠㅠ", 2, 4, 5, 9, "37.5%", "Anna", "Zoé", "Peter", "W", "지우~♥", "{지우}"],
    BOTH: ["Matt", "Anne", "Malik", "🐯", "", "…", "李", "Иван", "\u3164"],
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("expected", NAMES)
def test_each_particle_suits_the_name(expected, form):
    for name in NAMES[expected]:
        name = unicodedata.normalize(form, name) if isinstance(name, str) else name
        chosen = [with_particles("{name}" + both, {"name": name}).removeprefix("{name}") for both in BOTH.split()]
        assert " ".join(chosen) == expected, name


@speaking("ko")
def test_a_sentence_has_its_particles_and_a_name_stays_as_typed():
    assert _("{name} throws {throw}.", name="민준", throw="개") == "민준이 개를 던졌어요."
    assert _("{name} passes.", name="{name}이(가)") == "{name}이(가)가 넘겼어요."
    assert ngettext("{name} wins!", "{name} win!", 2, name=listed(["하늘", "지우"])) == "하늘과 지우가 이겼어요!"
    assert _("“{name}” is another player's name. Choose a different one.", name="지우").startswith("“지우”는 ")


@speaking("ko")
def test_the_lone_player_has_the_short_forms_of_the_pronoun():
    you, computer = seat_names(["", ""], [1])
    assert [_("{name} to throw", name=name) for name in (you, computer)] == ["내 차례예요", "컴퓨터 차례예요"]
    assert [_("{name} passes.", name=name) for name in (you, computer)] == ["내가 넘겼어요.", "컴퓨터가 넘겼어요."]


def test_no_entry_fixes_a_particle_after_a_blank_or_asks_for_one_elsewhere():
    for _file, key, message in translations(LOCALE / "ko"):
        [text] = forms(message.string)
        assert not re.search(r"\}[”’]?([이가은는을를과와로]|으로|이에요|예요)(?![\w(])", text), key
        chosen = with_particles(text, dict.fromkeys(re.findall(r"\{(\w+)", text), "지우"))
        assert not any(both in chosen for both in BOTH.split()), key
