"""Setting assignments, their results, and starting one."""

from dataclasses import replace
from datetime import date, timedelta

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from trainer.coaching.course import course
from trainer.coaching.targets import TARGET_RANGES, USUAL_VALUES
from trainer.coaching.terms import Terms
from trainer.drills.card_sets import PERSONAL_SETS, fixed_sets
from trainer.formats.assignment_form import PICKED, form_values, read_terms
from trainer.karuta.families import relations
from trainer.scheduling.learner import Learner
from trainer.services import assignments, homework
from trainer.services.assignable import assignables
from trainer.services.assignment_views import Roll, assignment_sheet, coached_roll, list_assignments
from trainer.services.decks import find_deck
from trainer.services.errors import Conflict, Invalid
from trainer.web.context import account, db, now, parts
from trainer.web.errors import explain

blueprint = Blueprint("assignments", __name__)

_ALL = "/clubs/<club_id>/assignments"
_ONE = f"{_ALL}/<assignment_id>"


@blueprint.get(_ALL)
def listing(club_id: str) -> str:
    listed = list_assignments(db(), account(), club_id, now())
    return render_template("assignments/list.html", listing=listed, club=listed.roll.club)


@blueprint.route(f"{_ALL}/new", methods=["GET", "POST"])
def new(club_id: str) -> ResponseReturnValue:
    roll = coached_roll(db(), account(), club_id, now())
    if request.method != "POST":
        return _form_page(roll, _starting_values(roll))
    try:
        made = assignments.assign(db(), account(), club_id, _audience(), _posted_terms(roll), now())
    except (Invalid, Conflict) as refusal:
        message, status = explain(refusal)
        return _form_page(roll, request.form, error=message), status
    flash("assignment.assigned")
    return redirect(url_for(".results", club_id=club_id, assignment_id=made))


@blueprint.route(f"{_ONE}/edit", methods=["GET", "POST"])
def edit(club_id: str, assignment_id: str) -> ResponseReturnValue:
    roll, sheet, _ = assignment_sheet(db(), account(), club_id, assignment_id, now())
    if request.method != "POST":
        values = _values(sheet.assignment.terms, roll.audience(sheet.assignment))
        return _form_page(roll, values, editing=True)
    try:
        terms = _posted_terms(roll)
        assignments.edit_assignment(
            db(), account(), club_id, assignment_id, _audience(), terms, now()
        )
    except (Invalid, Conflict) as refusal:
        message, status = explain(refusal)
        return _form_page(roll, request.form, editing=True, error=message), status
    flash("assignment.saved")
    return redirect(url_for(".results", club_id=club_id, assignment_id=assignment_id))


@blueprint.get(_ONE)
def results(club_id: str, assignment_id: str) -> str:
    due_day = request.args.get("due", type=date.fromisoformat)
    roll, sheet, due_days = assignment_sheet(
        db(), account(), club_id, assignment_id, now(), due_day
    )
    if "due" in request.args and due_day is None:
        abort(400)
    return render_template(
        "assignments/results.html", roll=roll, club=roll.club, sheet=sheet, due_days=due_days
    )


@blueprint.post(f"{_ALL}/close")
def close(club_id: str) -> ResponseReturnValue:
    chosen = request.form.getlist("assignment")
    assignments.close_assignments(db(), account(), club_id, chosen, now())
    flash("assignment.now_closed" if chosen else "assignment.none_ticked")
    return redirect(url_for(".listing", club_id=club_id))


@blueprint.route(f"{_ALL}/course", methods=["GET", "POST"])
def ready_made(club_id: str) -> ResponseReturnValue:
    roll = coached_roll(db(), account(), club_id, now())
    if request.method != "POST":
        return render_template(
            "assignments/course.html",
            roll=roll,
            club=roll.club,
            deck=find_deck(),
            steps=course(find_deck(), roll.today, 1),
            paces=assignments.COURSE_PACES,
        )
    step_days, silent = request.form.get("step_days", 0, type=int), "silent" in request.form
    assignments.assign_course(db(), account(), club_id, _audience(), step_days, silent, now())
    flash("assignment.assigned")
    return redirect(url_for(".listing", club_id=club_id))


@blueprint.post(f"{_ONE}/preview")
def preview(club_id: str, assignment_id: str) -> ResponseReturnValue:
    run_id = homework.preview(db(), account(), club_id, assignment_id, now(), parts().rng)
    return redirect(url_for("drills.run", run_id=run_id))


@blueprint.post("/assignments/<assignment_id>/runs")
def start(assignment_id: str) -> ResponseReturnValue:
    run_id = homework.start_homework(db(), account(), assignment_id, now(), parts().rng)
    return redirect(url_for("drills.run", run_id=run_id))


def _audience() -> str:
    return request.form.get("audience", assignments.EVERYONE)


def _posted_terms(roll: Roll) -> Terms:
    try:
        return read_terms(request.form.to_dict(), request.form.getlist(PICKED), roll.today)
    except ValidationError as error:
        raise Invalid("error.setting", name=error.errors()[0]["loc"][0]) from error


def _values(terms: Terms, audience: str) -> MultiDict[str, str]:
    return MultiDict([*form_values(terms), ("audience", audience)])


def _starting_values(roll: Roll) -> MultiDict[str, str]:
    """Those of the assignment named by `copy`, or the usual ones."""
    usual = read_terms({"kind": "recognition", "cards": "length:1"}, (), roll.today)
    if "copy" not in request.args:
        return _values(usual, assignments.EVERYONE)
    _, sheet, _ = assignment_sheet(db(), account(), roll.club.id, request.args["copy"], now())
    terms = sheet.assignment.terms
    span = min(terms.due_day - terms.opens_day, timedelta(days=365))
    fresh = replace(terms, opens_day=roll.today, due_day=roll.today + span)
    return _values(fresh, roll.audience(sheet.assignment))


def _form_page(
    roll: Roll, values: MultiDict[str, str], editing: bool = False, error: str | None = None
) -> str:
    deck = find_deck()
    return render_template(
        "assignments/form.html",
        roll=roll,
        club=roll.club,
        values=values,
        editing=editing,
        error=error,
        kinds=assignables().values(),
        nobody=Learner(deck, roll.today),
        sets=fixed_sets(deck),
        cards=relations(deck).learning_order,
        personal=PERSONAL_SETS,
        targets=TARGET_RANGES,
        usual_values=USUAL_VALUES,
        repeats=assignments.REPEATS,
        longest_note=assignments.LONGEST_NOTE,
    )
