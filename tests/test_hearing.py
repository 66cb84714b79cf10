"""Sound to words to commands, with the real models, through each front end."""

import io
import json
from dataclasses import replace

import av
import numpy as np
import pytest
import requests
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from piper_tts import PiperVoice, SynthesisConfig

from assistant import Ears, Settings
from assistant.config import HearingSettings
from assistant.conversation.actions import SAYINGS
from assistant.errors import SoundError
from assistant.language.english import listening as words
from assistant.language.english.sayings import SLOT, Meant, seems_unfinished
from assistant.models.adapted import GATE
from assistant.models.catalogue import WHISPERS
from assistant.models.folders import voice_file
from assistant.models.hearing import current_hearing
from assistant.sources.sound import RATE_HZ, samples_of
from assistant.speech.audio import SAMPLE_RATE_HZ
from assistant.speech.hearing.activity import Activity
from assistant.speech.hearing.mel import log_mel
from assistant.speech.hearing.microphone import recording
from assistant.speech.hearing.whisper import Whisper
from assistant_export.hearing_export import export_hearing
from assistant_export.provision import downloaded_text_model, downloaded_whisper
from support import json_lines, photo, printed, run, served

BILL = printed((60, 60, 40, "Water bill"), (60, 200, 32, "Please pay by 9 June."))


@pytest.fixture(scope="module")
def ears():
    made = Ears(Settings())
    made.understood(np.zeros(RATE_HZ, np.float32))  # so that it is fetched
    return made


@pytest.fixture(scope="module")
def said(piper):
    """With none of the voice's usual randomness, so that every run hears the same."""
    voice = PiperVoice.load(voice_file(Settings().model))
    steady = SynthesisConfig(length_scale=1.2, noise_scale=0, noise_w_scale=0)
    return lambda text: np.concatenate(
        [c.audio_float_array for c in voice.synthesize(text, steady)]
    )


@pytest.fixture(scope="module")
def spoken(said):
    def file(text, kind="wav", codec="pcm_s16le", rate_hz=RATE_HZ, layout="mono", **options):
        samples = np.pad(said(text), SAMPLE_RATE_HZ // 2)
        return packed(samples, kind, codec, rate_hz, layout, **options)

    return file


def packed(samples, kind="wav", codec="pcm_s16le", rate_hz=RATE_HZ, layout="mono", **options):
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
    frame.rate, frame.pts = SAMPLE_RATE_HZ, 0
    with av.open(file := io.BytesIO(), "w", kind, options) as container:
        stream = container.add_stream(codec, rate_hz, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "command", "arguments"),
    [
        ("Stop talking.", "stop", {}),
        ("Could you speak a bit more slowly, please?", "slower", {}),
        ("What colour is it?", "colour", {}),
        ("Tell me more.", "detail", {"detail": True}),
        ("Move by paragraph.", "unit", {"to": "paragraph"}),
        ("When is the next bus?", "ask", {"question": "When is the next bus?"}),
    ],
)
def test_ordinary_words_give_their_command(ears, spoken, text, command, arguments):
    hearing = ears.hear(spoken(text))
    assert (hearing.command, hearing.arguments) == (command, arguments)


def test_every_saying_gives_its_own_command(ears):
    _, phrasebook = ears._models
    whole = {saying: command for saying, command in SAYINGS.items() if not saying.endswith(SLOT)}
    assert {s: phrasebook.meant(s).command for s in whole} == whole


@pytest.mark.parametrize(
    "text",
    [
        "Where is the bus stop?",
        "How much do I save?",
        "Read me the price.",
        "Don't stop.",
        "Is it quiet?",
    ],
)
def test_a_word_in_common_makes_no_command(ears, text):
    meant = ears._models[1].meant(text)
    assert meant in (None, Meant(None)) or meant.command.name == "ask"


