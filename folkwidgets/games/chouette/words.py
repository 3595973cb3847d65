"""Sentences for Cul-de-Chouette. With `school`, the game is La Chouette and a pair is called a pair."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from folkwidgets.games.chouette.calling import Window
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Combination, Phase, Reason, combination
from folkwidgets.rules.core import PASS, Action
from folkwidgets.words.language import _, listed, number
from folkwidgets.words.throws import combination_name as combination_name

SIROP_CRY = "Beau sirop, mi-sirop, siroté, gagne-sirop, sirop-grelot, passe-montagne, sirop au bon goût !"


def for_school(manner: Mapping[str, object]) -> bool:
    return manner["wording"] == "school"


def shout(made: Combination, school: bool) -> str:
    """The shouts are the game's own, in every language."""
    return {
        Combination.CHOUETTE: _("A pair!") if school else "Cul de Chouette\u00a0!",
        Combination.GRELOTTINE: "Grelotte ça picote\u00a0!",
        Combination.BLEU_ROUGE: "À la Volette\u00a0!",
        Combination.SLOUBI: "Sloubi\u00a0!",
    }[made]


def when_to_shout(made: Combination) -> str:
    return {
        Combination.CHOUETTE: _("two dice alike"),
        Combination.GRELOTTINE: _("two dice add up to the third"),
        Combination.BLEU_ROUGE: _("both at once"),
        Combination.SLOUBI: _("three dice alike"),
    }[made]


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number(points)


def scores_hidden(state: ChouetteState) -> bool:
    """From the moment a triple lands until its turn is settled."""
    return state.phase in (Phase.CHOICE, Phase.CHANT) and combination(state.dice) is Combination.SLOUBI


def whose_turn(state: ChouetteState, names: Sequence[str]) -> str:
    name = names[state.turn]
    if state.winner is not None:
        return _("{name} wins!", name=names[state.winner])
    match state.phase:
        case Phase.RAISE | Phase.THROW:
            return _("{name} to throw", name=name)
        case Phase.GUESS | Phase.SIROP:
            return _("{name} tries a sirop", name=name)
        case Phase.CHANT:
            return _("{name} sings the Sloubi", name=name)
    return has_thrown(name)


def may_sirop(state: ChouetteState) -> bool:
    return any(each.verb == "sirop" for each in state.actions())


def choice_hint(state: ChouetteState, may_shout: bool) -> str:
    """Only what the thrower may do. It reads the same for nothing and for a pair."""
    if not may_sirop(state):
        return _("Shout, or pass.") if may_shout else _("Your call is used up, so you can only pass.")
    if may_shout:
        return _("Shout, pass, or tap a die to roll it again: a sirop, which costs the sum if it fails.")
    return _("Pass, or tap a die to roll it again: a sirop, which costs the sum if it fails.")


def hint(state: ChouetteState, phase: Phase, timed: bool) -> str:
    """What to do in a phase. That of a race serves every calling window, whatever the dice show."""
    if phase is Phase.CHOICE:
        return choice_hint(state, may_shout=True)
    untimed = {
        Phase.RACE: _("Look at the dice. Shout if you see something, or go on."),
        Phase.CHANT: _("Everyone else: type somebody's score from memory, or nothing. The lowest number is first."),
    }
    hints = {
        Phase.RAISE: _(
            "You may challenge a rival: a called pair or Sloubi then takes 15 of their points, "
            "and anything else costs you 5."
        ),
        Phase.THROW: _("First to {target}. Everyone, watch the dice!", target=state.options.target),
        Phase.RACE: _("Look at the dice. Shout if you see something!"),
        Phase.GUESS: _("Everyone else: guess the die for free, or not (file-sirop). Then roll."),
        Phase.CHANT: _("Everyone else: stop the count on somebody's score, from memory."),
    }
    return (hints if timed else hints | untimed).get(phase, "")


