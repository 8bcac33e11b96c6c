"""The game's rules, free of web, storage and clock. The names listed here are the public API."""

from trainer.karuta.cards import Card, Half
from trainer.karuta.kimariji import Kimariji, kimariji_in_play, territory_kimariji

__all__ = ["Card", "Half", "Kimariji", "kimariji_in_play", "territory_kimariji"]
