"""Writing a command's output file whole, or not at all."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

OUTPUT_FILE = click.Path(
    dir_okay=False, readable=False, writable=True, resolve_path=True, path_type=Path
)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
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
