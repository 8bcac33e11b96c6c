"""Choosing, storing and checking passwords."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from trainer.services.errors import Invalid

SHORTEST, LONGEST = 8, 128
_JUDGED_LENGTH = 32  # zxcvbn slows sharply with length

# The library's defaults take 64 MiB a sign-in, too much when a class signs in together.
_HASHER = PasswordHasher(memory_cost=19 * 1024, time_cost=2, parallelism=1)
# The allocator keeps those 19 MiB for each thread that has hashed, so only one thread does.
_HASHING = ThreadPoolExecutor(max_workers=1)


def hash_new_password(password: str, nickname: str) -> str:
    """Raises Invalid for a password of the wrong length, or one that is guessed at once."""
    from zxcvbn import zxcvbn  # its word lists would slow every start

    password = _normal(password)
    if not SHORTEST <= len(password) <= LONGEST:
        raise Invalid("error.password_length", shortest=SHORTEST, longest=LONGEST)
    if zxcvbn(password[:_JUDGED_LENGTH], [nickname])["score"] == 0:
        raise Invalid("error.password_common")
    return _HASHING.submit(_HASHER.hash, password).result()


def is_password(password: str, password_hash: str) -> bool:
    try:
        return _HASHING.submit(_HASHER.verify, password_hash, _normal(password)).result()
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """A Japanese keyboard may type the same letters at full width."""
    return unicodedata.normalize("NFKC", password)