def referee_hint(state: ChouetteState) -> str:
    made = combination(state.dice) if state.dice else Combination.NOTHING
    match state.phase:
        case Phase.RAISE:
            return _("Challenge a rival if you wish, then throw and tap in the three dice.")
        case Phase.THROW:
            return _("Throw, and tap in the three dice.")
        case Phase.CHOICE if made is Combination.NOTHING:
            return _("Nothing to call. Tap a die for a sirop, or pass.")
        case Phase.CHOICE if made is Combination.CHOUETTE and state.sirop is None:
            return _("Did the thrower call {what}? Or tap the odd die for a sirop.", what=_shown(made, state.dice))
        case Phase.CHOICE:
            return _("Did the thrower call {what}?", what=_shown(made, state.dice))
        case Phase.RACE:
            return _("Who called {what}?", what=_shown(made, state.dice))
        case Phase.GUESS | Phase.SIROP:
            return _("Tap in any guesses, then roll the die and tap in what it shows.")
        case Phase.CHANT:
            return _("Sing the chant. If someone stops it, type the number at their place.")
    return ""


def told(before: ChouetteState, action: Action, after: ChouetteState, names: Sequence[str], school: bool) -> list[str]:
    said = _done(before, action, after, names, school)
    shared: defaultdict[tuple[int, Reason], list[str]] = defaultdict(list)
    for seat, points, reason in before.settlement(action):
        shared[points, reason].append(names[seat])
    dice = final_dice(before, action)
    for (points, reason), who in shared.items():
        said.append(_("{name} {points}: {why}.", name=listed(who), points=signed(points), why=_why(reason, dice)))
    if floored := [names[seat] for seat in _floored(before, action)]:
        said.append(_("{name}: only down to 0, since no score goes lower.", name=listed(floored)))
    if out := [names[seat] for seat in after.out if seat not in before.out]:
        said.append(_("{name}: below 0, and out of the game.", name=listed(out)))
    return said


def race_notes(window: Window, names: Sequence[str], computers: Collection[int]) -> list[str]:
    """Why a race went as it did, where the players could not see it."""
    quick, slow = window.split()
    if not slow:
        return []
    if window.timed:
        tied = [call.seat for call in quick + slow if call.ms == quick[-1].ms]
        return [_tie(tied, names)] if slow[0].seat in tied else []
    heard = list(window.calls)
    if overtaken := [
        names[call.seat]
        for call in slow
        if call.seat not in computers and any(heard.index(call.seat) < heard.index(other.seat) for other in quick)
    ]:
        return [_("{name}: moved back in the order, for a wrong call earlier.", name=listed(overtaken))]
    return []


def race_asides(window: Window, computers: Collection[int]) -> list[str]:
    """What we assumed to settle a race, for whoever reads the log."""
    quick, slow = window.split()
    if not window.timed and slow and slow[0].seat in computers and any(call.seat not in computers for call in quick):
        return [_("With no clock, a person and the computer tie, and the tie goes to the person.")]
    return []


def chant_notes(state: ChouetteState, stops: Mapping[int, int], names: Sequence[str]) -> list[str]:
    """Why a stop did not count."""
    if not stops:
        return []
    lowest = min(stops.values())
    if lowest > state.chant_end:
        return [_("The count ended at {end}, before {number}.", end=state.chant_end, number=lowest)]
    tied = [seat for seat in state.still_in if stops.get(seat) == lowest]
    return [_tie(tied, names)] if len(tied) > 1 else []


def _tie(seats: Sequence[int], names: Sequence[str]) -> str:
    tied = listed(names[seat] for seat in seats)
    return _("A tie between {names}. Ties go round the table, starting from the thrower.", names=tied)


def past_the_end(number: int) -> str:
    """It keeps quiet about where the end is, which only the singer knows."""
    return _("The count ends before {number}, so that stop would not count. Check the number.", number=number)


def _floored(state: ChouetteState, action: Action) -> list[int]:
    scores = list(state.scores)
    for seat, points, _reason in state.settlement(action):
        scores[seat] += points
    return [seat for seat, score in enumerate(scores) if score < 0 and state.options.negative == "floor"]


def final_dice(before: ChouetteState, action: Action) -> tuple[int, ...]:
    """The dice on the table after an action, even one that ends the turn."""
    if action.verb == "die":
        return before.rolled(action.numbers[0])
    return action.numbers if action.verb == "dice" else before.dice


