"""What the match page says, to the player in one seat."""

from trainer.karuta.cards import Card
from trainer.karuta.kimariji import kimariji_in_play
from trainer.karuta.match.position import Position
from trainer.karuta.match.record import Replay, Turn
from trainer.karuta.match.rules import Take
from trainer.karuta.match.sends import suggest_sends
from trainer.karuta.romaji import romanise
from trainer.services.matches.store import Match
from trainer.web.language import language, t
from trainer.web.payloads import Payload
from trainer.web.rulings import ruling_sentences


class Wording:
    """Cards are called by their kimariji as it stands in `position`."""

    def __init__(self, position: Position, seat: str, romaji: bool) -> None:
        self.position, self.seat, self.romaji = position, seat, romaji
        self.side = position.game.side_of(seat)
        self.kimariji = kimariji_in_play(position.unread)

    def name(self, card: Card) -> str:
        kimariji = self.kimariji[card]
        spelled = "".join(map(romanise, card.upper.sounds[: kimariji.length]))
        return f"{kimariji.text} ({spelled})" if self.romaji else kimariji.text

    def rivals(self, match: Match) -> str:
        """Which poems may be read, since that sets the kimariji."""
        dead = self.position.unread.difference(*self.position.field.values())
        if not dead:
            return t("play.rivals.field")
        if match.run.options.get("start") == "endgame":
            return t("play.rivals.endgame", cards="・".join(sorted(map(self.name, dead))))
        return t("play.rivals.set", count=len(self.position.unread))

    def headline(self, turn: Turn) -> Payload:
        ruling = turn.ruling
        faulted = {fault.player == self.seat for fault in ruling.faults}
        if ruling.take in (Take.SPOILED, Take.UNTOUCHED):
            key, tone = str(ruling.take), ""
        elif ruling.taker is None:
            key, tone = "dead", ""
        else:
            key, tone = ("won", "good") if ruling.taker == self.seat else ("lost", "")
        text = t(f"play.headline.{key}")
        if True in faulted:
            text, tone = t("play.headline.fault", ruling=text), "bad"
        elif faulted:
            text = t("play.headline.their_fault", ruling=text)
        return {"text": text, "tone": tone}

    def sentences(self, turn: Turn) -> list[str]:
        names = {
            seat: t("play.name.you" if seat == self.seat else "play.name.opponent")
            for seat in self.position.game.seats
        }
        said = ruling_sentences(turn, names, language())
        first: dict[str, float] = {}
        for touch in sorted(turn.reading.touches, key=lambda touch: touch.ms):
            if touch.card is turn.reading.card:
                first.setdefault(touch.player, touch.ms)
        if len(first) > 1 and turn.ruling.take is not Take.TIE:
            quickest, second, *_ = first.values()
            said.insert(1, t("play.gap", seconds=f"{(second - quickest) / 1000:.3f}"))
        return said

    def announcements(self, turn: Turn) -> list[Payload]:
        """Where the other side has put cards."""
        said = []
        for card, zone, *_ in turn.reading.moves:
            if self.position.holder(card) != self.side:
                row, part = zone.split("-")
                edge = t("match.centre" if part == "centre" else f"moving.{part}")
                place = t("moving.zone.opponent", row=t(f"moving.{row}"), edge=edge)
                key = "play.placed" if card in turn.reading.sent else "play.moved"
                said.append({"card": card.id, "text": t(key, card=self.name(card), place=place)})
        return said

    def suggested_sends(self, side: str) -> list[Payload]:
        return [
            {
                "card": card.id,
                "text": t(
                    "play.suggestion",
                    card=self.name(card),
                    reason=t(f"send.{reason}", related="・".join(map(self.name, related))),
                ),
            }
            for card, reason, related in suggest_sends(self.position, side)
        ]

    def result(self, replay: Replay) -> str | None:
        if not replay.finished:
            return None
        margin = max(replay.scores.values()) - min(replay.scores.values())
        return t("play.won" if replay.winner == self.side else "play.lost", count=margin)
