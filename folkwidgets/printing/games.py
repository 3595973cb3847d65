"""The sheets that keep score: La Chouette's, and the ladder of osselets."""

from folkwidgets.games.chouette import words as chouette_words
from folkwidgets.printing.flow import Sheet
from folkwidgets.printing.marks import BOLD, LABEL, SMALL, Style
from folkwidgets.printing.ruled_tables import BLANK, Cell, Row, fill, header, table
from folkwidgets.rules import chouette, osselets
from folkwidgets.rules.chouette import Combination
from folkwidgets.tallies import recordings
from folkwidgets.words import _

PLAYERS = 6
_NOTE = Style(8.5)


def score_sheet(sheet: Sheet) -> None:
    sheet.head(chouette_words.title(school=True))
    target = chouette.start().options.target
    sheet.text(
        _("Throw three dice. A combination counts only if it is called. First to {target}.", target=target), gap=6
    )
    points = {
        Combination.CHOUETTE: _("The thrower calls, and scores the pair’s face squared."),
        Combination.GRELOTTINE: _(
            "All slap the table. The thrower scores the highest die squared; the last to slap loses the sum."
        ),
        Combination.BLEU_ROUGE: _("The first to call and the thrower each score low² + high²."),
        Combination.SLOUBI: _(
            "The thrower calls, hides this sheet, counts aloud and scores face² + 2 × face. Stop the count on a score: "
            "you win 2 × sum, and the thrower has face² + 3 × sum instead. A wrong stop loses the sum; with no stop, "
            "all the others lose it."
        ),
    }
    examples = {each.key: each for each in recordings.dice().outcomes}
    rows = [
        Row(
            [
                Cell(examples[made].label, LABEL, examples[made].sprites, face=15),
                Cell(chouette_words.when_to_shout(made)),
                Cell(chouette_words.shout(made, school=True)),
                Cell(scored, Style(8), centred=False),
            ]
        )
        for made, scored in points.items()
    ]
    head = Row([header(_("Combination"), span=2), header(_("Shout")), header(_("Points"))])
    table(sheet, [72, 84, 72, sheet.width - 228], [head], rows, gap=6)
    sirop = _(
        "Sirop: with nothing, roll one die again for any combination; with a pair, roll the odd die for a Sloubi. "
        "If it fails, lose the sum. Whoever guesses the die wins half the sum, rounded up. No score goes below 0."
    )
    sheet.text(sirop, _NOTE, gap=6)
    names = Row([header(_("Name")), *[Cell(span=2)] * PLAYERS], 26)
    columns = Row([header(_("Round")), *[Cell("+ / −", SMALL), Cell(_("Total"), SMALL)] * PLAYERS])
    rounds = [Row([Cell(str(n + 1), SMALL), *[BLANK] * 2 * PLAYERS]) for n in range(int(sheet.left - 60) // 20)]
    fill(sheet, [44, *[(sheet.width - 44) / PLAYERS / 2] * 2 * PLAYERS], [names, columns], rounds, tallest=30)


def ladder(sheet: Sheet) -> None:
    sheet.head(sheet.title)
    rules = _(
        "Cast five bones and choose one, the mother. Toss her, turn or pick up bones with the same hand, and catch "
        "her. A bone must show the stage’s face before you pick it up. A drop or a missed sweep ends your turn, and "
        "you start that stage again next time. Climb from the bottom, and tick each stage that you finish."
    )
    sheet.text(rules, _NOTE, gap=6)
    sweeps = {1: _("one at a time"), 2: _("two, then two"), 3: _("three and one"), 4: _("all four at once")}
    rows = []
    for stage in reversed(osselets.STAGES):
        shown = [stage.face] * stage.size if stage.face else osselets.FACES
        cells = [
            Cell(str(stage), BOLD, centred=False, shaded=stage.size == 1),
            Cell(sprites=[f"bone-{face}" for face in shown], face=20, centred=False),
            Cell(sweeps[stage.size] if stage.face else _("four different faces, all at once"), centred=False),
        ]
        rows.append(Row([*cells, *[BLANK] * 4]))
    head = Row([header(_("Name"), centred=False, span=3), *[BLANK] * 4], 28)
    fill(sheet, [70, 135, 100, *[(sheet.width - 305) / 4] * 4], [head], rows, tallest=42)
