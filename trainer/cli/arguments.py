"""The arguments that commands share: a deck, and lists of its cards."""

from pathlib import Path

import click

from trainer.formats.card_lists import CardListError, parse_card_list
from trainer.karuta.cards import Card, Deck

deck_option = click.option(
    "--deck",
    "deck_name",
    metavar="D",
    help="A deck's id, or the path of a deck file.  [default: hyakunin-isshu]",
)


def open_deck(name: str | None) -> Deck:
    # Imported here, so that --help does not wait for pydantic.
    from trainer.formats.decks import DeckError, parse_deck
    from trainer.services.decks import find_deck, shipped_decks

    if name is None:
        return find_deck()
    if name in shipped_decks():
        return find_deck(name)
    if not Path(name).is_file():
        known = ", ".join(shipped_decks())
        raise click.ClickException(f"--deck: {name!r} is neither a file nor one of: {known}")
    try:
        return parse_deck(Path(name).read_bytes())
    except DeckError as error:
        raise click.ClickException(f"--deck: {name!r} is not a deck file: {error}") from error


def deck_by_id(deck_id: str, place: str) -> Deck:
    """The deck that a file names. It is never taken for a path."""
    from trainer.services.decks import shipped_decks

    if deck_id not in shipped_decks():
        known = ", ".join(shipped_decks())
        raise click.ClickException(f"{place}: {deck_id!r} is not one of: {known}")
    return shipped_decks()[deck_id]


def listed_cards(argument: str, text: str, deck: Deck) -> tuple[Card, ...]:
    try:
        return parse_card_list(text, deck)
    except CardListError as error:
        raise click.ClickException(f"{argument}: {error}") from error
