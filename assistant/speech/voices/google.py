"""gTTS: Google's voice. The text leaves the machine, so it is never a default."""

import base64
import re

import miniaudio
import numpy as np
import requests

from assistant.errors import SpeechError
from assistant.speech.audio import decoded, joined, sped_up
from assistant.speech.voices import Voice

URL = "https://translate.google.com/_/TranslateWebserverUi/data/batchexecute"
TIMEOUT_S = 4.0
NATURAL_WORDS_PER_MINUTE = 150  # an estimate: the real service has not been measured
_AUDIO = re.compile(r'jQ1olc","\[\\"([^"]*)\\"]')


class GoogleVoice(Voice):
    """gTTS words the requests and we send them, because it would not verify TLS."""

    def __init__(self) -> None:
        try:
            from gtts import gTTS
        except ImportError as error:
            raise SpeechError("gTTS is not installed. Run: pip install gTTS") from error
        self._request = gTTS

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        bodies = self._request(text, lang_check=False).get_bodies()
        # Decoded one by one: MP3 files joined end to end decode as only one of them.
        parts = map(self._part, bodies)
        return joined(sped_up(parts, words_per_minute / NATURAL_WORDS_PER_MINUTE))

    def _part(self, body: str) -> np.ndarray:
        try:
            response = requests.post(
                URL,
                data=body,
                headers=self._request.GOOGLE_TTS_HEADERS,
                timeout=TIMEOUT_S,
                allow_redirects=False,  # a sign-in page must not be sent the text
            )
            response.raise_for_status()
            found = _AUDIO.search(response.text)
            return decoded(base64.b64decode(found[1]) if found else b"")
        except (requests.RequestException, ValueError, miniaudio.DecodeError) as error:
            raise SpeechError("Google's voice cannot be reached.") from error
