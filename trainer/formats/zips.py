"""What every reader of an uploaded zip file has to know."""

import unicodedata
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

SIGNATURE = b"PK\x03\x04"
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
"""What zipfile raises for damage, and for passwords and other features that we never use."""
BOUNDED_METHODS = (ZIP_STORED, ZIP_DEFLATED)
"""Other methods unpack a whole block at once, whatever size was declared."""


def is_zip(data: bytes) -> bool:
    return data.startswith(SIGNATURE)


def unpacked_bytes(zipped: ZipFile) -> int:
    """As declared. zipfile never unpacks more."""
    return sum(member.file_size for member in zipped.infolist())


def folders_holding(zipped: ZipFile, name: str) -> list[dict[str, ZipInfo]]:
    """The members of the first two, each by its path in the folder, wherever that was zipped."""
    members = {
        "/" + unicodedata.normalize("NFC", member.filename).replace("\\", "/"): member
        for member in zipped.infolist()
    }
    folders = [path.removesuffix(name) for path in members if path.endswith(f"/{name}")]
    return [
        {path.removeprefix(folder): member for path, member in members.items()}
        for folder in folders[:2]
    ]
