"""A report's sentences as plain text, for its files and for the command."""

from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations
from trainer.reporting.remarks import Remark
from trainer.reporting.times import Setting
from trainer.web.language import catalogue, t, translate


def sentence(remark: Remark, deck: Deck, language: str) -> str:
    text = translate(f"report.say.{remark.name}", language, **remark.values)
    cards = " / ".join(card_name(deck, card) for card in remark.cards)
    return f"{text} {cards}".strip()


def card_name(deck: Deck, card: Card) -> str:
    return relations(deck).kimariji[card].text


def setting_text(setting: Setting) -> str:
    sizes = "–".join(map(str, sorted({setting.fewest_cards, setting.most_cards})))
    field = "report.setting.territories" if setting.territories else "report.setting.grid"
    # The browser names the voice and the input, so either may be one that has no message.
    means = (f"voice.{setting.voice}", f"report.input.{setting.input}")
    return " · ".join([t(field, cards=sizes), *(t(key) for key in means if key in catalogue())])