@given(st.text(max_size=40))
def test_any_words_can_be_judged(ears, text):
    meant = ears._models[1].meant(text)
    assert not (meant and meant.command) or meant.command in SAYINGS.values()
    assert seems_unfinished(f"{text} the")


@pytest.mark.parametrize(
    "form",
    [
        ("wav", "pcm_u8", 8000),
        ("flac", "flac", 96000, "stereo"),
        ("ipod", "aac", 44100),
        ("ogg", "libopus", 48000, "stereo"),
        ("webm", "libopus", 48000),
    ],
)
def test_files_as_people_record_them(ears, spoken, form):
    assert ears.hear(spoken("Describe the room.", *form)).command == "describe"


def test_an_mp3_in_stereo(ears, said):
    both = np.stack([said("Describe the room.")] * 2, axis=1)
    soundfile.write(file := io.BytesIO(), both, SAMPLE_RATE_HZ, format="MP3")
    assert ears.hear(file.getvalue()).command == "describe"


def test_a_recording_in_safaris_form_is_heard_once_its_speech_has_ended(ears, said):
    """Fragmented MP4."""
    samples = np.pad(said("Describe the room."), (0, 2 * SAMPLE_RATE_HZ))
    file = packed(samples, "mp4", "aac", 48000, movflags="empty_moov", frag_duration="100000")
    assert [ears.hear_so_far(file[:size]) for size in (10, len(file) // 4)] == [None, None]
    assert ears.hear_so_far(file[:-30]).command == "describe"


def test_silence_noise_and_a_tone_are_nothing(ears):
    hiss = np.random.default_rng(0).normal(0, 0.1, 3 * RATE_HZ)
    tone = 0.4 * np.sin(np.arange(RATE_HZ) * 0.39)
    heard = [ears.hear(each) for each in (np.zeros(RATE_HZ), hiss, tone)]
    assert [(each.heard, each.command) for each in heard] == [("", None)] * 3
    assert [each.is_muted for each in heard] == [True, False, False]


def test_a_bad_sound_gets_its_cause(tmp_path):
    (tmp_path / "other.wav").write_bytes(packed(np.ones(999)))
    playlist = f"ffconcat version 1.0\nfile {tmp_path / 'other.wav'}\n".encode()
    for sound, cause in [
        (b"", "empty"),
        (b"not a sound", "not a sound"),
        (playlist, "not a sound"),
        (packed(np.zeros(40 * SAMPLE_RATE_HZ)), "over 30 seconds"),
        (tmp_path / "absent.wav", "no such file"),
    ]:
        with pytest.raises(SoundError, match=cause):
            samples_of(sound)


def test_a_pause_for_thought_is_not_the_end(ears, said):
    def ends_after(text, pause_s):
        speech = np.pad(said(text), (0, round(pause_s * SAMPLE_RATE_HZ)))
        return ears.hear_so_far(packed(speech)) is not None

    assert ends_after("What is the total?", 0.9)
    assert not ends_after("Hello, could you please", 0.9)
    assert ends_after("Hello, could you please", 2.2)


def test_the_float_export_gives_the_tokens_of_transformers(spoken, tmp_path):
    import torch
    from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration

    source = downloaded_whisper(WHISPERS["tiny"], print)
    sentences = downloaded_text_model(GATE, print)
    export_hearing(WHISPERS["tiny"], source, sentences, tmp_path / "float", int8=False)
    whisper = Whisper(current_hearing(tmp_path / "float"))
    samples = samples_of(spoken("How long do I cook this in the oven?"))
    ours = whisper.decoded(whisper.encoded(samples, 30), 30).tokens
    mel = WhisperFeatureExtractor()(samples, sampling_rate=RATE_HZ, return_tensors="pt")
    assert log_mel(samples, 30) == pytest.approx(mel.input_features.numpy(), abs=1e-3)
    with torch.no_grad():
        model = WhisperForConditionalGeneration.from_pretrained(source)
        given_tokens = torch.tensor([[*whisper._start, *ours[:-1]]])
        logits = model(mel.input_features, decoder_input_ids=given_tokens).logits[0]
    assert tuple(logits[len(whisper._start) - 1 :].argmax(1).tolist()) == ours
    assert len(ours) > 8


def test_the_real_audio_library_records_and_a_silent_device_is_muted():
    activity = Activity()
    with recording("null") as chunks:
        while activity.length_s < 0.2:
            activity.add(next(chunks))
    assert activity.is_muted


def test_the_command_goes_on_past_a_bad_file(ears, spoken, tmp_path):
    (tmp_path / "good.wav").write_bytes(spoken("Speak faster."))
    (tmp_path / "bad.wav").write_bytes(b"RIFF")
    done = run("hear", tmp_path / "bad.wav", "--json", tmp_path / "good.wav", folder=tmp_path)
    bad, good = json_lines(done.stdout)
    assert (done.returncode, good["command"]) == (1, "faster")
    assert "damaged" in bad["error"]


def test_over_http_and_for_a_small_wearable(ears, spoken, tmp_path):
    from assistant.ears import RemoteEars
    from assistant.engine.remote import RemoteAssistant

    sound = spoken("Scan the barcode.")
    with served(tmp_path) as (url, _):
        assert requests.post(f"{url}/v1/hear", files={"audio": sound}).json()["command"] == "scan"
        assert requests.post(f"{url}/v1/hear", b"words").status_code == 415
        assert "audio" in requests.post(f"{url}/v1/hear", files={"image": sound}).json()["error"]
        remote = RemoteEars(RemoteAssistant(Settings(), url))
        remote.prepare()
        assert remote.understood(samples_of(sound)).command == "scan"


def test_the_wearable_answers_a_spoken_question(ears, spoken, wear, tmp_path):
    (file := tmp_path / "said.wav").write_bytes(spoken("When do I have to pay?"))
    wearer = wear(BILL, "on-demand", hearing=HearingSettings(microphone=str(file)))
    wearer.press("listen")
    wearer.hears("Please pay by")
    wearer.press("heard")
    wearer.hears("I heard: When do I have to pay?")


@pytest.mark.parametrize(
    ("microphone", "notice"), [("absent", "microphone"), ("null", words.MUTED)]
)
def test_a_microphone_that_fails_is_announced(ears, wear, microphone, notice):
    wearer = wear(photo("cat"), "on-demand", hearing=HearingSettings(microphone=microphone))
    wearer.press("listen")
    wearer.hears(notice)


def test_a_first_press_says_that_a_model_is_being_fetched(tmp_path, monkeypatch):
    monkeypatch.setattr("assistant_export.provision.download_folder", lambda _: tmp_path / "cache")
    monkeypatch.setenv("HF_ENDPOINT", "not a URL")
    settings = Settings()
    first = Ears(replace(settings, model=replace(settings.model, folder=str(tmp_path / "models"))))
    with pytest.raises(Exception, match="download a model of 293 megabytes"):
        first.prepare()
    first._preparing.exception()
    with pytest.raises(Exception, match="Could not download the hearing model"):
        first.prepare()


_COUNT_MICROPHONES = """() => {
  window.tracks = [];
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await open(wanted);
    tracks.push(...stream.getAudioTracks());
    return stream;
  };
}"""


def test_the_page_answers_and_closes_the_microphone(ears, spoken, phone, tmp_path):
    (file := tmp_path / "said.wav").write_bytes(spoken("When do I have to pay?", rate_hz=48000))
    with served(tmp_path) as (url, _):
        user = phone(url, BILL, voice=file)
        user.hears("Ready.")
        user.page.evaluate(_COUNT_MICROPHONES)
        user.press("Talk")
        user.hears("Please pay by")
        assert json.dumps(user.page.evaluate("tracks.map((t) => t.readyState)")) == '["ended"]'
        refused = phone(url)
        refused.hears("Ready.")
        refused.press("Talk")
        refused.hears("The microphone is blocked.")
