import base64
import io
import re
import shutil
import ssl
import time
import wave
from pathlib import Path

import jiwer
import numpy as np
import onnxruntime
import pytest
import soundfile
import trustme
from hypothesis import given
from hypothesis import strategies as st

from assistant import Settings
from assistant.config import SpeechSettings
from assistant.errors import SpeechError
from assistant.language.english.quotations import as_sentence
from assistant.models.folders import voice_file
from assistant.models.sessions import open_session
from assistant.models.voice_halves import halves
from assistant.speech.audio import SAMPLE_RATE_HZ, joined, sped_up, tone
from assistant.speech.outputs import SoundDevice, WavFile
from assistant.speech.script import MAX_PIECE_CHARACTERS, pieces
from assistant.speech.speaker import Speaker
from assistant.speech.voices import google, open_voice
from assistant.speech.voices.fallback import WithFallback
from support import LETTER, eventually, serving, words

SENTENCE = "A woman is sitting at a table with a cup of coffee and a book."
# About one and a half syllables a word, as in ordinary English.
AVERAGE_TEXT = (
    "The library will be closed for repairs during the first week of October. Borrowed books may "
    "be kept until we open again, and newspapers will be available in the village hall as usual."
)
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs eSpeak NG")
VOICES = ["piper", *(pytest.param(name, marks=needs_espeak) for name in ("espeak", "pyttsx3"))]


@pytest.fixture(scope="module", autouse=True)
def seeded_voice():
    import onnxruntime

    onnxruntime.set_seed(0)  # Piper draws noise


