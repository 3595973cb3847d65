"""The base of our own kinds of trait."""

from typing import TYPE_CHECKING, Any

import traitlets

if TYPE_CHECKING:
    Trait = traitlets.TraitType[Any, Any]
else:
    Trait = traitlets.TraitType  # In Colab's traitlets it takes no type arguments.
