from io import BytesIO
from threading import Event

import pytest
from sqlalchemy import delete

from tests.advice.advised import be_advised
from tests.advice.logged import mixing_up
from tests.student import Student
from tests.visitor import Visitor
from trainer.advice.follow_up import Verdict
from trainer.db.advice_tables import kept_results
from trainer.db.tables import accounts
from trainer.drills.today import _weakest
from trainer.formats.observations import Finished
from trainer.services.advice.advising import advice_at_once, advice_for, advice_for_each
from trainer.services.advice.history import follow_ups
from trainer.services.advice.keeping import Job, Kept, Worker, at_once
from trainer.services.exporting import export_account
from trainer.services.importing import import_history
from trainer.services.schedule import load_learner


@pytest.fixture
def worker(app):
    return app.extensions["karuta"].worker


def test_a_result_is_kept_for_every_app_until_there_is_new_data(db, clock, student, worker):
    numbers, go = iter(range(9)), Event()
    job = Job(student.account, student.deck, "count", int, lambda: go.wait(9) and next(numbers))
    assert worker.kept(db, job, clock()) == Kept(None, pending=True)
    go.set()
    worker.wait()
    assert Worker().kept(db, job, clock()) == Kept(0, pending=False)
    student.study()
    assert worker.kept(db, job, clock()) == Kept(0, pending=True)
    worker.wait()
    assert worker.kept(db, job, clock()) == Kept(1, pending=False)


def test_failed_work_is_raised_rather_than_pending_for_ever(db, clock, student, worker):
    job = Job(student.account, student.deck, "broken", int, lambda: 1 // 0)
    worker.kept(db, job, clock())
    worker.wait()
    with pytest.raises(ZeroDivisionError):
        worker.kept(db, job, clock())


def test_nothing_is_stored_for_an_account_deleted_meanwhile(db, clock, student):
    def leave():
        with db.writing() as connection:
            connection.execute(delete(accounts))
        Student(db, clock)
        return 1

    at_once(db, Job(student.account, student.deck, "late", int, leave), clock())
    with db.reading() as connection:
        assert connection.execute(kept_results.select()).all() == []


def test_the_end_of_a_run_refreshes_the_advice_that_today_follows(app, db, clock, student, worker):
    account, deck, pair = student.account, student.deck, mixing_up(student)
    at = round(clock().timestamp() * 1000)
    finished = Finished(type="finished", id="f" * 24, run=student.start("speed"), at=at)
    report = {"account": account.public_id, "observations": [finished.model_dump()]}
    assert Visitor(app, student).post("/api/observations", json=report).status_code == 200
    worker.wait()
    kept = advice_for_each(db, worker, [account], deck, clock())[account.id]
    assert kept == advice_for(db, worker, account, deck, clock())
    assert not kept.pending
    assert set(kept.result.weaknesses[0].cards) == set(pair)
    with db.reading() as connection:
        assert set(_weakest(load_learner(connection, account, deck, clock()))[:2]) == set(pair)


def test_advice_is_followed_up_after_two_weeks_and_moves_with_an_export(db, clock, student):
    student.study()
    be_advised(student)
    assert advice_at_once(db, student.account, student.deck, clock()).follow_ups == ()
    clock.advance(days=14)
    student.study()
    (followed,) = advice_at_once(db, student.account, student.deck, clock()).follow_ups
    assert followed.verdict is Verdict.TOO_FEW
    export_account(db, student.account, file := BytesIO(), clock())
    other = Student(db, clock, "Other")
    for _ in range(2):
        import_history(db, other.account, BytesIO(file.getvalue()), clock())
    assert follow_ups(db, other.account, other.deck, clock()) == [followed]
