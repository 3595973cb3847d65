from collections import Counter
from fractions import Fraction

from folkwidgets.lessons import Question, builtin
from tests.lessons.pupil import Pupil

WAYS = Counter(throw.bit_count() or 5 for throw in range(16))


def test_the_answers_agree_with_a_count_of_the_throws():
    answers = {part.key: part.answer for part in builtin.find(2).parts if isinstance(part, Question)}
    assert WAYS[2] == 6
    assert answers == {
        "throws": 16,
        "two": Fraction(WAYS[2], 16),
        "again": Fraction(WAYS[4] + WAYS[5], 16),
        "ones": 80 * WAYS[1] / 16,
    }


def test_the_tree_doubles_with_each_stick_and_follows_the_pupil_s_branch():
    pupil = Pupil(2).predict()
    forks = []
    for side in "frff":
        pupil.do("tree", side)
        forks.append(len(pupil.card("tree").find("fork")))
    assert forks == [3, 7, 15, 31]
    assert "Your branch scores 3." in pupil.text("tree")
    assert Counter(map(int, pupil.text("tree", "stick-tree").split())) == WAYS
    assert "tree f" not in pupil.card("tree").offered
    pupil.do("tree", "back")
    assert len(pupil.card("tree").find("fork")) == 15


def test_cards_pile_up_by_score_and_then_meet_the_class_s_shares():
    pupil = Pupil(2).predict()
    pupil.enter("ours", {"2": 3, "5": 1})
    pupil.do("piles", "rrrr")
    assert pupil.text("piles", "sorting") == "1 0 ways 2 0 ways 3 0 ways 4 0 ways 5 1 way"
    pupil.do("piles", "all")
    places = {(card["--column"] + 1, card["--row"]) for card in pupil.card("piles").find("fall-card")}
    assert places == {(score, row) for score, ways in WAYS.items() for row in range(ways)}
    assert "2 6 ways 75%" in pupil.text("piles")
