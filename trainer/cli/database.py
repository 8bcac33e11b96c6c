"""Opening the database for a command, and wording what goes wrong."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from alembic.util import CommandError
from sqlalchemy.exc import SQLAlchemyError

from trainer.config import Config
from trainer.db.database import Database
from trainer.services.errors import Refusal
from trainer.web.language import translate


@contextmanager
def refusals_in_one_line() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(translate(refusal.key, "en", **refusal.values)) from refusal
    # A URL that names a driver which is not installed raises ImportError.
    except (SQLAlchemyError, CommandError, ImportError) as error:
        cause = str(error).splitlines()[0]
        raise click.ClickException(f"cannot open the database: {cause}") from error


@contextmanager
def open_database() -> Iterator[Database]:
    """Slow to import, so commands import it only when they run."""
    with refusals_in_one_line(), closing(Database(Config.from_environment())) as db:
        db.migrate()
        yield db
