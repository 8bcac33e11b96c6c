"""A connection whose reply is sent without waitress's loop spinning beside it."""

from waitress.channel import HTTPChannel


class PatientChannel(HTTPChannel):
    def handle_write(self) -> None:
        # While a request's thread is sending, waitress finds this lock taken and polls again at
        # once, which keeps the interpreter from that very thread. Sending never blocks, so wait.
        with self.outbuf_lock:
            super().handle_write()
