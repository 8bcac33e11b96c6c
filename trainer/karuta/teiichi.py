"""A teiichi: a player's fixed place for each card."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from trainer.karuta.cards import Card
from trainer.karuta.field import Edge, Row


class Part(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


@dataclass(frozen=True)
class Place:
    row: Row
    part: Part
    rank: int
    """Its order in the zone: from the edge inward, or in the centre from the left."""

    @property
    def edge(self) -> Edge | None:
        return None if self.part is Part.CENTRE else Edge(self.part)


Teiichi = Mapping[Card, Place]