def _done(before: ChouetteState, action: Action, after: ChouetteState, names: Sequence[str], school: bool) -> list[str]:
    name, numbers = names[before.turn], action.numbers
    match action.verb:
        case "raise":
            return [_("{name} challenges {rival} for 15.", name=name, rival=names[numbers[0]])]
        case "dice":
            return [_("{name} throws {dice}.", name=name, dice=listed(numbers))]
        case "sirop":
            return [_("{name} picks up the {face} for a sirop.", name=name, face=numbers[0])]
        case "guess":
            return [_("{name} guesses {face}.", name=names[before.still_in[1 + len(before.guesses)]], face=numbers[0])]
        case "die":
            return [sirop_gives(final_dice(before, action))]
        case "stop":
            return [_("{name} stops the chant at {number}.", name=names[numbers[0]], number=numbers[1])]
        case "call" if after.phase is Phase.CHANT:
            return [_("{name} shouts « {shout} »", name=name, shout=shout(Combination.SLOUBI, school))]
    if action in (PASS, TIMEOUT) and before.phase in (Phase.CHOICE, Phase.RACE) and not before.called:
        made = combination(before.dice)
        if made is Combination.NOTHING:
            return [_("{name} passes.", name=name)]
        return [_("Missed! Nobody called {what}.", what=_shown(made, before.dice))]
    return []


def sirop_gives(dice: Sequence[int]) -> str:
    return _("The sirop gives {dice}.", dice=listed(dice))


def has_thrown(name: str) -> str:
    """The same words whatever the dice show: noticing is the game."""
    return _("{name} has thrown", name=name)


def _shown(made: Combination, dice: Sequence[int]) -> str:
    low, middle, high = sorted(dice)
    values = {"low": low, "middle": middle, "high": high}
    return {
        Combination.CHOUETTE: _("the pair of {middle}", **values),
        Combination.GRELOTTINE: _("the Grelottine, {low} + {middle} = {high}", **values),
        Combination.BLEU_ROUGE: _("the Bleu-Rouge, {low} + {middle} = {high}", **values),
        Combination.SLOUBI: _("the Sloubi of {middle}", **values),
    }[made]


def _why(reason: Reason, dice: Sequence[int]) -> str:
    low, middle, high = sorted(dice)
    values = {"low": low, "middle": middle, "high": high, "total": sum(dice)}
    return {
        Reason.CHOUETTE: _("a pair, {middle} × {middle}", **values),
        Reason.GRELOTTINE: _("a Grelottine, {high} × {high}", **values),
        Reason.LAST_TO_SLAP: _("last to slap, so the sum of the dice is lost"),
        Reason.BLEU_ROUGE: _("a Bleu-Rouge, {low} × {low} + {high} × {high}", **values),
        Reason.VOLETTE: _("first to call the Bleu-Rouge"),
        Reason.SLOUBI: _("a Sloubi, {low} × {low} + 2 × {low}", **values),
        Reason.SLOUBI_STOPPED: _("a Sloubi stopped on a score, {low} × {low} + 3 × {total}", **values),
        Reason.RIGHT_STOP: _("stopped on a score, 2 × {total}", **values),
        Reason.WRONG_STOP: _("stopped on nobody's score"),
        Reason.NO_STOP: _("the chant was never stopped"),
        Reason.FAILED_SIROP: _("the sirop failed, so the sum of the dice is lost"),
        Reason.RIGHT_GUESS: _("guessed the die, for half of {total}", **values),
        Reason.RAISE_WON: _("the challenge is won"),
        Reason.RAISED: _("paid to the challenger"),
        Reason.RAISE_LOST: _("the challenge is lost"),
    }[reason]


def no_sirop(state: ChouetteState) -> str:
    """Why a die may not be rolled again."""
    if state.sirop is not None:
        return _("There is only one sirop in a turn.")
    if combination(state.dice) is Combination.SLOUBI:
        return _("There is no sirop from three of a kind.")
    return _("That die is one of a pair. Only the odd die may be rolled again.")


def described(state: ChouetteState, names: Sequence[str]) -> str:
    turn = whose_turn(state, names)
    if state.phase in (Phase.CHOICE, Phase.RACE):
        turn = _("{name} has thrown {dice}", name=names[state.turn], dice=listed(state.dice))
    return f"{turn if state.actor is None else turn + '.'} {standing(state, names)}"


def standing(state: ChouetteState, names: Sequence[str]) -> str:
    scores = ", ".join(f"{name} {number(score)}" for name, score in zip(names, state.scores, strict=True))
    return _("The scores are hidden.") if scores_hidden(state) else _("Scores: {scores}.", scores=scores)
