from folkwidgets import Nyout, NyoutBoard
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen


def board(pieces, throw, **options):
    return Screen(NyoutBoard(nyout.position(pieces, **options).apply(f"throw {throw}"), seed=1))


def test_a_selected_piece_shows_both_its_routes_step_by_step():
    screen = board([["W", "start"], ["8", "start"]], 3)
    assert sorted(screen.offered) == ["select 8", "select W", "select start"]
    screen.click("select W")
    labels = {spot["data-action"]: spot["aria-label"] for spot in screen.having("data-action")}
    assert labels == {"W-C": "Go to C by the cross", "W-8": "Go to 8 by the ring, and capture"}
    assert {spot["="]: spot["data-step"] for spot in screen.find("spot") if "data-step" in spot} == {
        "6": 1,
        "7": 2,
        "W1": 1,
        "W2": 2,
    }
    screen.click("W-8")
    assert screen.widget.state.pieces == [["8", "start"], ["start", "start"]]
    assert (
        screen.text("news")
        == "Player 1 moves a piece from W to 8. Player 2’s piece is captured! That earns another throw."
    )
    assert [len(piece["data-path"].split()) for piece in screen.having("data-path")] == [4, 2]


def test_every_legal_move_can_be_reached_by_clicks():
    screen = board([["W", "W", "8", "start"], ["S", "19", "C", "start"]], 3)
    reached = set()
    for select in [each for each in screen.offered if each.startswith("select")]:
        screen.click(select)
        reached |= {each for each in screen.offered if not each.startswith("select")}
        screen.click(select)
    assert reached == set(screen.widget.state.actions())


def test_a_position_can_be_tried_again():
    screen = board([["start"], ["start"]], 2)
    first = screen.widget.state
    screen.click("start-2")
    screen.click("again")
    assert screen.widget.state == first


def test_an_only_piece_selects_itself():
    assert "start-2" in board([["start"], ["start"]], 2).offered


def test_the_sticks_show_the_throw():
    for throw in range(1, 6):
        game = Nyout(seed=throw)
        game.play(f"throw {throw}")
        assert sum("flat" in stick["data-sprite"] for stick in Screen(game).find("stick")) == throw % 5


def test_the_board_charts_its_throws():
    screen = Screen(NyoutBoard(seed=1, chart=True))
    screen.widget.play("throw 4")
    assert [column["--n"] for column in screen.having("--p")] == [0, 0, 0, 1, 0]
    assert [float(column["--p"]) * 16 for column in screen.having("--p")] == [4, 6, 4, 1, 1]


def test_a_team_wins_together():
    game = Nyout(names=["Ann", "Bo", "Cy", "Di"])
    game.state = nyout.position([["19"], ["start"]], players=4)
    game.play("throw 1")
    game.play("19-home")
    assert "Ann and Cy win!" in Screen(game).text("result")


def test_a_target_on_the_way_to_another_keeps_its_arrow():
    screen = Screen(NyoutBoard(nyout.start(preset="korean").apply("throw 4").apply("throw 2")))
    spots = {spot.get("="): spot for spot in screen.find("spot")}
    assert spots["2"]["data-action"] == "start-2:2"
    assert [place for place, spot in spots.items() if "data-step" in spot] == ["1", "3"]
