import json
import os
import wave
from functools import partial

import pytest

from tests.cli.running import run_karuta, write_english_deck


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, which holds an earlier reading."""
    folder = tmp_path / "readings"
    folder.mkdir()
    (folder / "a.wav").write_bytes(b"earlier")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def read(capsys, monkeypatch, data_dir, folder):
    monkeypatch.setenv("KARUTA_DATA_DIR", str(data_dir))
    return partial(run_karuta, capsys, "read")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_reading_runs_from_the_opening_poem_to_the_last_upper_half(read, folder, deck):
    assert read("１７、 3", "--out", "a.wav", "--timings", "a.json").refusal is None
    assert set(contents(folder)) == {"a.wav", "a.json"}
    timings = json.loads((folder / "a.json").read_bytes())
    order = " ".join(f"{half['number']}-{half['half']}" for half in timings)
    assert order == "0-upper 0-lower 0-lower 17-upper 17-lower 3-upper"
    sounds = timings[-1]["sounds"]
    assert tuple(sound["text"] for sound in sounds) == deck.by_number[3].upper.sounds
    with wave.open("a.wav") as wav:
        assert (wav.getnchannels(), wav.getsampwidth()) == (1, 2)
        assert wav.getnframes() * 1000 / wav.getframerate() == sounds[-1]["end_ms"]


def test_an_empty_list_reads_the_opening_poem_alone(read, folder):
    read("", "--out", "a.wav", "--timings", "a.json")
    assert {half["number"] for half in json.loads((folder / "a.json").read_bytes())} == {0}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1,101", "--out", "a.wav"], "no card 101"),
        (["1,1", "--out", "a.wav"], "card 1 is listed twice"),
        (["1"], "--out"),
        (["1", "--out", "."], "is a directory"),
        (["1", "--out", "missing/a.wav", "--timings", "a.json"], "cannot write"),
        (["1", "--out", "a.wav", "--timings", "missing/a.json"], "cannot write"),
        (["1", "--out", "a.wav", "--timings", "./a.wav"], "the same file"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(read, folder, arguments, cause):
    assert read(*arguments).refuses(cause)
    assert contents(folder) == {"a.wav": b"earlier"}


@pytest.mark.parametrize(("cards", "cause"), [("1", "only Japanese"), ("", "no opening poem")])
def test_a_deck_with_nothing_to_chant_writes_nothing(read, folder, tmp_path, cards, cause):
    deck_file = write_english_deck(tmp_path)
    assert read(cards, "--deck", deck_file, "--out", "a.wav", "--timings", "a.json").refuses(cause)
    assert contents(folder) == {"a.wav": b"earlier"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_replaced_by_a_file(read, folder):
    os.mkfifo("pipe")
    assert read("1", "--out", "pipe").refuses("not an ordinary file")
    assert (folder / "pipe").is_fifo()
