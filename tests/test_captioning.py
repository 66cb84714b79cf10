import textwrap
from random import Random

import numpy as np
import pytest

from assistant.findings import Draft
from assistant.language.english.claims import without_stop_sign
from assistant.language.english.mentions import cut_before, mentions
from assistant.tasks.describe import captioning_of
from assistant.tasks.steps.captioning import Captioning
from assistant.tasks.workbench import Workbench
from assistant_training.drawn import spoilt
from handheld import handheld
from support import photo, printed

STORY = """The old woman walked her dog along the river every morning, and the dog chased \
ducks while two boys sat fishing on the bridge. A man on a horse stopped to ask her the way. """
PAGE = printed(
    (70, 60, 40, "The walk"), (70, 140, 24, textwrap.fill(STORY * 5, 58)), size=(840, 1100)
)


@pytest.mark.parametrize("picture", [PAGE, handheld(PAGE, np.random.default_rng(0))])
def test_a_page_is_called_a_page_whatever_it_tells_of(assistant, picture):
    assert assistant.describe(picture, text=False).caption == "A page of text."
    assert "woman" not in assistant.describe(picture, text=False, detail=True).spoken
    assert not assistant.ask(picture, "Is there a dog?").spoken.startswith("I can see")


def test_a_sign_is_called_a_sign(assistant):
    sign = printed((60, 130, 90, "Beware of\nthe bull"), paper="#136", ink="white")
    assert (
        assistant.describe(sign).spoken == "A sign or other lettering. It says: Beware of the bull."
    )


def test_a_finger_over_much_of_the_lens_gets_advice_and_no_answer(assistant):
    picture = spoilt.with_finger(photo("coffee"), Random(0), 0.6)
    result = assistant.describe(picture)
    assert (result.caption, result.problem) == (None, "covered")
    assert assistant.ask(picture, "Is there a person?").problem == "covered"


def bench(assistant):
    return Workbench(photo("coffee"), assistant._models, 0, lambda: None)


def checked(assistant, monkeypatch, written):
    """The real model checks a first caption that we choose."""
    captioner = assistant._models.captioner()
    real = captioner.caption

    def caption(picture, check_cancel, avoided=(), may_recall=False):
        made = real(picture, check_cancel, avoided)
        return made if avoided else Draft(written, True, -0.1, "sure")

    monkeypatch.setattr(captioner, "caption", caption)
    return Captioning(captioner, lambda: None, list).of(photo("coffee"), 0)[0]


def test_an_invention_at_the_end_is_cut_off(assistant, monkeypatch):
    result = checked(assistant, monkeypatch, "A cup of coffee on a saucer next to a giraffe.")
    assert result.text == "A cup of coffee on a saucer."


def test_an_invented_subject_gets_another_caption_which_is_hedged(assistant, monkeypatch):
    result = checked(assistant, monkeypatch, "A group of people sitting around a cup.")
    assert ("cup" in result.text, "people" in result.text) == (True, False)
    assert result.certainty == "unsure"


def test_questions_in_one_run_get_the_answers_that_they_get_alone(assistant):
    questions = [f"Is there a {thing} in the image?" for thing in ("cup", "horse", "spoon")]
    assistant._models.captioner().caption(photo("coffee"), lambda: None)
    together = assistant._models.captioner().chances_of_yes(questions)
    alone = map(bench(assistant).dialogue(photo("coffee")).chance_of_yes, questions)
    assert together == pytest.approx(list(alone), abs=0.05)


@pytest.mark.parametrize("word", ["STOP", "SLOW"])
def test_it_is_a_stop_sign_only_if_stop_was_read(assistant, word):
    picture = printed((170, 170, 110, word), paper="#c00", ink="white")
    said = captioning_of(bench(assistant), picture, None)._as_read("A red stop sign on a pole.")
    assert said == ("A red stop sign on a pole." if word == "STOP" else "A red sign on a pole.")
    assert without_stop_sign("Stop signs by a bus stop.") == "Signs by a bus stop."


@pytest.mark.parametrize(
    ("sentence", "sought"),
    [
        ("A man is riding a bike on top of a hill.", ["a man", "a bike", "a hill"]),
        ("A group of people sitting around a table.", ["any people", "a table"]),
        ("A black and white cat sits on some grass.", ["a cat", "any grass"]),
        ("A girl holds an umbrella next to a building.", ["a girl", "an umbrella", "a building"]),
    ],
)
def test_the_things_that_a_caption_names(sentence, sought):
    assert [mention.sought for mention in mentions(sentence)] == sought


def test_a_cut_leaves_a_whole_sentence():
    sentence = "A sofa in front of a black and white cat."
    assert cut_before(sentence, mentions(sentence)[-1]) == "A sofa."
