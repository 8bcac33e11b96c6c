"""Choosing a drill, the page that runs it, and its summary."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from trainer.drills.card_sets import fixed_sets, name_set
from trainer.drills.kinds import KINDS
from trainer.services.decks import find_deck
from trainer.services.homework import my_homework, previewed_club
from trainer.services.overview import learner_of, the_day
from trainer.services.runs import Run, find_kind, find_run, start_run
from trainer.services.summary import summarise
from trainer.web.context import account, db, now, parts
from trainer.web.payloads import summary_payload

blueprint = Blueprint("drills", __name__)


@blueprint.get("/drills")
def menu() -> str:
    account()
    return render_template("drills.html", kinds=[k for k in KINDS.values() if k.default_cards])


@blueprint.get("/drills/<name>")
def set_up(name: str) -> ResponseReturnValue:
    learner = learner_of(db(), account(), find_deck(), now())
    kind = find_kind(name)
    if kind.default_cards is None:
        return redirect(url_for("home.index"))
    return render_template("set_up.html", kind=kind, learner=learner, sets=fixed_sets(learner.deck))


@blueprint.post("/drills/<name>")
def start(name: str) -> ResponseReturnValue:
    run_id = start_run(db(), account(), find_deck(), name, request.form, now(), parts().rng)
    return redirect(url_for(".run", run_id=run_id))


@blueprint.get("/runs/<run_id>")
def run(run_id: str) -> ResponseReturnValue:
    found = find_run(db(), account(), run_id)
    if found.finished_at:
        return redirect(url_for(".summary", run_id=run_id))
    return render_template("run.html", run=found, way_out=_way_out(found))


@blueprint.get("/runs/<run_id>/summary")
def summary(run_id: str) -> ResponseReturnValue:
    summed = summarise(db(), account(), run_id)
    # It would show a face-down field face up.
    if summed.run.finished_at is None:
        return redirect(url_for(".run", run_id=run_id))
    if summed.run.preview:
        flash("assignment.previewed")
        return redirect(_way_out(summed.run))
    set_by_coach = my_homework(db(), account(), now()) if summed.run.assignment_id else []
    return render_template(
        "summary.html",
        homework=[work for work in set_by_coach if work.assignment.id == summed.run.assignment_id],
        summary=summed,
        day=the_day(db(), account(), summed.deck, now()),
        payload=summary_payload(summed),
        slowest=name_set(summed.slowest),
    )


def _way_out(run: Run) -> str:
    """Where leaving a run leads: home, or for a preview, back to its assignment."""
    if run.preview and (club_id := previewed_club(db(), run)):
        return url_for("assignments.results", club_id=club_id, assignment_id=run.assignment_id)
    return url_for("home.index")
