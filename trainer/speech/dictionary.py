"""Open JTalk's dictionary as a program: a line of JSON text in, a line of its words out."""

import json
import sys
from contextlib import redirect_stdout


def main() -> None:
    answers = sys.stdout
    with redirect_stdout(sys.stderr):
        import pyopenjtalk

        for line in sys.stdin:
            # The extras load a second dictionary, of 75 MB, at the first rare kanji.
            words = pyopenjtalk.run_frontend(json.loads(line), use_vanilla=True)
            found = [(word["string"], word["read"], word["pron"]) for word in words]
            print(json.dumps(found), file=answers, flush=True)


if __name__ == "__main__":
    main()
