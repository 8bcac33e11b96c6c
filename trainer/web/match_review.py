"""Looking back at a match."""

from collections import Counter
from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from trainer.drills import recognition
from trainer.drills.card_sets import name_set
from trainer.formats.match_records import dump_record
from trainer.formats.spreadsheets import file_name
from trainer.karuta.match.causes import kimariji_then
from trainer.karuta.match.record import Replay
from trainer.karuta.match.staging import LEARNER
from trainer.reporting.review import Fate, cards_to_practise, fate, leads
from trainer.services.matches.review import Review, review_match
from trainer.web.context import about, account, db
from trainer.web.language import t
from trainer.web.match_review_payload import review_payload
from trainer.web.report_charts import lead_graph

blueprint = Blueprint("match_review", __name__, url_prefix="/matches/<match_id>")


@blueprint.get("/review")
def review(match_id: str) -> str:
    found = _finished(match_id)
    replay, faults, names = found.match.replay, found.faults, _names(found)
    about(replay.record.start.game.deck)
    side = replay.record.start.game.side_of(LEARNER)
    lead = leads(replay)
    practice = cards_to_practise(replay, LEARNER, faults)
    counts = recognition.COUNT.values
    causes = Counter(fault.cause for fault in faults).most_common()
    return render_template(
        "match_review/review.html",
        subject=found.subject,
        run=found.match.run,
        replay=replay,
        names=names,
        opponents=[t(f"level.{seat['level']}") for seat in found.match.opponents.values()],
        result=_result(replay, side),
        margin=abs(lead[side][-1]),
        graph=lead_graph(lead, side),
        tallies=_tallies(replay),
        faults=faults,
        faults_by_cause=[(cause, [f for f in faults if f.cause is cause]) for cause, _ in causes],
        kimariji_then=kimariji_then,
        missed=any(fate(turn, LEARNER) in (Fate.LOST, Fate.FAULT) for turn in replay.turns),
        practice=practice,
        drill_kind=recognition.KIND.name,
        drill={
            "cards": name_set(practice),
            "count": next((count for count in counts if int(count) >= len(practice)), counts[-1]),
        },
        payload=review_payload(replay, LEARNER, faults, names),
    )


@blueprint.get("/record.json")
def record(match_id: str) -> ResponseReturnValue:
    match = _finished(match_id).match
    content = BytesIO(dump_record(match.replay.settled).encode())
    name = file_name("karuta-match", str(match.run.study_day), match.run.id[:6], extension="json")
    response = send_file(content, "application/json", as_attachment=True, download_name=name)
    response.cache_control.no_store = True
    return response


def _finished(match_id: str) -> Review:
    return review_match(db(), account(), match_id) or abort(
        redirect(url_for("matches.match", match_id=match_id))
    )


def _result(replay: Replay, side: str) -> str:
    if not replay.finished:
        return "stopped"
    if replay.winner is None:
        return "drawn"
    return "won" if replay.winner == side else "lost"


def _names(found: Review) -> dict[str, str]:
    """What to call each player, and each side, which goes by its first player."""
    seats = found.match.replay.record.start.game.seats
    names = {
        seat: t(f"match_review.opponent{'.numbered' * (len(seats) > 2)}", number=number)
        for number, seat in enumerate(seats, 1)
    }
    names[LEARNER] = found.subject.name if found.subject.club else t("match_review.you")
    return {side: names[seat] for seat, side in reversed(list(seats.items()))} | names


def _tallies(replay: Replay) -> list[tuple[str, int, int]]:
    """Each side, with its takes and its faults."""
    game = replay.record.start.game
    faults = Counter(game.side_of(f.player) for turn in replay.turns for f in turn.ruling.faults)
    return [(side, len(replay.position.taken[side]), faults[side]) for side in game.sides]
