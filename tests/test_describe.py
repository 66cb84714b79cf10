import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from assistant import Assistant, Cancelled, Result, Settings
from assistant.config import ModelSettings
from assistant.engine.worker import Worker
from support import LETTER, SAMPLES, encoded, photo, printed


@pytest.mark.parametrize(
    ("name", "word"), [("coffee", "cup"), ("cat", "cat"), ("rocket", "rocket")]
)
def test_says_what_is_there(assistant, name, word):
    result = assistant.describe(SAMPLES / f"{name}.jpg")
    assert word in result.caption
    assert result.caption[1:] in result.spoken
    assert result.spoken.startswith("Possibly") == (result.certainty == "unsure")


def test_every_kind_of_source_gives_the_same_caption(assistant):
    file = SAMPLES / "cat.jpg"
    sources = [str(file), file.read_bytes(), photo("cat"), Image.fromarray(photo("cat"))]
    assert len({assistant.describe(source, text=False).caption for source in sources}) == 1


def test_greedy_search(assistant):
    greedy = Assistant(Settings(ModelSettings(beams=1)))
    assert "cat" in greedy.describe(photo("cat"), text=False).caption


def test_a_black_frame_gets_advice_and_no_caption(assistant):
    result = assistant.describe(np.zeros((480, 640, 3), np.uint8))
    assert (result.caption, result.certainty, result.problem) == (None, None, "dark")
    assert result.spoken.startswith("Too dark.")


def test_legible_text_is_read_when_the_caption_is_withheld(assistant):
    result = assistant.describe(printed((150, 180, 80, "Fire exit"), paper="black", ink="#161616"))
    assert (result.caption, result.problem, result.text) == (None, "dark", "Fire exit")


@pytest.mark.parametrize(
    ("items", "quote"),
    [
        ([(250, 120, 30, "do not"), (120, 160, 130, "ENTER")], "It says: Do not enter."),
        ([(90, 100, 40, "Take"), (90, 150, 150, "0.5"), (320, 250, 44, "mg")], "0.5 milligrams"),
    ],
)
def test_small_print_stays_with_the_large_print_it_belongs_to(assistant, items, quote):
    result = assistant.describe(printed(*items))
    assert quote in result.spoken
    assert not any(word in result.caption.lower() for word in ("enter", "0.5", '"'))


def test_a_letter_is_counted_and_not_read_out(assistant):
    page = printed((60, 50, 50, "Garden news"), (60, 130, 22, textwrap.fill(LETTER, 50)))
    assert assistant.describe(page).spoken.endswith(
        "It says: Garden news. About 70 more words to read."
    )


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_photo_with_text_is_captioned_upright(assistant, turns):
    picture = np.vstack(
        [photo("coffee"), printed((90, 20, 48, "Fresh coffee daily"), size=(600, 100))]
    )
    turned, level = (assistant.describe(np.rot90(picture, n), detail=True) for n in (turns, 0))
    assert (turned.caption, turned.spoken) == (level.caption, level.spoken)


def test_a_task_streams_sentences_and_then_its_result(assistant):
    *sentences, result = assistant.stream("describe", printed((150, 180, 80, "Fire exit")))
    assert isinstance(result, Result)
    assert len(sentences) == 2
    assert " ".join(sentences) == result.spoken


def test_a_cancelled_task_stops_and_spoils_nothing(assistant):
    expected, cancel = assistant.describe(photo("cat")).caption, threading.Event()
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(Cancelled):
        list(assistant.stream("describe", photo("coffee"), cancel=cancel))
    assert assistant.describe(photo("cat")).caption == expected


def test_threads_each_get_their_own_answer(assistant):
    names = ["cat", "coffee", "cat", "coffee"]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda name: assistant.describe(photo(name), text=False), names))
    assert ["cat" in result.caption for result in results] == [True, False, True, False]


def test_a_request_pre_empts_ambient_work():
    worker = Worker()

    def endless():
        yield "begun"
        while True:
            worker.check_cancel()

    ambient = worker.stream(endless, None, ambient=True)
    assert next(filter(None, ambient)) == "begun"
    assert "answer" in worker.stream(lambda: iter(["answer"]), None, ambient=False)
    with pytest.raises(Cancelled):
        next(ambient)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_small_print_in_a_large_photo_is_read_at_full_size(assistant, kind, monkeypatch):
    lines = ("Take one tablet with water", "Do not exceed 0.5 mg daily", "Keep away from children")
    label = printed((1500, 1400, 36, "\n".join(lines)), size=(4032, 3024))
    widths, read = [], assistant._models.reader().recogniser.read
    monkeypatch.setattr(
        assistant._models.reader().recogniser,
        "read",
        lambda picture, *rest: widths.append(picture.shape[1]) or read(picture, *rest),
    )
    assert assistant.describe(encoded(label, kind), caption=False).text == "\n".join(lines)
    assert (widths[0], widths[-1]) == (2016, 4032)
