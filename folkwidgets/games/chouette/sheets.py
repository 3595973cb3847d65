"""A score sheet to print, with the rules at its head."""

from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import LABEL, SMALL, Style
from folkwidgets.drawing.paper.ruled_tables import BLANK, Cell, Row, fill, header, table
from folkwidgets.games.chouette import GAME
from folkwidgets.games.chouette import words as chouette_words
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import Combination
from folkwidgets.tallies import recordings
from folkwidgets.words import _

PLAYERS = 6


def score_sheet(sheet: Sheet) -> None:
    sheet.head(GAME.short_title)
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
    sheet.text(sirop, Style(8.5), gap=6)
    names = Row([header(_("Name")), *[Cell(span=2)] * PLAYERS], 26)
    columns = Row([header(_("Round")), *[Cell("+ / −", SMALL), Cell(_("Total"), SMALL)] * PLAYERS])
    rounds = [Row([Cell(str(n + 1), SMALL), *[BLANK] * 2 * PLAYERS]) for n in range(int(sheet.left - 60) // 20)]
    fill(sheet, [44, *[(sheet.width - 44) / PLAYERS / 2] * 2 * PLAYERS], [names, columns], rounds, tallest=30)
