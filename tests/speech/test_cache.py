import shutil
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

from trainer.speech.audio import silence, write_wav
from trainer.speech.cache import ClipCache
from trainer.speech.clips import Clip, TimedSound, VoiceError

CLIP = Clip("chant", True, (TimedSound("む", 0, 200),), write_wav([silence(200)]))


@pytest.fixture
def make() -> Mock:
    return Mock(return_value=CLIP)


def test_a_clip_is_made_once_and_outlives_a_restart(tmp_path: Path, make: Mock) -> None:
    assert [ClipCache(tmp_path).get_or_make("む", make) for _ in range(2)] == [CLIP, CLIP]
    assert make.call_count == 1
    assert [path.suffix for path in tmp_path.iterdir()] == [".clip"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:-1] + b"\x01",
        lambda data: data.replace(b"200", b"900"),
    ],
    ids=["emptied", "cut short", "a sample changed", "a stamp changed"],
)
def test_a_damaged_clip_is_made_again_and_mended(
    tmp_path: Path, make: Mock, damage: Callable[[bytes], bytes]
) -> None:
    cache = ClipCache(tmp_path)
    cache.get_or_make("む", make)
    (path,) = tmp_path.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [cache.get_or_make("む", make) for _ in range(2)] == [CLIP, CLIP]
    assert make.call_count == 2


def test_the_folder_may_be_deleted_while_in_use(tmp_path: Path, make: Mock) -> None:
    cache = ClipCache(tmp_path / "clips")
    cache.get_or_make("む", make)
    shutil.rmtree(tmp_path / "clips")
    assert [cache.get_or_make("む", make) for _ in range(2)] == [CLIP, CLIP]
    assert make.call_count == 2


def test_a_folder_that_cannot_be_written_still_gives_clips(
    tmp_path: Path, make: Mock, caplog: pytest.LogCaptureFixture
) -> None:
    (tmp_path / "a file").touch()
    assert ClipCache(tmp_path / "a file" / "clips").get_or_make("む", make) == CLIP
    assert "could not be cached" in caplog.text


def test_a_failure_stores_nothing_and_can_be_retried(tmp_path: Path, make: Mock) -> None:
    cache = ClipCache(tmp_path)
    with pytest.raises(VoiceError):
        cache.get_or_make("む", Mock(side_effect=VoiceError))
    assert not list(tmp_path.iterdir())
    assert cache.get_or_make("む", make) == CLIP


def test_threads_that_want_one_clip_share_one_synthesis(tmp_path: Path, make: Mock) -> None:
    cache = ClipCache(tmp_path)
    asking = threading.Semaphore(0)

    def make_once_all_have_asked() -> Clip:
        for _ in range(8):
            assert asking.acquire(timeout=10)
        return CLIP

    def ask(_: int) -> Clip:
        asking.release()
        return cache.get_or_make("む", make)

    make.side_effect = make_once_all_have_asked
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(8))) == [CLIP] * 8
    assert make.call_count == 1


def test_different_clips_are_made_side_by_side(tmp_path: Path) -> None:
    cache = ClipCache(tmp_path)
    both_making = threading.Barrier(2, timeout=10)

    def make() -> Clip:
        both_making.wait()
        return CLIP

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(cache.get_or_make, "むす", [make, make])) == [CLIP, CLIP]
