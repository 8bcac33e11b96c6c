"""Keeping a learner's teiichi."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import delete, insert, select

from trainer.db.database import Database
from trainer.db.own_tables import teiichi_places
from trainer.karuta.cards import Deck
from trainer.karuta.teiichi import ZONES, Teiichi, from_zones
from trainer.services.accounts import Account
from trainer.services.errors import Invalid
from trainer.services.schedule import rebuild


def teiichi_from_ids(deck: Deck, zones: Mapping[str, Sequence[int]]) -> Teiichi:
    """Every card of the deck must be there once."""
    # A draft may be older than the removal of one of its cards.
    retired = deck.by_id.keys() - deck.in_play.keys()
    zones = {zone: [card for card in cards if card not in retired] for zone, cards in zones.items()}
    listed = sorted(card for cards in zones.values() for card in cards)
    if listed != sorted(deck.in_play) or not zones.keys() <= ZONES.keys():
        raise Invalid("error.teiichi.incomplete")
    return from_zones({zone: [deck.by_id[card] for card in cards] for zone, cards in zones.items()})


def save_teiichi(
    db: Database, account: Account, deck: Deck, teiichi: Teiichi, now: datetime
) -> int:
    """Returns how many cards changed zone. Their places are untested again."""
    owner = {"account_id": account.id, "deck": deck.id}
    with db.writing() as connection:
        stored = connection.execute(select(teiichi_places).filter_by(**owner))
        since = {(old.card, old.row, old.part): old.moved_at for old in stored}
        rows, moved = [], []
        for card, place in teiichi.items():
            moved_at = since.get((card.id, place.row.value, place.part.value))
            rows.append({**owner, "card": card.id, **vars(place), "moved_at": moved_at or now})
            if moved_at is None:
                moved.append(card.id)
        # A retired card keeps its place, for when it returns.
        retired = teiichi_places.c.card.in_([card.id for card in deck.retired])
        connection.execute(delete(teiichi_places).filter_by(**owner).where(~retired))
        connection.execute(insert(teiichi_places), rows)
        rebuild(connection, account, deck.id, moved)
    return len(moved) if since else 0
