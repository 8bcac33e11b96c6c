"""The pictures and recordings of an archive. Each is decoded afresh, as an upload would be."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from trainer.formats.deck_archives import DeckArchive
from trainer.formats.decks import with_every_card
from trainer.formats.pictures import Picture, PictureError, read_picture
from trainer.formats.tables import TableError
from trainer.karuta.cards import Card, Deck
from trainer.services.accounts import Account
from trainer.services.errors import Conflict, Invalid
from trainer.services.voices.recordings import QUOTA_MB, add_recordings, checked_recording
from trainer.services.voices.store import add_voice, voices_for
from trainer.speech.recorded import Recording


def checked_pictures(archive: DeckArchive, names: Iterable[str]) -> dict[str, Picture]:
    """By their names in the archive. Raises TableError."""
    pictures = {}
    for name in sorted(names):
        try:
            pictures[name] = read_picture(archive.picture(name))
        except PictureError as error:
            raise TableError("error.deck.picture", name=name) from error
    return pictures


def with_pictures(deck: Deck, pictures: Mapping[str, Picture]) -> Deck:
    """A stored picture is named by its content."""

    def renamed(card: Card) -> Card:
        picture = pictures.get(card.picture)
        return replace(card, picture=picture.name) if picture else card

    return with_every_card(deck, renamed)


def checked_voices(
    archive: DeckArchive, deck: Deck, cards: Mapping[int, Card]
) -> dict[str, list[Recording]]:
    """By the voice's name. `cards` are the deck's, by their ids in the archive."""
    voices = defaultdict(list)
    size = 0
    for take in {(take.voice, take.card, take.half): take for take in archive.takes}.values():
        if (card := cards.get(take.card) if take.card else deck.opening) is None:
            continue
        audio, times_ms = archive.audio(take), take.times_ms or None
        try:
            recording = checked_recording(deck, card, take.half, audio, times_ms, exact=take.exact)
        except Invalid as error:
            raise TableError("error.deck.recording", name=take.file[:100]) from error
        voices[" ".join(take.voice.split())].append(recording)
        # Many takes may name one file, so the archive's size does not bound theirs.
        if (size := size + len(recording.flac)) > QUOTA_MB * 1_000_000:
            raise Conflict("error.voice.quota", megabytes=QUOTA_MB)
    return voices


def store_voices(
    connection: Connection,
    maker: Account | None,
    deck: Deck,
    voices: Mapping[str, list[Recording]],
    now: datetime,
) -> None:
    """Each goes into the maker's voice of the same name, if the deck has one."""
    theirs = voices_for(connection, maker, deck=deck.id, maker_id=maker and maker.id)
    ids = {voice.name: voice.id for voice in theirs}
    for name, recordings in voices.items():
        voice_id = ids.get(name) or add_voice(connection, maker, deck, name, now)
        add_recordings(connection, voice_id, recordings)
