"""Are real dice fair? One file of public names, as a teacher's own lesson is, so it holds its own French."""

from fractions import Fraction
from math import comb, sqrt
from random import Random
from typing import TYPE_CHECKING, Any

from folkwidgets.lessons import (
    Choice,
    Entry,
    Lesson,
    Picture,
    Pool,
    Prediction,
    Question,
    Recording,
    Simulation,
    Throwing,
    Writing,
)
from folkwidgets.words import language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# W. F. R. Weldon's throws of 12 dice (1894), as Karl Pearson gives them (1900): those with no five or six, with one,
# and so on to ten or more.
WELDON = (185, 1149, 3265, 5475, 6114, 5194, 3067, 1331, 403, 105, 18)
# Zacariah Labby's repeat by machine (2009): the faces 1 to 6.
LABBY = (53_222, 52_118, 52_465, 52_338, 52_244, 53_285)

HANDFUL, THROWS = 12, sum(WELDON)
DICE = HANDFUL * THROWS
HIGH = sum(high * throws for high, throws in enumerate(WELDON))
"""Weldon's fives and sixes, at the least: "ten or more" counts as ten."""
FAIR, TILTED = Fraction(1, 3), HIGH / DICE
PAIRS, EACH = 15, 40
CLASS = PAIRS * EACH
GAP = round(TILTED - FAIR, 4)

WOOD, PALE, RED, INK = "#c89b63", "#dbe3ee", "#b8402a", "#33261c"


def say(english: str, french: str) -> str:
    return french if language() == "fr" else english


def n(value: float | Fraction, decimals: int = 0) -> str:
    english = f"{float(value):,.{decimals}f}".replace("-", "−")
    return say(english, english.replace(",", "\u202f").replace(".", ","))


def percent(share: float | Fraction, decimals: int = 0) -> str:
    return n(100 * share, decimals) + say("%", "\u202f%")


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + n(value)


def spread(throws: int, chance: Fraction = FAIR) -> float:
    """The standard deviation of a count."""
    return sqrt(throws * chance * (1 - chance))


def expected() -> list[float]:
    """What fair dice would give in place of WELDON, on average."""
    ways = [THROWS * comb(HANDFUL, k) * FAIR**k * (1 - FAIR) ** (HANDFUL - k) for k in range(HANDFUL + 1)]
    return [*map(float, ways[:10]), float(sum(ways[10:]))]


# The simulations.


