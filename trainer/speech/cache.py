"""Clips on disk. The cache is disposable: whatever goes wrong with it costs a synthesis."""

import json
import logging
import threading
from collections.abc import Callable
from dataclasses import astuple
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakValueDictionary

from trainer.speech.clips import Clip, TimedSound

log = logging.getLogger(__name__)


class ClipCache:
    """One file a clip: a checksum line, a line of JSON, then the WAV."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locks: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()
        self._locks_guard = threading.Lock()

    def get_or_make(self, key: str, make: Callable[[], Clip]) -> Clip:
        """Threads that want the same clip wait for one `make`. If it raises, nothing is stored."""
        path = self._folder / f"{sha256(key.encode()).hexdigest()}.clip"
        with self._locks_guard:
            lock = self._locks.setdefault(path, threading.Lock())
        with lock:
            clip = _load(path)
            if clip is None:
                clip = make()
                _store(path, clip)
            return clip


def _load(path: Path) -> Clip | None:
    try:
        checksum, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(body):
        return None
    header, _, wav = body.partition(b"\n")
    voice, exact, sounds = json.loads(header)
    return Clip(voice, exact, tuple(TimedSound(*sound) for sound in sounds), wav)


def _store(path: Path, clip: Clip) -> None:
    assert clip.wav, "only audio is worth caching"
    header = json.dumps([clip.voice, clip.exact, [astuple(sound) for sound in clip.sounds]])
    body = header.encode() + b"\n" + clip.wav
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Written aside and renamed, so that another process never reads half a clip.
        with TemporaryDirectory(dir=path.parent) as aside:
            draft = Path(aside, path.name)
            draft.write_bytes(_checksum(body) + b"\n" + body)
            draft.replace(path)
    except OSError as error:
        log.warning("A clip could not be cached: %s", error)


def _checksum(body: bytes) -> bytes:
    return sha256(body).hexdigest().encode()
