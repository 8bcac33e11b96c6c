"""An opponent's luck at one moment. It is drawn from a seed, never from the card being read."""

from hashlib import blake2b
from struct import Struct

SIDES = 2**16
"""Each die is a whole number below this."""

Dice = tuple[int, ...]
COUNT, ANTICIPATE, JUMP, SLIP, TRACK, RECALL, PICK, PACE, SEARCH = range(9)

_NINE_DICE = Struct("<9H")


def roll(seed: bytes, moment: int) -> Dice:
    """The same dice in any process, however often they are asked for."""
    return _NINE_DICE.unpack_from(blake2b(b"%b %d" % (seed, moment)).digest())
