import io
import shutil
import subprocess
import textwrap
import wave

import pytest

from assistant import Settings
from assistant.config import SpeechSettings
from assistant.findings import Quotation
from assistant.language.english.sentences import spoken
from assistant.language.identify import LANGUAGES, language_of
from assistant.models.folders import voice_file
from assistant.speech.speaker import as_wav
from assistant.speech.voices import Voice
from assistant.speech.voices.languages import NO_VOICE, Polyglot
from assistant.speech.voices.piper import Piper
from support import LETTER, printed

GERMAN = "Bitte zahlen Sie den Betrag von 1.250,50 EUR bis Ende des Monats an unsere Kasse."
needs_espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs eSpeak NG")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (LETTER, "en"),
        (GERMAN, "de"),
        ("El precio es de 1.250,50 € al año, con todos los gastos incluidos.", "es"),
        ("Ne pas dépasser la dose prescrite", "fr"),
        ("Fire exit", "en"),
        ("Kirkland Zyrtec", None),
        ("12.50", None),
    ],
)
def test_the_language_is_told_or_left_unsaid(text, language):
    assert language_of(text) == language


def test_a_result_gives_its_prints_language(assistant):
    *sentences, result = assistant.stream("read", printed((40, 60, 30, textwrap.fill(GERMAN, 36))))
    assert result.language == sentences[0].parts[0].language == "de"
    assert "1250,50 Euro" in result.spoken
    assert assistant.read(printed((150, 180, 80, "Fire exit"))).language == "en"


@pytest.mark.parametrize(
    ("text", "language", "said"),
    [
        ("Son 1.250,50 € al año", "es", "Son 1250,50 euros al año."),
        ("Pfand 0,25-", "de", "Pfand \u22120,25."),
        ("Seulement €4⁹⁹", "fr", "Seulement 4,99 euros."),
        ("Total 1 250,00 €", "fr", "Total 1250,00 euros."),
        ("Nimm 1 1/2 davon", "de", "Nimm 1 and one half davon."),
        ("Datum 08.10.16", "de", "Datum 08.10.16."),
    ],
)
def test_numbers_follow_the_languages_conventions(text, language, said):
    assert spoken(Quotation(text, "passage", language=language)) == said


@needs_espeak
@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_each_voice_is_given_the_sign(language):
    command = ["espeak-ng", "-q", "-x", "-v", {"no": "nb", "zh": "cmn"}.get(language, language)]
    negative, positive = (
        subprocess.check_output(
            [*command, "--stdin"],
            input=spoken(Quotation(each, "passage", language=language)).encode(),
        )
        for each in ("-18", "18")
    )
    assert len(negative) > len(positive) + 2


def test_our_own_words_and_what_a_voice_would_drop_stay_in_english():
    parts = spoken(Quotation("☑ Nimm ¼ Tablette", language="de")).parts
    assert [(part.text.strip(), part.language) for part in parts] == [
        ("It says: Ticked:", None),
        ("Nimm", "de"),
        ("one quarter", None),
        ("Tablette.", "de"),
    ]


class Noting(Voice):
    def __init__(self, voice):
        self.voice, self.texts = voice, []

    def synthesize(self, text, words_per_minute):
        self.texts.append(text)
        return self.voice.synthesize(text, words_per_minute)


@needs_espeak
def test_each_part_goes_to_its_own_voice(piper):
    main, sentence = Noting(piper), spoken(Quotation(GERMAN, language="de"))
    sound = as_wav(Polyglot(main, Settings()), [sentence], SpeechSettings(), None)
    with wave.open(io.BytesIO(sound)) as audio:
        assert audio.getnframes() / audio.getframerate() > 4
    assert main.texts == ["It says:"]


def test_a_piper_voice_that_is_named_for_the_language_comes_first(piper):
    settings = Settings(speech=SpeechSettings(languages={"de": voice_file(Settings().model)}))
    assert isinstance(Polyglot(piper, settings).for_language("de")[0], Piper)


def test_with_no_voice_for_it_that_is_said_once_and_the_numbers_are_still_right(piper, monkeypatch):
    monkeypatch.setenv("PATH", "")
    main, sentence = Noting(piper), spoken(Quotation("Nimm 2,5 ml", "passage", language="de"))
    as_wav(Polyglot(main, Settings()), [sentence] * 2, SpeechSettings(), None)
    assert main.texts == [NO_VOICE, *["Nimm 2.5 millilitres."] * 2]
