"""Running `karuta` as a shell would, through its real entry point."""

import json
from dataclasses import dataclass

import pytest

from trainer.cli import main


@dataclass
class Outcome:
    out: str
    refusal: str | None
    """What `main` exits with. Python prints it on standard error, and exits with status 1."""

    def json(self):
        assert self.refusal is None
        return json.loads(self.out)

    def refuses(self, cause):
        return self.out == "" and cause in self.refusal and "\n" not in self.refusal


def run_karuta(capsys, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.argv", ["karuta", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            return Outcome(capsys.readouterr().out, stop.code)
    return Outcome(capsys.readouterr().out, None)


def write_english_deck(folder):
    halves = [("A stitch in time", "saves nine"), ("A rolling stone", "gathers no moss")]
    cards = [
        {"id": number, "number": number, "upper": {"text": [upper]}, "lower": {"text": [lower]}}
        for number, (upper, lower) in enumerate(halves, 1)
    ]
    about = {"format": 1, "id": "proverbs", "title": {"en": "Proverbs"}, "language": "en"}
    path = folder / "proverbs.json"
    path.write_text(json.dumps({**about, "unit": "word", "cards": cards}), encoding="utf-8")
    return path