def one_class(rng: Random, chance: float) -> str:
    """Its share of fives and sixes, to the nearest per cent."""
    high = sum(rng.choices((1, 0), cum_weights=(chance, 1), k=CLASS))
    return str((100 * high + CLASS // 2) // CLASS) + say(" in 100", " sur 100")


def fair_class(rng: Random) -> str:
    return one_class(rng, float(FAIR))


def tilted_class(rng: Random) -> str:
    return one_class(rng, TILTED)


def classes(count: int) -> str:
    one = say("simulated class", "classe simulée")
    return f"{n(count)} {one if count == 1 else say('simulated classes', 'classes simulées')}"


# The pictures.


def weldon_chart(ax: "Axes") -> None:
    gaps = [seen - fair for seen, fair in zip(WELDON, expected(), strict=True)]
    rows = range(len(WELDON))
    ax.bar_label(ax.barh(rows, gaps, color=WOOD), list(map(signed, gaps)), padding=3, size=9)
    ax.axvline(0, color=INK, linewidth=1)
    ax.set_yticks(rows, [*map(str, rows[:-1]), "≥ 10"])
    ax.set(xlim=(-255, 255), ylim=(10.6, -0.6), xticks=[], ylabel=say("Fives and sixes in 12", "Cinq et six sur 12"))
    ax.set_xlabel(say("Gap from fair dice", "Écart à des dés équilibrés"))
    ax.set_title(say("Weldon’s real throws, 1894 (Pearson, 1900)", "Lancers réels de Weldon, 1894 (Pearson, 1900)"))
    counts = ax.secondary_yaxis("right")
    counts.set_yticks(rows, list(map(n, WELDON)))
    counts.set_ylabel(say("Throws that he counted", "Lancers qu’il a comptés"))


def luck_chart(ax: "Axes") -> None:
    for row, (throws, name) in enumerate([(CLASS, say("A class", "Une classe")), (DICE, "Weldon")]):
        reach = 2 * spread(throws) / throws
        ax.barh(row, 2 * reach, 0.34, float(FAIR) - reach, color=PALE, edgecolor=INK, linewidth=0.8)
        ax.text(0.291, row - 0.26, say(f"{name}: {n(throws)} dice", f"{name}\u00a0: {n(throws)} dés"), size=9.5)
    ax.axvline(TILTED, color=RED, linewidth=1.5, linestyle="--")
    ax.text(
        TILTED + 0.002, 0.9, say("Weldon’s share", "Part de Weldon") + f"\n{percent(TILTED, 2)}", color=RED, va="top"
    )
    ticks = [0.30, 0.32, 0.34, 0.36]
    ax.set_xticks(ticks, list(map(percent, ticks)))
    ax.set(xlim=(0.29, 0.375), ylim=(1.45, -0.6), yticks=[])
    ax.set_xlabel(say("Share of fives and sixes", "Part des cinq et des six"))
    ax.set_title(say("Where fair dice land, 19 times in 20", "Où tombent des dés équilibrés, 19 fois sur 20"))
    ax.spines["left"].set_visible(False)


def labby_chart(ax: "Axes") -> None:
    reach, gaps = 2 * spread(DICE, Fraction(1, 6)), [count - DICE / 6 for count in LABBY]
    luck = say("Fair dice, 19 times in 20", "Dés équilibrés, 19 fois sur 20")
    ax.axhspan(-reach, reach, color=PALE, label=luck)
    ax.bar_label(ax.bar(range(6), gaps, 0.6, color=WOOD), list(map(signed, gaps)), padding=2, size=9)
    ax.axhline(0, color=INK, linewidth=1)
    ax.set_xticks(range(6), [f"{face}\n{n(count)}" for face, count in enumerate(LABBY, start=1)], size=9)
    ax.set(ylim=(-660, 830), yticks=[], xlabel=say("Face, and its count", "Face, et son effectif"))
    ax.set_ylabel(say(f"Count − {n(DICE / 6)}", f"Effectif − {n(DICE / 6)}"))
    ax.set_title(say("Labby’s real throws, 2009", "Lancers réels de Labby, 2009"))
    ax.legend(loc="upper center", fontsize=8.5, handlelength=1, borderpad=0)


# The questions.


def our_share(work: Any, faces: str = "56") -> Fraction | None:
    return Fraction(sum(work.pooled[face] for face in faces), work.pooled.total()) if work.pooled.total() else None


def our_working(work: Any) -> str:
    if not (throws := work.pooled.total()):
        return ""
    counted = f"{work.pooled['5'] + work.pooled['6']}/{throws}"
    low, high = (percent(min(max(FAIR + side * 2 * spread(throws) / throws, 0), 1), 1) for side in (-1, 1))
    return say(
        f"That is {counted}. With as many throws, fair dice give from {low} to {high}, about 19 times in 20.",
        f"C’est {counted}. En autant de lancers, des dés équilibrés donnent de {low} à {high}, environ 19 fois sur 20.",
    )


def our_question() -> Question:
    only_sixes = say("That is the sixes alone. Add the fives.", "Ce ne sont que les six. Ajoutez les cinq.")
    return Question(
        "share",
        say(
            "What share of the class’s throws were a five or a six?",
            "Quelle part des lancers de la classe a donné un cinq ou un six ?",
        ),
        our_share,
        out_of=lambda work: work.pooled.total(),
        slips=lambda work: {our_share(work, "6") or 0: only_sixes},
        hint=say(
            "Add the two counts, and divide by all the throws.",
            "Additionnez les deux effectifs, puis divisez par le nombre de lancers.",
        ),
        working=our_working,
    )


def weldon_questions() -> list[Question]:
    mean, wide = DICE * FAIR, spread(DICE)
    extra = HIGH - mean
    return [
        Question(
            "expect",
            say(
                f"In all, Weldon read {n(DICE)} dice. How many fives and sixes would fair dice give, on average?",
                f"En tout, Weldon a lu {n(DICE)} dés. Combien de cinq et de six des dés équilibrés "
                "donneraient-ils, en moyenne ?",
            ),
            mean,
            "count",
            slips={
                DICE // 6: say("That is for one face. He counted two.", "C’est pour une face. Il en comptait deux."),
                DICE // 2: say(
                    "That is half. Two faces in six is less.", "C’est la moitié. Deux faces sur six, c’est moins."
                ),
            },
            hint=say(
                "Multiply the number of dice by the chance of a five or a six.",
                "Multipliez le nombre de dés par la probabilité d’un cinq ou d’un six.",
            ),
            working=say(
                f"Two faces in six make a third of {n(DICE)}.", f"Deux faces sur six font le tiers de {n(DICE)}."
            ),
        ),
        Question(
            "spread",
            say(
                r"Luck moves that count. Its standard deviation is $\sqrt{n p (1 - p)}$, for $n$ dice and a chance "
                "$p$. Work it out for Weldon, to the nearest whole number.",
                r"Le hasard fait varier ce nombre. Son écart type est $\sqrt{n p (1 - p)}$, pour $n$ dés et une "
                "probabilité $p$. Calculez-le pour Weldon, à l’unité près.",
            ),
            wide,
            "number",
            slips={
                round(wide**2): say(
                    "That is the variance. Take its square root.", "C’est la variance. Prenez sa racine carrée."
                ),
                round(sqrt(mean)): say("You have left out $1 - p$.", "Vous avez oublié $1 - p$."),
                round(spread(THROWS)): say(
                    "That counts his throws. Each throw had 12 dice.", "Vous comptez ses lancers. Chacun avait 12 dés."
                ),
            },
            hint=say(
                rf"Use $n = {DICE}$ and $p = \frac{{1}}{{3}}$.", rf"Prenez $n = {DICE}$ et $p = \frac{{1}}{{3}}$."
            ),
            working=say(
                "Fair dice stay within two standard deviations of their average, about 19 times in 20.",
                "Des dés équilibrés restent à moins de deux écarts types de leur moyenne, environ 19 fois sur 20.",
            ),
            decimals=0,
        ),
        Question(
            "far",
            say(
                f"Weldon got at least {n(HIGH)} fives and sixes. How many standard deviations above the average is "
                "that, to one decimal?",
                f"Weldon a obtenu au moins {n(HIGH)} cinq et six. À combien d’écarts types au-dessus de la moyenne "
                "est-ce, au dixième près ?",
            ),
            float(extra) / wide,
            "number",
            slips={
                extra: say(
                    "That is how many extra he got. Divide by the standard deviation.",
                    "C’est son excédent. Divisez-le par l’écart type.",
                ),
                round(HIGH / wide, 1): say("Take away the average first.", "Retranchez d’abord la moyenne."),
            },
            hint=say(
                "Take away the average, and divide by the standard deviation.",
                "Retranchez la moyenne, puis divisez par l’écart type.",
            ),
            working=say(
                f"That is {n(extra)} ÷ {n(wide)}. Fair dice go so far less than once in a million tries.",
                f"C’est {n(extra)} ÷ {n(wide)}. Des dés équilibrés vont aussi loin moins d’une fois sur un million.",
            ),
            decimals=1,
            also=[extra / round(wide)],
        ),
    ]


def class_questions() -> list[Question]:
    extra, wide = round(CLASS * (TILTED - FAIR), 1), spread(CLASS)
    needed = float(4 * FAIR * (1 - FAIR)) / GAP**2
    return [
        Question(
            "near",
            say(
                f"In a class’s {CLASS} throws, Weldon’s dice would give {n(extra, 1)} more fives and sixes than fair "
                "dice, on average. How many standard deviations is that, to two decimals?",
                f"Sur les {CLASS} lancers d’une classe, les dés de Weldon donneraient en moyenne {n(extra, 1)} cinq et "
                "six de plus que des dés équilibrés. Combien d’écarts types cela fait-il, au centième près ?",
            ),
            extra / wide,
            "number",
            slips={
                round(extra / spread(DICE), 2): say(
                    f"That uses Weldon’s standard deviation. Work it out again for $n = {CLASS}$.",
                    f"C’est avec l’écart type de Weldon. Recalculez-le pour $n = {CLASS}$.",
                ),
                round(wide, 2): say(
                    "That is the standard deviation. Divide the extra by it.",
                    "C’est l’écart type. Divisez l’excédent par ce nombre.",
                ),
            },
            hint=say(
                f"First find the standard deviation for $n = {CLASS}$.",
                f"Cherchez d’abord l’écart type pour $n = {CLASS}$.",
            ),
            working=say(
                f"That is {n(extra, 1)} ÷ {n(wide, 1)}. The bias is the same, but luck hides it.",
                f"C’est {n(extra, 1)} ÷ {n(wide, 1)}. Le biais est le même, mais le hasard le cache.",
            ),
            decimals=2,
            also=[extra / round(wide, 1), extra / round(wide)],
        ),
        Question(
            "needed",
            say(
                f"Weldon’s share is {n(GAP, 4)} above a third. For about what $n$ does the reach of luck, "
                r"$2 \sqrt{\frac{p (1 - p)}{n}}$, shrink to that?",
                f"La part de Weldon dépasse un tiers de {n(GAP, 4)}. Pour quel $n$, environ, la portée du hasard, "
                r"$2 \sqrt{\frac{p (1 - p)}{n}}$, descend-elle à cette valeur ?",
            ),
            round(needed),
            "number",
            slips={
                round(needed / 4): say(
                    "That is for one standard deviation. Keep the 2.", "C’est pour un seul écart type. Gardez le 2."
                ),
                round(needed / 2): say("Square the 2 as well.", "Élevez aussi le 2 au carré."),
            },
            hint=say(
                r"Square both sides, with $p = \frac{1}{3}$, and solve for $n$.",
                r"Élevez les deux membres au carré, avec $p = \frac{1}{3}$, puis isolez $n$.",
            ),
            working=say(
                f"That is about {n(needed / CLASS)} classes. Even then, the bias would show only half the time.",
                f"C’est environ {n(needed / CLASS)} classes. Même alors, le biais ne se verrait qu’une fois sur deux.",
            ),
            within=1000,
        ),
    ]


def labby_question() -> Choice:
    high, one_face = sum(LABBY[4:]), spread(DICE, Fraction(1, 6))
    one, six = (n((LABBY[face] - DICE / 6) / one_face, 1) for face in (0, 5))
    together = n(float(high - DICE * FAIR) / spread(DICE), 1)
    return Choice(
        "labby",
        say("What do Labby’s counts show?", "Que montrent les effectifs de Labby ?"),
        [
            (
                say("Too many fives and sixes, like Weldon’s.", "Trop de cinq et de six, comme chez Weldon."),
                say(
                    f"Together they make {percent(high / DICE, 2)}, only {together} standard deviations above a third.",
                    f"Ensemble, ils font {percent(high / DICE, 2)}, à {together} écart type seulement d’un tiers.",
                ),
            ),
            (
                say("Nothing but luck: his dice were fair.", "Rien que du hasard : ses dés étaient équilibrés."),
                say("Look at the bars that leave the band.", "Regardez les barres qui sortent de la bande."),
            ),
            (
                say("Too many ones and sixes.", "Trop de un et de six."),
                say(
                    f"They are {one} and {six} standard deviations too high, and on opposite faces. Counting only "
                    "fives and sixes together would have missed it.",
                    f"Ils sont trop hauts de {one} et {six} écarts types, et sur des faces opposées. En ne comptant "
                    "que les cinq et les six ensemble, on ne l’aurait pas vu.",
                ),
            ),
        ],
        2,
    )


def calculate() -> list[Any]:
    counts = say(", ", " ; ").join(map(n, WELDON))
    low, high = ([percent(FAIR + side * 2 * spread(size) / size, 1) for size in (CLASS, DICE)] for side in (-1, 1))
    return [
        Picture(
            "weldon",
            say(
                f"Weldon threw 12 dice {n(THROWS)} times. Each bar is his count, less what fair dice give on average.",
                f"Weldon a lancé 12 dés {n(THROWS)} fois. Chaque barre est son effectif, moins ce que donnent en "
                "moyenne des dés équilibrés.",
            ),
            weldon_chart,
            say(
                f"Weldon’s throws, from no five or six to ten or more: {counts}. Up to four, every count is below "
                "that of fair dice. From five, every count is above it.",
                f"Les lancers de Weldon, de zéro à dix cinq ou six et plus : {counts}. Jusqu’à quatre, chaque effectif "
                "est sous celui de dés équilibrés. À partir de cinq, il est au-dessus.",
            ),
        ),
        *weldon_questions(),
        Picture(
            "luck",
            say(
                "Each band is two standard deviations on either side of a third. Which one leaves Weldon’s share out?",
                "Chaque bande s’étend à deux écarts types de part et d’autre d’un tiers. Laquelle exclut la part de "
                "Weldon ?",
            ),
            luck_chart,
            say(
                f"With {CLASS} dice, the band runs from {low[0]} to {high[0]}. With {n(DICE)}, it runs from {low[1]} "
                f"to {high[1]}. Weldon’s share is {percent(TILTED, 2)}.",
                f"Avec {CLASS} dés, la bande va de {low[0]} à {high[0]}. Avec {n(DICE)}, elle va de {low[1]} à "
                f"{high[1]}. La part de Weldon est de {percent(TILTED, 2)}.",
            ),
        ),
        *class_questions(),
        Picture(
            "faces",
            say(
                "In 2009, Zacariah Labby had a machine throw as many dice, and counted every face.",
                "En 2009, Zacariah Labby a fait lancer autant de dés par une machine, et a compté chaque face.",
            ),
            labby_chart,
            say(
                f"The faces 1 to 6 came {', '.join(map(n, LABBY))} times. Fair dice give {n(DICE / 6)} each, and "
                f"stay within {n(2 * spread(DICE, Fraction(1, 6)))} of that 19 times in 20.",
                f"Effectifs des faces 1 à 6 : {' ; '.join(map(n, LABBY))}. Des dés équilibrés donnent {n(DICE / 6)} "
                f"pour chacune, à {n(2 * spread(DICE, Fraction(1, 6)))} près 19 fois sur 20.",
            ),
        ),
        labby_question(),
        Writing(
            "reply",
            say(
                "A friend says: “Our class got close to a third, so our dice are fair.” What do you answer?",
                "On vous dit : « Notre classe est proche d’un tiers, donc nos dés sont équilibrés. » Que "
                "répondez-vous ?",
            ),
            say(
                f"We cannot tell. In {CLASS} throws, luck alone gives from {low[0]} to {high[0]}, and dice as biased "
                "as Weldon’s would look the same. We have ruled out only a large bias. A small one takes tens of "
                "thousands of throws to show, and may be on faces that we did not count.",
                f"On ne peut pas le savoir. En {CLASS} lancers, le hasard seul donne de {low[0]} à {high[0]}, et des "
                "dés aussi biaisés que ceux de Weldon feraient de même. Seul un gros biais est exclu. Un petit demande "
                "des dizaines de milliers de lancers, et peut porter sur d’autres faces.",
            ),
        ),
    ]


def for_the_teacher() -> dict[str, Any]:
    weldon = sum((seen - fair) ** 2 / fair for seen, fair in zip(WELDON, expected(), strict=True))
    labby = sum((seen - DICE / 6) ** 2 / (DICE / 6) for seen in LABBY)
    return {
        "materials": say("A die and a calculator for each pair", "Un dé et une calculatrice par binôme"),
        "preparation": say(
            f"Thirty pupils work in {PAIRS} pairs and need {PAIRS} ordinary dice, of one make if you can. With fewer, "
            "pairs take turns. Pupils need square roots; the lesson gives the formula for a standard deviation.",
            f"Trente élèves travaillent en {PAIRS} binômes, avec {PAIRS} dés ordinaires, du même modèle si possible. "
            "S’il en manque, on lance à tour de rôle. Il faut connaître la racine carrée ; la formule de l’écart type "
            "est donnée.",
        ),
        "aim": say(
            "Pupils measure a gap in standard deviations, and see why a few hundred throws cannot show a bias that "
            "a few hundred thousand make plain.",
            "Les élèves mesurent un écart en écarts types, et voient pourquoi quelques centaines de lancers ne peuvent "
            "pas montrer un biais que des centaines de milliers rendent évident.",
        ),
        "timings": {
            "play": (
                3,
                say(
                    "Tell Weldon’s story, but not his result. Ask what could make a die unfair.",
                    "Racontez l’histoire de Weldon, sans son résultat. Demandez ce qui pourrait fausser un dé.",
                ),
            ),
            "predict": (3, say("Ask for reasons, but confirm none.", "Demandez des raisons, sans en confirmer.")),
            "throw": (
                7,
                say(
                    "One pupil throws and the other counts. Every pair stops at the same number.",
                    "L’un lance, l’autre compte. Tous les binômes s’arrêtent au même nombre.",
                ),
            ),
            "pool": (
                5,
                say(
                    "Some face will be ahead. Ask who would bet on it tomorrow.",
                    "Une face sera en tête. Demandez qui miserait sur elle demain.",
                ),
            ),
            "simulate": (
                7,
                say(
                    "Have pupils find the class’s share on both charts. Which kind of dice did they throw?",
                    "Faites repérer la part de la classe sur les deux graphiques. Quels dés a-t-elle lancés ?",
                ),
            ),
            "calculate": (
                25,
                say(
                    "Do the first standard deviation together. If time is short, leave Labby for homework.",
                    "Calculez ensemble le premier écart type. Si le temps manque, gardez Labby pour la maison.",
                ),
            ),
        },
        "misconceptions": [
            (
                say("We found no bias, so our dice are fair.", "Aucun biais trouvé, donc nos dés sont équilibrés."),
                say(
                    "The second simulation has biased dice, and its classes find none either.",
                    "La seconde simulation a des dés biaisés, et ses classes n’en trouvent pas non plus.",
                ),
            ),
            (
                say(
                    f"{percent(TILTED, 1)} is so near a third that it must be luck.",
                    f"{percent(TILTED, 1)}, c’est si près d’un tiers que ce doit être le hasard.",
                ),
                say(
                    "Near depends on the number of throws. A hundred times as many make the band ten times narrower.",
                    "Tout dépend du nombre de lancers. Avec cent fois plus, la bande est dix fois plus étroite.",
                ),
            ),
            (
                say("A bias that is certain must be large.", "Un biais certain est forcément grand."),
                say(
                    f"Weldon’s dice gave one extra five or six in about {n(round(1 / (TILTED - FAIR), -1))} dice. "
                    "No player would notice.",
                    f"Les dés de Weldon donnaient un cinq ou un six de trop sur {n(round(1 / (TILTED - FAIR), -1))} "
                    "dés environ. Aucun joueur ne le remarquerait.",
                ),
            ),
            (
                say("Labby confirmed Weldon’s result.", "Labby a confirmé le résultat de Weldon."),
                say(
                    "He threw other dice, and found another bias. His fives and sixes together are close to a third.",
                    "Ses dés étaient autres, et leur biais aussi. Ses cinq et ses six réunis font près d’un tiers.",
                ),
            ),
        ],
        "notes": [
            say(
                "The first counts are W. F. R. Weldon’s (1894), as Karl Pearson published them (1900). The counts of "
                "each face are Zacariah Labby’s (2009). Both are real throws.",
                "Les premiers effectifs sont ceux de W. F. R. Weldon (1894), publiés par Karl Pearson (1900). Ceux de "
                "chaque face sont de Zacariah Labby (2009). Ce sont des lancers réels.",
            ),
            say(
                f"The last of Weldon’s counts is of ten or more. Taking each as ten gives {n(HIGH)} fives and sixes, "
                f"which is at most {2 * WELDON[-1]} too few.",
                f"Le dernier effectif de Weldon regroupe dix et plus. En prenant dix, on a {n(HIGH)} cinq et six, "
                f"soit au plus {2 * WELDON[-1]} de moins que le vrai total.",
            ),
            say(
                "The bands are the normal approximation, for one count chosen beforehand. Among six faces, one may "
                "well leave its band by luck. Labby’s 2 is just below it; his 1 and 6 are much further out.",
                "Les bandes suivent l’approximation normale, pour un effectif choisi d’avance. Sur six faces, l’une "
                "peut en sortir par hasard. Le 2 de Labby est juste dessous ; son 1 et son 6 sont bien plus loin.",
            ),
            say(
                f"To go further: chi-square against fair dice is {n(weldon, 1)} for Weldon, with 10 degrees of "
                f"freedom, and {n(labby, 1)} for Labby, with 5. Luck gives either less than once in a thousand.",
                f"Pour aller plus loin : le khi-deux vaut {n(weldon, 1)} pour Weldon, à 10 degrés de liberté, et "
                f"{n(labby, 1)} pour Labby, à 5. Le hasard donne chacun moins d’une fois sur mille.",
            ),
            say(
                "US Common Core HSS-IC.A.2. In France, about première and terminale.",
                "En France, première et terminale environ. Aux États-Unis, Common Core HSS-IC.A.2.",
            ),
        ],
    }


def lesson() -> Lesson:
    tilted = percent(TILTED, 1)
    return Lesson(
        number="weldon",
        question=say("Are real dice fair?", "Les vrais dés sont-ils équilibrés ?"),
        idea=say("A small bias, and how many throws it takes to see it", "Un petit biais, et les lancers qu’il faut"),
        ages=(16, 99),
        rules=say(
            "A fair die shows each face with the same chance. In 1894, W. F. R. Weldon tested real dice: he threw "
            f"12 of them {n(THROWS)} times, and counted the fives and sixes.",
            "Un dé équilibré donne chaque face avec la même probabilité. En 1894, W. F. R. Weldon a testé de vrais "
            f"dés : il en a lancé 12, {n(THROWS)} fois, en comptant les cinq et les six.",
        ),
        recordings=[Recording.die()],
        example={"1": 96, "2": 104, "3": 92, "4": 101, "5": 109, "6": 98},
        **for_the_teacher(),
        steps={
            "play": [
                Throwing(
                    "twelve",
                    say(
                        "Throw 12 dice, as Weldon did, and count the fives and sixes. These ones are simulated.",
                        "Lancez 12 dés, comme Weldon, et comptez les cinq et les six. Ceux-ci sont simulés.",
                    ),
                    "dice",
                    HANDFUL,
                    lambda faces: say("Fives and sixes: ", "Cinq et six : ") + f"{sum(face > 4 for face in faces)}.",
                )
            ],
            "predict": [
                Prediction(
                    "enough",
                    say(
                        f"A fair die shows a five or a six {percent(FAIR, 1)} of the time. Suppose that yours does "
                        f"{tilted} of the time. About how many throws would you need to be fairly sure of it?",
                        f"Un dé équilibré donne un cinq ou un six dans {percent(FAIR, 1)} des cas. Supposez que le "
                        f"vôtre le fasse dans {tilted} des cas. Combien de lancers faut-il pour en être assez sûr ?",
                    ),
                    [n(50), n(500), n(5000), say(f"{n(50_000)} or more", f"{n(50_000)} ou plus")],
                    say(
                        f"{n(50_000)} or more. That is the bias of Weldon’s dice. His throws show it beyond doubt, and "
                        "a class’s cannot.",
                        f"{n(50_000)} ou plus. C’est le biais des dés de Weldon. Ses lancers le montrent sans aucun "
                        "doute, et ceux d’une classe ne le peuvent pas.",
                    ),
                )
            ],
            "throw": [
                Entry(
                    "ours",
                    say(
                        f"Throw one real die {EACH} times, and count each face.",
                        f"Lancez un vrai dé {EACH} fois, et comptez chaque face.",
                    ),
                    EACH,
                )
            ],
            "pool": [
                Pool(
                    "class",
                    say(
                        "Put every group’s throws together. Does any face look favoured?",
                        "Réunissez les lancers de tous les groupes. Une face semble-t-elle favorisée ?",
                    ),
                ),
                our_question(),
            ],
            "simulate": [
                Simulation(
                    "fair",
                    say(
                        f"Each simulated class throws a *fair* die {CLASS} times. Each row is a share of fives "
                        "and sixes, and its bar shows how many classes got it.",
                        f"Chaque classe simulée lance {CLASS} fois un dé *équilibré*. Chaque ligne est une "
                        "part de cinq et de six, et sa barre montre combien de classes l’obtiennent.",
                    ),
                    fair_class,
                    counted=classes,
                ),
                Simulation(
                    "tilted",
                    say(
                        f"Now the die is *biased*, with {tilted} of fives and sixes. Could one class tell which of "
                        "the two charts it belongs to?",
                        f"Le dé est maintenant *biaisé*, avec {tilted} de cinq et de six. Une classe pourrait-elle "
                        "savoir auquel des deux graphiques elle appartient ?",
                    ),
                    tilted_class,
                    counted=classes,
                ),
            ],
            "calculate": calculate(),
        },
    )
