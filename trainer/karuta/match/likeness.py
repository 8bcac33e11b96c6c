"""Which cards may be taken for each other, though they are not tomofuda."""

from difflib import SequenceMatcher

import jaconv

from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations

_LIKE_SOUNDS = ("あはわや", "いひしちき", "うふつすゆ", "おほよ", "みに", "かた", "こと", "まな")
_LIKE_WORDS = 0.6
_LIKE_SHAPES = ("あおぬめ", "ねれわ", "けはほ", "るろ", "きさち", "いこり")


def rhyme(card: Card) -> tuple[str, ...]:
    """Its opening without the first consonant, which is the same for あさ and かさ."""
    first, *rest = card.upper.heard
    return jaconv.kana2alphabet(first)[-1:], *rest[:1]


def sound_alike(card: Card, other: Card) -> bool:
    """A rhyme, a like first sound with a like second, or the hiss of さ, す and せ."""
    one, two = card.upper.heard, other.upper.heard
    if card.upper.unit == "word":
        return SequenceMatcher(None, one[0], two[0]).ratio() >= _LIKE_WORDS
    mine, theirs = ([jaconv.kana2alphabet(sound) for sound in s[:2]] for s in (one, two))
    close = any(one[0] in group and two[0] in group for group in _LIKE_SOUNDS)
    same_vowels = [sound[-1:] for sound in mine] == [sound[-1:] for sound in theirs]
    same_consonant = mine[0][:-1] == theirs[0][:-1] != ""
    hiss = same_consonant and mine[0][:-1] == "s"
    return (
        rhyme(card) == rhyme(other)
        or hiss
        or (close and same_vowels)
        or (same_consonant and one[1:2] == two[1:2])
    )


def look_alike(deck: Deck, card: Card, other: Card) -> bool:
    """A card with a head kana is found by that kana, and any other by its text."""
    if card.head and other.head:
        return any({card.head, other.head} <= set(group) for group in _LIKE_SHAPES)
    return other in relations(deck).look_alikes[card]