@pytest.fixture(scope="module")
def transcribe():
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    processor = WhisperProcessor.from_pretrained("openai/whisper-base")
    model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")

    def transcribed(samples):
        samples = np.pad(samples, SAMPLE_RATE_HZ // 4)
        length = len(samples) * 16000 // SAMPLE_RATE_HZ
        audio = np.fft.irfft(np.fft.rfft(samples), length)
        inputs = processor(
            audio, sampling_rate=16000, return_tensors="pt", return_attention_mask=True
        )
        with torch.no_grad():
            tokens = model.generate(**inputs, language="en", max_new_tokens=70)
        return processor.batch_decode(tokens, skip_special_tokens=True)[0]

    return transcribed


def word_error(heard, expected=SENTENCE):
    return jiwer.wer(" ".join(words(expected)), " ".join(words(heard)))


@pytest.mark.parametrize("name", VOICES)
def test_each_voice_is_understood(name, transcribe):
    assert (
        word_error(transcribe(open_voice(name, Settings(), print).synthesize(SENTENCE, 175))) < 0.15
    )


@pytest.mark.parametrize("name", VOICES)
@pytest.mark.parametrize("pace", [100, 400])
def test_the_pace_is_what_was_set(name, pace):
    samples = open_voice(name, Settings(), print).synthesize(AVERAGE_TEXT, pace)
    assert len(AVERAGE_TEXT.split()) / (len(samples) / SAMPLE_RATE_HZ / 60) == pytest.approx(
        pace, rel=0.2
    )


def test_piper_is_understood_at_400_words_a_minute(piper, transcribe):
    assert word_error(transcribe(piper.synthesize(SENTENCE, 400))) < 0.3


@pytest.mark.parametrize(
    ("printed", "heard"),
    [
        ("TAKE .5 MG DAILY", r"take (0\.5|zero point five) (mg|milligrams) daily"),
        ("Take 1/2 tablet", r"take (one.half|1/2|1 half) tablet"),
        ("TOTAL $14.99", r"14\D+99"),
        ("Use by 25/12/2027", r"25\w* december,? 2027"),
        ("Call (555) 010-4477", r"5\W*5\W*5\W*0\W*1\W*0\W*4\W*4\W*7\W*7"),
    ],
)
def test_numbers_arrive_whole(transcribe, printed, heard):
    onnxruntime.set_seed(0)  # the voice varies at random, and Whisper now and then mishears it
    piper = open_voice("piper", Settings(), print)
    assert re.search(heard, transcribe(piper.synthesize(as_sentence(printed), 175)).lower())


@given(st.text(max_size=500))
def test_pieces_are_short_free_of_markup_and_lose_no_letter(text):
    found = pieces(text.replace("<", "").replace(">", ""))
    assert all(len(piece) <= MAX_PIECE_CHARACTERS and "[" not in piece for piece in found)
    assert [c for c in "".join(found) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert not any(set(piece) & set("<>\x01") for piece in pieces(text))


@given(st.floats(0.45, 3.0), st.integers(1, 30))
def test_a_change_of_pace_keeps_the_pitch_however_the_sound_is_cut(factor, chunks):
    sound = tone(200, 0.5).astype(np.float32)
    changed = joined(sped_up(np.array_split(sound, chunks), factor))
    assert np.array_equal(changed, joined(sped_up([sound], factor)))
    assert len(changed) / SAMPLE_RATE_HZ == pytest.approx(0.5 / factor, abs=0.02)
    pitch_hz = np.abs(np.fft.rfft(changed)).argmax() * SAMPLE_RATE_HZ / len(changed)
    assert pitch_hz == pytest.approx(200, abs=8)


def test_pipers_chunks_join_without_a_seam(piper):
    frames = np.random.default_rng(0).normal(size=(192, 200)).astype(np.float32)
    chunks = list(piper._vocoded(frames, 20))
    assert len(chunks) > 3
    assert np.abs(joined(chunks) - joined(piper._vocoded(frames, 200))).max() < 1e-4


@pytest.mark.parametrize("pace", [175, 260])
def test_piper_is_understood_in_chunks_and_never_clips(piper, transcribe, pace):
    piper.synthesize("Ready.", pace)
    chunks = list(piper.stream(SENTENCE, pace))
    assert len(chunks[0]) < 0.6 * SAMPLE_RATE_HZ
    assert 0.5 < np.abs(joined(chunks)).max() < 1.001
    assert word_error(transcribe(joined(chunks))) < 0.15


def test_damaged_halves_are_cut_again_and_a_locked_folder_does_without(piper, tmp_path):
    voice = Path(shutil.copy(voice_file(Settings().model), tmp_path))
    lock = tmp_path / f".{halves(voice_file(Settings().model), print)[0].parent.name}.lock"
    lock.mkdir()  # root may write anywhere, but cannot open a folder
    assert halves(voice, print) == [voice]
    lock.rmdir()
    _, vocoder = halves(voice, print)
    vocoder.write_bytes(b"rot")
    assert open_session(halves(voice, print)[1]).get_outputs()[0].name == "output"


def test_a_users_own_piper_voice_speaks_whole(piper, transcribe):
    own = SpeechSettings(piper_model=str(voice_file(Settings().model)))
    voice = open_voice("piper", Settings(speech=own), print)
    voice.synthesize("Ready.", 175)
    (whole,) = voice.stream(SENTENCE, 175)
    assert word_error(transcribe(whole)) < 0.15


def test_a_piper_that_fails_in_mid_run_hands_over(piper, monkeypatch):
    broken, warnings = open_voice("piper", Settings(), print), []
    monkeypatch.setattr(broken._voice, "phoneme_ids_to_audio", lambda _: np.zeros((1, 9), "f4"))
    assert WithFallback(broken, piper, warnings.append).synthesize("Hello", 175).any()
    assert "Piper voice has failed" in warnings[0]


def test_volume_and_the_wav_file(tmp_path):
    piper = open_voice("piper", Settings(), print)
    settings = SpeechSettings(volume_percent=25)
    speaker = Speaker(piper, [WavFile(tmp_path / "out.wav")], settings)
    speaker.say(SENTENCE)
    speaker.wait()
    speaker.close()
    with wave.open(str(tmp_path / "out.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
    assert np.abs(samples).max() / 32767 == pytest.approx(0.25, abs=0.02)


def test_stop_silences_the_device_and_later_speech_is_heard(piper):
    device = SoundDevice("null")
    speaker = Speaker(piper, [device], SpeechSettings())
    for _ in range(20):
        speaker.say(SENTENCE)
    eventually(device.backlog_s)
    speaker.stop()
    time.sleep(0.5)  # a sentence that was being made must not arrive late
    assert device.backlog_s() == 0
    speaker.say("Yes.")
    eventually(device.backlog_s)
    speaker.wait()
    speaker.close()


def test_a_device_that_is_not_there_is_never_swapped():
    with pytest.raises(SpeechError, match="sound device"):
        SoundDevice("a headset that nobody owns")


@pytest.fixture
def mock_google(piper, tmp_path, monkeypatch):
    """Google's protocol, over TLS on loopback. Its certificate is trusted only on request."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    mp3 = io.BytesIO()
    soundfile.write(mp3, piper.synthesize(SENTENCE, 175), SAMPLE_RATE_HZ, format="MP3")

    class Mock:
        bodies, delay_s = [], 0
        reply = 200, b'[["wrb.fr","jQ1olc","[\\"%s\\"]"]]' % base64.b64encode(mp3.getvalue())

        def trust():
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))

    def answer(_, body):
        Mock.bodies.append(body)
        time.sleep(Mock.delay_s)
        return Mock.reply

    with serving(answer, tls) as url:
        monkeypatch.setattr(google, "URL", url)
        yield Mock


def test_gtts_speaks_every_part(mock_google, transcribe):
    mock_google.trust()
    voice = open_voice("gtts", Settings(), print)
    one = voice.synthesize("Hello", 150)
    assert b"Hello" in mock_google.bodies[0]
    assert word_error(transcribe(one)) < 0.15
    assert len(voice.synthesize(LETTER, 150)) == len(one) * (len(mock_google.bodies) - 1)


@pytest.mark.parametrize("fault", ["untrusted", "sign-in page", "rate limit", "slow"])
def test_gtts_falls_back_and_says_so(mock_google, piper, monkeypatch, fault):
    if fault != "untrusted":
        mock_google.trust()
    if fault == "slow":
        mock_google.delay_s = 1
        monkeypatch.setattr(google, "TIMEOUT_S", 0.2)
    replies = {"sign-in page": (200, b"<html>Sign in"), "rate limit": (429, b"")}
    mock_google.reply, warnings = replies.get(fault, mock_google.reply), []
    voice = WithFallback(open_voice("gtts", Settings(), print), piper, warnings.append)
    assert voice.synthesize("Hello", 175).any()
    assert voice.synthesize("Again", 175).any()
    assert warnings == ["Google's voice cannot be reached. Using another voice, offline."]
    assert len(mock_google.bodies) == (fault != "untrusted")
