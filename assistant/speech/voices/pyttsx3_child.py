"""A program: text on standard input, a sound file's bytes on standard output.

One process for each utterance, because pyttsx3 can hang, and on Windows speaks only once.
"""

import contextlib
import sys
import threading
from pathlib import Path


def main(file: str, words_per_minute: str) -> None:
    import pyttsx3

    finished = threading.Event()
    with contextlib.redirect_stdout(sys.stderr):  # it prints
        engine = pyttsx3.init()
        engine.setProperty("rate", int(words_per_minute))
        engine.connect("finished-utterance", lambda **_: finished.set())
        engine.save_to_file(sys.stdin.buffer.read().decode(), file)
        engine.runAndWait()
        finished.wait()  # on Linux, runAndWait returns before the file is written
    sys.stdout.buffer.write(Path(file).read_bytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
