import signal

from tests.installed.server import serving
from tests.installed.visitor import Visitor


def test_an_acknowledged_answer_survives_the_server_being_killed(tmp_path):
    with serving(tmp_path / "data") as server:
        visitor = Visitor(server.url)
        visitor.sign_up()
        run = visitor.start()
        answer = visitor.right_answers(run)[0]
        assert visitor.send(answer) == [answer["id"]]
        server.process.send_signal(signal.SIGKILL)
        assert server.process.wait() == -signal.SIGKILL

    with serving(tmp_path / "data") as restarted:
        visitor.url = restarted.url
        assert visitor.run(run["id"])["answered"] == [[0, 0, True]]
