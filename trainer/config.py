"""Where the app finds its own files and keeps its users' data."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries templates/, static/ and decks/ inside the package; a checkout, beside it.
ASSETS = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Config:
    data_dir: Path
    database_url: str | None = None
    open_sign_up: bool = True
    public_url: str | None = None
    """The address that other devices reach the server by, if it is known."""

    @classmethod
    def from_environment(cls) -> "Config":
        data_dir = os.environ.get("KARUTA_DATA_DIR") or platformdirs.user_data_dir(
            "karuta-trainer", appauthor=False
        )
        return cls(Path(data_dir).expanduser(), os.environ.get("KARUTA_DATABASE_URL") or None)

    @property
    def clip_dir(self) -> Path:
        return self.data_dir / "clips"
