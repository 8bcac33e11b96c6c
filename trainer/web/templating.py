"""What every template can use."""

import re

from flask import Flask
from markupsafe import Markup, escape

from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations
from trainer.karuta.romaji import romanise
from trainer.web.context import visitor
from trainer.web.language import browser_messages, day_text, language, localised, t


def equip_templates(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        t=t,
        language=language,
        visitor=visitor,
        browser_messages=browser_messages,
        kimariji_length=_kimariji_length,
        shows_romaji=_shows_romaji,
    )
    app.jinja_env.filters.update(
        localised=localised, day=day_text, highlighted=_highlighted, romaji=_opening_in_romaji
    )


def _kimariji_length(deck: Deck, card: Card) -> int:
    """The length of a card's kimariji with the whole deck unread."""
    return relations(deck).kimariji[card].length


def _shows_romaji() -> bool:
    account = visitor()
    return account.preferences.romaji != "never" if account else language() == "en"


def _opening_in_romaji(card: Card, length: int) -> str:
    return "".join(map(romanise, card.upper.sounds[:length]))


def _highlighted(mnemonic: str) -> Markup:
    """A mnemonic marks the parts that it links with [brackets]."""
    return Markup(re.sub(r"\[(.+?)\]", r"<mark>\1</mark>", str(escape(mnemonic))))
