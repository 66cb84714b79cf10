"""Voices that run in a child process, which can be killed if it hangs."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import miniaudio
import numpy as np

from assistant.errors import SpeechError
from assistant.speech.audio import decoded
from assistant.speech.voices import Voice
from assistant.store.scratch import private_folder

TIMEOUT_S = 15


class EspeakVoice(Voice):
    def __init__(self, language: str = "en-us") -> None:
        program = shutil.which("espeak-ng")
        if not program:
            raise SpeechError("eSpeak NG is not installed. Install the package espeak-ng.")
        self._command = [program, "--stdin", "--stdout", "-b", "1", "-v", language]

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        return _run("eSpeak NG", [*self._command, "-s", str(words_per_minute)], text)


class SystemVoice(Voice):
    """pyttsx3: SAPI on Windows, the system's voice on macOS, and eSpeak NG on Linux."""

    def __init__(self) -> None:
        if not importlib.util.find_spec("pyttsx3"):
            raise SpeechError("pyttsx3 is not installed. Run: pip install pyttsx3")

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        child = Path(__file__).with_name("pyttsx3_child.py")
        with private_folder() as folder:
            arguments = [str(child), str(folder / "speech.wav"), str(words_per_minute)]
            return _run("pyttsx3", [sys.executable, "-P", *arguments], text)


def _run(name: str, command: list[str], text: str) -> np.ndarray:
    # The text goes by pipe: as an argument it could pass for an option, and other users see it.
    try:
        child = subprocess.run(
            command, input=text.encode(), capture_output=True, timeout=TIMEOUT_S, check=True
        )
        return decoded(child.stdout)
    except (OSError, subprocess.SubprocessError, miniaudio.DecodeError) as error:
        raise SpeechError(
            f"The {name} voice made no sound. Check that the system has a voice installed, "
            "or choose the voice piper."
        ) from error
