"""`karuta read`."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from trainer.cli.arguments import deck_option, listed_cards, open_deck
from trainer.config import Config

_OUTPUT = click.Path(
    dir_okay=False, readable=False, writable=True, resolve_path=True, path_type=Path
)


@click.command()
@click.argument("numbers", metavar="LIST")
@click.option("--out", type=_OUTPUT, required=True, metavar="F.wav", help="The WAV file to write.")
@click.option(
    "--timings", type=_OUTPUT, metavar="F.json", help="Also write when each sound starts and ends."
)
@deck_option
def read(numbers: str, out: Path, timings: Path | None, deck_name: str | None) -> None:
    """Write a match reading of some cards to a WAV file.

    LIST is card numbers joined by commas, in the order to read them, such as 17,3,42.
    """
    # Imported here, so that the other commands start quickly.
    from trainer.speech.clips import VoiceError
    from trainer.speech.library import ClipLibrary
    from trainer.speech.reading import match_reading

    deck = open_deck(deck_name)
    cards = listed_cards("LIST", numbers, deck)
    if not cards and not deck.opening:
        raise click.ClickException("LIST is empty, and the deck has no opening poem to read")
    if out == timings:
        raise click.ClickException("--out and --timings name the same file")
    library = ClipLibrary(Config.from_environment().clip_dir)
    # Both drafts are begun before the slow chanting, and neither is kept until both are whole.
    with ExitStack() as drafts:
        wav_draft = drafts.enter_context(_draft_of(out))
        timings_draft = drafts.enter_context(_draft_of(timings)) if timings else None
        try:
            reading = match_reading(library, deck, cards)
        except VoiceError as error:
            raise click.ClickException(f"{error}: it reads only Japanese kana") from error
        wav_draft.write_bytes(reading.wav)
        if timings_draft:
            timings_draft.write_text(json.dumps(reading.timings), encoding="utf-8")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """A file beside `path`, which takes its place only if the block succeeds."""
    with ExitStack() as cleanup:
        try:
            if path.exists() and not path.is_file():
                raise click.ClickException(f"cannot write {path}: it is not an ordinary file")
            folder = cleanup.enter_context(TemporaryDirectory(dir=path.parent))
        except OSError as error:
            raise click.ClickException(f"cannot write {path}: {error.strerror}") from error
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)
