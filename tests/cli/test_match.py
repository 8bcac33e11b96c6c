import json
import re
from pathlib import Path

import pytest

from tests.cli.running import run_karuta, write_english_deck

MANUAL = (Path(__file__).parents[2] / "docs/contributors/match-records.md").read_text(
    encoding="utf-8"
)
EXAMPLE = json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.S)[1])
FIRST = EXAMPLE["readings"][0]


@pytest.fixture
def replay(capsys, tmp_path):
    def run(*options, encoding="utf-8", **changes):
        path = tmp_path / "match.json"
        path.write_text(json.dumps({**EXAMPLE, **changes}), encoding=encoding)
        return run_karuta(capsys, "match", "replay", path, *options)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_record_replays(replay, encoding):
    assert replay("--json", encoding=encoding).json() == {
        "cards": {"a": [2], "b": [1, 4]},
        "scores": {"a": 2, "b": 1},
        "finished": False,
        "winner": None,
    }


def test_each_ruling_is_printed_with_its_reason(replay):
    assert replay(readings=[FIRST, {"card": 50}, {"card": 2}]).out.splitlines() == [
        "1. Card 3. Taken by a: first to touch it. A take in the other territory earns a send."
        " One card is sent, from a to b.",
        "2. Card 50. A dead card: it is not on the field.",
        "3. Card 2. Nobody touched it, so it goes to the territory’s owner: a.",
        "a holds: nothing",
        "b holds: 1, 4",
        "Won by a. Scores: a 2, b 0.",
    ]


def test_a_record_of_a_deck_file_replays(replay, tmp_path):
    changes = {"deck": "proverbs", "deal": {"a": [1], "b": [2]}, "readings": [{"card": 2}]}
    assert (
        replay("--deck", write_english_deck(tmp_path), "--json", **changes).json()["winner"] == "b"
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"readings": [FIRST, {"card": 3}]}, "reading 2: card 3 has been read already"),
        ({"readings": [FIRST, {"card": 4, "sent": [2]}]}, "reading 2: a card is sent, but none"),
        ({"readings": [FIRST, {"card": 2}, {"card": 4}]}, "reading 3: the match is already over"),
        ({"readings": [{**FIRST, "sent": []}]}, "reading 1: 'a' must send 1"),
        ({"readings": [FIRST, {"card": 101}]}, "reading 2: the deck has no card 101"),
        ({"readings": [FIRST, {"card": 4, "spoilt": True}]}, "reading 2, spoilt"),
        ({"readings": [{"card": 4, "touches": [{"player": "a"}]}]}, "reading 1, touches, card"),
        ({"readings": [{"card": 6}], "dead": [5]}, "reading 1: card 6"),
        ({"readings": [{"card": 5, "spoiled": True}] * 10_001}, "at most 10000"),
        ({"deal": {"a": [1, 2], "b": [2, 3]}}, "card 2 is dealt twice"),
        ({"deal": {"a": [1, 2, 3]}}, "deal: "),
        ({"deal": {"a": [1, 2, 3], "b": []}}, "'b' has no cards"),
        ({"places": {"a": {"top-left": [3]}}}, "card 3 is placed twice, or not held"),
        ({"places": {"a": {"lap": [1]}}}, "'lap' is not one of"),
        ({"rules": "poker"}, "'poker' is not one of: competitive"),
        ({"deck": "../x"}, "'../x' is not one of"),
        ({"version": 2}, "version"),
        ({"deck": "x" * 6_000_000}, "at most 5 MB"),
    ],
)
def test_a_bad_record_is_refused_with_its_place_and_cause(replay, changes, cause):
    assert replay("--json", **changes).refuses(cause)


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe\x00", b"{", b"[" * 100_000])
def test_a_file_that_is_no_record_is_refused(capsys, tmp_path, content):
    (tmp_path / "x").write_bytes(content)
    assert run_karuta(capsys, "match", "replay", tmp_path / "x").refuses("record")
