import socket
from contextlib import closing
from threading import Thread
from types import SimpleNamespace

from waitress.adjustments import Adjustments

from trainer.cli.sending import PatientChannel


def test_the_loop_waits_for_a_thread_that_is_sending_and_then_sends_the_rest():
    ours, theirs = socket.socketpair()
    with closing(ours), closing(theirs):
        server = SimpleNamespace(active_channels={})
        channel = PatientChannel(server, ours, ("127.0.0.1", 0), Adjustments(), map={})
        channel.requests = ["one that is being answered"]
        loop = Thread(target=channel.handle_write)
        with channel.outbuf_lock:
            channel.outbufs[-1].append(b"the rest")
            channel.total_outbufs_len = len(b"the rest")
            loop.start()
            loop.join(0.05)
        loop.join()
        assert not channel.writable()
        assert theirs.recv(100) == b"the rest"
