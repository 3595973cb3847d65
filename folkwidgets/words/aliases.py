"""Made-up names, so that no pupil's real one is ever stored. A name is kept as a number, and said in any language."""

from folkwidgets.words.language import _

ANIMALS, SYMBOLS = 40, 8
ALIASES = [range(ANIMALS * band, ANIMALS * (band + 1)) for band in range(10)]
"""In bands: the first has each animal once, and the later ones add a number."""


def alias_name(alias: int) -> str:
    animals = (
        *(_("Otter"), _("Heron"), _("Fox"), _("Panda"), _("Dolphin"), _("Lynx"), _("Koala"), _("Falcon")),
        *(_("Tiger"), _("Beaver"), _("Zebra"), _("Puffin"), _("Gecko"), _("Bison"), _("Swan"), _("Jaguar")),
        *(_("Hedgehog"), _("Toucan"), _("Llama"), _("Wolf"), _("Squirrel"), _("Pelican"), _("Gazelle"), _("Eagle")),
        *(_("Hummingbird"), _("Lion"), _("Salamander"), _("Kangaroo"), _("Ibis"), _("Cheetah"), _("Dragonfly")),
        *(_("Reindeer"), _("Flamingo"), _("Iguana"), _("Seahorse"), _("Robin"), _("Panther"), _("Orca"), _("Puma")),
        _("Antelope"),
    )
    band, animal = divmod(alias, ANIMALS)
    return f"{animals[animal]} {band + 1}" if band else animals[animal]


def alias_symbol(alias: int) -> str:
    """The name of a sprite."""
    return f"piece-{(alias + alias // ANIMALS) % SYMBOLS}"
