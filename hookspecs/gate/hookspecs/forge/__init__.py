"""For plugins that implement `refresh_visibility` over a forge's API. It loads HTTP, so import it only on use."""

from gate.hookspecs.forge.client import Client, ForgeError, RefusedError
from gate.hookspecs.forge.survey import Forge, Item

__all__ = ["Client", "Forge", "ForgeError", "Item", "RefusedError"]
