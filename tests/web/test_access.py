"""Every route, tried by everyone. A new route fails here until it is given a line."""

import sqlite3
from contextlib import closing

import pytest

from tests.cast import Club
from tests.deck_editor.author import Author
from tests.match.finished import defeat, store
from tests.match.playing import Contestant
from tests.recordings.takes import make_voice
from tests.student import PASSWORD
from tests.tatami import mark
from tests.visitor import Visitor, everything_stored
from trainer.services import comments, report_links
from trainer.services.card_sets import save_set, saved_sets_of
from trainer.services.clubs import leave_club
from trainer.services.joining import invitation, replace_code

# Every address below names the learner's own things, or those of the learner's club.
LEARNER, COACH = {"learner"}, {"own coach"}
MEMBERS = LEARNER | COACH | {"clubmate", "applicant"}
SIGNED_IN = MEMBERS | {"other coach", "former coach"}
ANYONE = SIGNED_IN | {"visitor"}

ALLOWED = {
    "accounts.reset": ANYONE,
    "accounts.sign_in": ANYONE,
    "accounts.sign_out": ANYONE,
    "accounts.sign_up": ANYONE,
    "advice.club": COACH,
    "advice.learner": LEARNER | COACH,
    "advice.model": LEARNER | COACH,
    "advice.pupil": LEARNER | COACH,
    "advice.shared": ANYONE,
    "advice.shared_model": ANYONE,
    "api.observations": LEARNER,
    "api.plan": LEARNER,
    "api.run": LEARNER,
    "assignments.close": COACH,
    "assignments.edit": COACH,
    "assignments.listing": COACH,
    "assignments.new": COACH,
    "assignments.preview": COACH,
    "assignments.ready_made": COACH,
    "assignments.results": COACH,
    "assignments.start": LEARNER,
    "cards.browse": ANYONE,
    "cards.card": ANYONE,
    "clips.kana": ANYONE,
    "clips.reading": ANYONE,
    "clubs.index": SIGNED_IN,
    "clubs.leave": MEMBERS,
    "clubs.member": COACH,
    "clubs.members": COACH,
    "clubs.settings": COACH,
    "coaching.comment": COACH,
    "coaching.delete_comment": COACH,
    "coaching.learner": LEARNER | COACH,
    "coaching.overview": COACH,
    "coaching.pairings": COACH,
    "deck_editor.delete": LEARNER,
    "deck_editor.download": LEARNER,
    "deck_editor.edit": LEARNER,
    "deck_editor.new": SIGNED_IN,
    "deck_editor.picture": LEARNER,
    "deck_editor.preview": LEARNER,
    "deck_editor.remove": LEARNER,
    "deck_editor.save": LEARNER,
    "deck_editor.share": LEARNER,
    "deck_editor.upload": LEARNER,
    "deck_import.start": SIGNED_IN,
    "decks.choose": ANYONE,
    "decks.deck": ANYONE,
    "decks.shelf": ANYONE,
    "drills.menu": SIGNED_IN,
    "drills.run": LEARNER,
    "drills.set_up": SIGNED_IN,
    "drills.start": SIGNED_IN,
    "drills.summary": LEARNER,
    "explorer.tree": ANYONE,
    "home.health": ANYONE,
    "home.index": ANYONE,
    "home.progress": SIGNED_IN,
    "how_to_play.page": ANYONE,
    "joining.code": COACH,
    "joining.join GET": ANYONE,
    "joining.join POST": SIGNED_IN,
    "joining.shared_tablets": COACH,
    "match_review.record": LEARNER | COACH,
    "match_review.review": LEARNER | COACH,
    "match_review.sends": LEARNER | COACH,
    "matches.act": LEARNER,
    "matches.give_up": LEARNER,
    "matches.match": LEARNER,
    "matches.menu": SIGNED_IN,
    "matches.set_up": SIGNED_IN,
    "matches.start": SIGNED_IN,
    "matches.state": LEARNER,
    "my_data.delete": SIGNED_IN,
    "my_data.export": SIGNED_IN,
    "my_data.page": SIGNED_IN,
    "own_cards.mnemonic": SIGNED_IN,
    "own_cards.one_set": LEARNER,
    "own_cards.sets": SIGNED_IN,
    "printing.cards": ANYONE,
    "printing.chart": ANYONE,
    "reader.audio": ANYONE,
    "reader.index": ANYONE,
    "reader.score": ANYONE,
    "recordings.audio": LEARNER,
    "recordings.delete": LEARNER,
    "recordings.download": LEARNER,
    "recordings.match": LEARNER,
    "recordings.record": LEARNER,
    "recordings.remove": LEARNER,
    "recordings.studio": LEARNER,
    "recordings.times": LEARNER,
    "recordings.use": LEARNER,
    "recordings.voices": SIGNED_IN,
    "reports.download": LEARNER | COACH,
    "reports.learner": LEARNER | COACH,
    "reports.revoke": LEARNER | COACH,
    "reports.share": LEARNER | COACH,
    "reports.shared": ANYONE,
    "rosters.make_accounts": COACH,
    "rosters.new_slips": COACH,
    "rosters.roster": COACH,
    "settings.calibration": SIGNED_IN,
    "settings.edit": SIGNED_IN,
    "settings.password": SIGNED_IN,
    "settings.switch_language": ANYONE,
    "static": ANYONE,
    "tatami.correct": LEARNER,
    "tatami.mark": SIGNED_IN,
    "tatami.remove": LEARNER,
    "tatami.result": LEARNER,
    "teiichi.advice": SIGNED_IN,
    "teiichi.apply": SIGNED_IN,
    "teiichi.edit": SIGNED_IN,
    "teiichi.pin": SIGNED_IN,
    "teiichi.preview": SIGNED_IN,
    "teiichi.read": SIGNED_IN,
    "teiichi.save": SIGNED_IN,
}
# What each form's `do` may ask for. A refusal must hold for all of them.
ACTIONS = {
    "clubs.member": ["reset", "rename", "make_coach", "remove"],
    "clubs.members": [
        "approve",
        "decline",
        "put_in_group",
        "take_from_group",
        "create_group",
        "rename_group",
        "delete_group",
    ],
    "clubs.settings": ["save", "delete"],
    "joining.code": ["replace", "withdraw"],
    "joining.shared_tablets": ["share", "unshare", "revoke"],
    "own_cards.one_set": ["save", "delete"],
}
JSON_BODIES = {"matches.act": {"type": "memorise", "turn": 0, "seat": "a"}}
SENT_AWAY = {"accounts.sign_out", "joining.shared_tablets", "my_data.delete"}


