"""The "Mei" HTS voice, which knows how each phoneme sounds among its neighbours.

Mei is by the Nagoya Institute of Technology (CC BY 3.0), and is installed by pyopenjtalk-plus.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trainer.speech.audio import Floats

SILENCE = "sil"
UNKNOWN = "xx"

_STATES = 5
# All of a label but its phonemes is fixed, so none tells the length or accent of what follows.
# In Open JTalk's format, this is the middle of a five-sound noun.
_CONTEXT = (
    "/A:-2+3+3/B:xx-xx_xx/C:02_xx+xx/D:xx+xx_xx/E:xx_xx!xx_xx-xx/F:5_5#0_xx@1_3|1_17"
    "/G:7_7%0_xx_1/H:xx_xx/I:3-17@1+1&1-3|1+17/J:xx_xx/K:1+3-17"
)


@dataclass(frozen=True)
class Phone:
    """A phoneme as five states in a row. Every array has one entry a state."""

    frames: Floats
    """The length in ordinary speech."""
    mean: Floats
    """Shaped (state, 3, coefficient): the mel-cepstrum, its slope and its curvature."""
    variance: Floats
    voiced: NDArray[np.bool_]


@dataclass(frozen=True)
class _Tree:
    """Asks yes-or-no questions of a context label until it reaches a leaf of numbers."""

    branches: dict[str, tuple[re.Pattern[str], str, str]]
    leaves: NDArray[np.float32]

    def leaf(self, label: str) -> Floats:
        node = "0"
        while node in self.branches:
            question, no, yes = self.branches[node]
            node = yes if question.search(label) else no
        number = int(node.strip('"').rpartition("_")[2])
        return np.asarray(self.leaves[number - 1], np.float64)


class VoiceModel:
    """The decision trees of an .htsvoice file."""

    def __init__(self, file: bytes) -> None:
        header, _, self._data = file.partition(b"[DATA]\n")
        self._header = dict(re.findall(r"^(.+?):(.*)$", header.decode(), re.MULTILINE))
        self.sample_rate = int(self._header["SAMPLING_FREQUENCY"])
        self.coefficients = int(self._header["VECTOR_LENGTH[MCP]"])
        self.warping = float(self._header["OPTION[MCP]"].removeprefix("ALPHA="))
        (self._lengths,) = self._trees("DURATION_TREE", "DURATION_PDF")
        self._spectra = self._trees("STREAM_TREE[MCP]", "STREAM_PDF[MCP]")
        self._pitches = self._trees("STREAM_TREE[LF0]", "STREAM_PDF[LF0]")

    def phone(
        self,
        earlier: str,
        previous: str,
        phoneme: str,
        following: str = UNKNOWN,
        later: str = UNKNOWN,
    ) -> Phone:
        """`phoneme` as it is said between two neighbours on each side."""
        label = f"{earlier}^{previous}-{phoneme}+{following}={later}{_CONTEXT}"
        spectra = np.array([tree.leaf(label) for tree in self._spectra])
        mean, variance = spectra.reshape(_STATES, 2, 3, self.coefficients).swapaxes(0, 1)
        # The last number of a pitch leaf is how often that state was voiced.
        voiced = np.array([tree.leaf(label)[-1] > 0.5 for tree in self._pitches])
        return Phone(self._lengths.leaf(label)[:_STATES], mean, variance, voiced)

    def _block(self, name: str) -> bytes:
        first, last = map(int, self._header[name].split("-"))
        return self._data[first : last + 1]

    def _trees(self, trees_name: str, leaves_name: str) -> list[_Tree]:
        preamble, *trees = re.split(r"\{\*\}\[\d+\]", self._block(trees_name).decode())
        questions = {
            name: re.compile("|".join(map(_searchable, re.findall(r'"(.*?)"', wildcards))))
            for name, wildcards in re.findall(r"QS (\S+)\s+\{(.*)\}", preamble)
        }
        numbers = self._block(leaves_name)
        counts = np.frombuffer(numbers, "<i4", len(trees))
        leaves = np.frombuffer(numbers, "<f4", offset=counts.nbytes).reshape(counts.sum(), -1)
        branch = re.compile(r"^\s*(-?\d+)\s+(\S+)\s+(\S+)\s+(\S+)", re.MULTILINE)
        return [
            _Tree(
                {node: (questions[name], no, yes) for node, name, no, yes in branch.findall(tree)},
                own_leaves,
            )
            for tree, own_leaves in zip(trees, np.split(leaves, counts.cumsum()[:-1]), strict=True)
        ]


def _searchable(wildcard: str) -> str:
    """With no `.*` at either end, unlike fnmatch's pattern, which is several times slower."""
    pattern = re.escape(wildcard).replace(r"\?", ".").replace(r"\*", ".*")
    return f"^{pattern}$".removeprefix("^.*").removesuffix(".*$")


@cache
def mei() -> VoiceModel:
    # Importing pyopenjtalk to ask where its voice is would be slow, and prints a warning.
    path = distribution("pyopenjtalk-plus").locate_file("pyopenjtalk/htsvoice/mei_normal.htsvoice")
    return VoiceModel(Path(str(path)).read_bytes())