@pytest.fixture
def scene(app, db, clock, club, student):
    """The cast, the values for every address, and a form that suits every route."""
    coach, public_id = club.coach.account, student.account.public_id
    former = club.admit("Former", role="coach")
    leave_club(db, former.account, club.id, "", clock())
    people = {
        "visitor": None,
        "learner": student,
        "clubmate": club.admit("Clubmate", made_by_club=True),
        "applicant": club.admit("Applicant", role="applicant"),
        "own coach": club.coach,
        "other coach": Club(db, clock, "Cherry Club", coach="Rival").coach,
        "former coach": former,
    }
    run = student.start()
    asked = student.play(run)
    comments.comment_on(db, coach, club.id, public_id, "Well done", clock())
    _, token = report_links.make_link(db, coach, public_id, clock())
    replace_code(db, coach, club.id, 7, clock())
    save_set(db, student.account, student.deck, None, "Mine", ["1"])
    address = {
        "set_id": saved_sets_of(db, student.account, student.deck)[0].id,
        "club_id": club.id,
        "public_id": public_id,
        "assignment_id": club.assign(f"learner:{public_id}"),
        "comment_id": comments.fresh_comments(db, student.account, clock())[0].id,
        "link_id": report_links.list_links(db, coach, public_id)[0].id,
        "token": token,
        "run_id": run,
        "number": 0,
        "name": "speed",
        "kind": "match",
        "extension": "csv",
        "voice": "paced",
        "kana": "む",
        "deck_id": "hyakunin-isshu",
        "card_id": 1,
        "part": "upper",
        "voice_id": make_voice(student),
        "filename": "icon.svg",
        "match_id": Contestant(student).id,
    }
    # By blueprint or endpoint, where a name in an address means something else.
    author = Author(app, student)
    elsewhere = {
        "deck_editor": {"deck_id": author.id, "name": author.illustrate(1).rpartition("/")[2]},
        "cards.card": {"number": 1},
        "own_cards.mnemonic": {"number": 1},
        "match_review": {"match_id": store(student, defeat())},
        "tatami": {"run_id": mark(student, "む won")},
    }

    def path_of(rule):
        own = elsewhere.get(rule.endpoint) or elsewhere.get(rule.endpoint.split(".")[0], {})
        return rule.build({name: (address | own)[name] for name in rule.arguments})[1]

    form = {
        **dict.fromkeys(["name", "text", "nickname", "confirm"], "Plum Club"),
        **dict.fromkeys(["password", "old", "new"], PASSWORD),
        "member": people["clubmate"].account.public_id,
        "group": club.group("A", student),
        "assignment": address["assignment_id"],
        "code": invitation(db, coach, club.id, clock()).code,
        "kind": "speed",
        "step_days": "7",
        "days": "7",
        "time_zone": "UTC",
        "language": "en",
    }
    return people, path_of, form, student.answer(asked[0]).model_dump()


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_route_admits_exactly_those_it_should(app, db, scene, who):
    people, path_of, form, answer = scene
    stored, wrong = everything_stored(db), []
    with closing(sqlite3.connect(":memory:")) as pristine, db.reading() as live:
        live.connection.backup(pristine)
        for rule, method, action in requests(app):
            visitor = Visitor(app, people[who])
            path = path_of(rule)
            if method == "GET":
                response = visitor.get(path)
            elif rule.endpoint == "api.observations" and people[who]:
                response = visitor.report(answer)
            elif rule.endpoint in JSON_BODIES:
                response = visitor.post(path, json=JSON_BODIES[rule.endpoint])
            else:
                response = visitor.post(path, {**form, "do": action})
            allowed = ALLOWED.get(f"{rule.endpoint} {method}") or ALLOWED[rule.endpoint]
            to_sign_in = response.location == "/sign-in"
            if who in allowed:
                right = response.status_code not in (401, 403, 404, 500)
                right &= not to_sign_in or rule.endpoint in SENT_AWAY
                pristine.backup(live.connection.driver_connection)
            else:
                turned_away = to_sign_in or response.status_code == 401
                right = turned_away if who == "visitor" else response.status_code == 404
                right &= everything_stored(db) == stored and "Plum Club" not in response.text
            response.close()
            if not right:
                wrong.append((method, rule.endpoint, action, response.status_code))
    assert wrong == []


def test_no_line_is_left_for_a_route_that_is_gone(app):
    assert {line.split()[0] for line in ALLOWED} == set(app.view_functions)


def requests(app):
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods:
            yield rule, "GET", ""
        assert rule.methods <= {"GET", "HEAD", "OPTIONS", "POST"}
        if "POST" in rule.methods:
            yield from ((rule, "POST", action) for action in ACTIONS.get(rule.endpoint, [""]))
