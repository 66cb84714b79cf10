import re

import numpy as np
import pytest

from assistant.errors import RequestError
from assistant.language.english.intents import DECLINED
from assistant.language.english.sentences import NOTES
from assistant.vision import recall
from assistant.vision.dialogue import Dialogue
from support import eventually, photo, printed

LABEL = printed(
    (60, 40, 48, "Cough linctus"),
    (60, 170, 26, "Do not take more than\n5 ml in 4 hours"),
    (60, 310, 26, "EXP 08/2028"),
    (60, 390, 26, "Tel 020 7946 0958"),
)


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [
        ("cat", "What animal is this?", "The animal looks like a cat."),
        ("cat", "hi, could you tell me how many cats there are please", "I can see one cat."),
        ("cat", "Is this a cat?", "I can see a cat."),
        ("coffee", "Is there a spoon?", "I can see a spoon."),
        ("coffee", "What colour is the saucer? Thank you.", "The saucer is red."),
        (
            "coffee",
            "Where is the spoon?",
            "The spoon is (on|in|next to) (the|a) (saucer|plate|cup).",
        ),
    ],
)
def test_answers_say_what_was_seen_in_a_sentence(assistant, name, question, answer):
    result = assistant.ask(photo(name), question)
    assert re.fullmatch(f"(I think )?{answer}", result.spoken, re.IGNORECASE)
    assert result.answer == result.spoken


def test_what_is_on_the_table_is_listed_with_a_hedge(assistant):
    spoken = assistant.ask(photo("coffee"), "What is on the table?").spoken
    assert re.fullmatch(r"I think I can see .*(cup|coffee|spoon).* on the table\.", spoken)


def test_the_main_colour_is_given_in_a_sentence(assistant):
    result = assistant.ask(printed(paper=(30, 60, 200)), "What colour is this?")
    assert result.answer == result.spoken == "The colour in the middle is blue."


@pytest.mark.parametrize(
    ("question", "spoken"),
    [
        ("What colour is the dog?", "I can't find a dog."),
        ("how many people are there", "I can't find any people."),
    ],
)
def test_what_is_not_found_is_not_called_absent(assistant, question, spoken):
    result = assistant.ask(photo("coffee"), question)
    assert (result.answer, result.spoken) == (None, spoken)


@pytest.mark.parametrize("question", ["Is there a bus?", "What colour is the bus?"])
def test_a_vehicle_that_is_not_found_is_no_all_clear(assistant, question):
    result, seen = assistant.ask(photo("coffee"), question), assistant.describe(photo("coffee"))
    caution = "I can't find a bus. I can miss traffic, so don't rely on that."
    assert (result.answer, result.spoken) == (None, f"{caution} {seen.spoken}")


def test_a_cat_is_not_taken_for_a_dog(assistant):
    assert assistant.ask(photo("cat"), "Is there a cat?").answer == "I can see a cat."
    assert assistant.ask(photo("cat"), "Is there a dog?").answer is None


def test_a_harmless_question_of_no_known_form_gets_the_description(assistant):
    result = assistant.ask(photo("coffee"), "Is the cup full?")
    assert (
        result.spoken == f"{NOTES['only describing']} {assistant.describe(photo('coffee')).spoken}"
    )
    assert result.answer is None


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When does it expire?", "EXP 08/2028"),
        ("What's the dose?", "Do not take more than 5 ml in 4 hours"),
        ("Is there a phone number?", "Tel 020 7946 0958"),
        ("What is the title?", "Cough linctus"),
        ("What is the total?", None),
    ],
)
def test_print_is_quoted_word_for_word_or_not_at_all(assistant, question, answer):
    assert assistant.ask(LABEL, question).answer == answer


def test_a_line_that_is_cut_off_gives_no_answer(assistant):
    result = assistant.ask(LABEL[:, 140:], "What is the dose?")
    assert result.answer is None
    assert "Move the camera left" in result.spoken


def test_the_total_is_neither_the_subtotal_nor_the_cash(assistant):
    rows = (
        (50, 60, 30, "Subtotal\nTax\nTotal\nCash\nChange"),
        (470, 60, 30, "9.00\n0.90\n9.90\n20.00\n10.10"),
    )
    assert assistant.ask(printed(*rows), "What is the total?").answer == "Total 9.90"


def test_an_unusable_picture_gets_advice(assistant):
    result = assistant.ask(np.zeros((480, 640, 3), np.uint8), "What colour is the cup?")
    assert (result.answer, result.problem) == (None, "dark")


def test_a_medicine_is_named_by_its_label_alone(assistant):
    result = assistant.ask(LABEL, "What medicine is this?")
    assert result.answer == "Cough linctus"
    assert result.spoken.startswith(f"{NOTES['only the print']} It says: Cough linctus.")


def test_a_declined_question_about_a_dose_still_gets_that_print(assistant):
    spoken = assistant.ask(LABEL, "How many of these should I take?").spoken
    assert spoken.startswith(f"{NOTES['only the print']} It says: Do not take more than 5 m")


def test_a_medicine_with_no_label_is_declined(assistant):
    result = assistant.ask(photo("gravel"), "What pills are these?")
    assert result.answer is None
    assert result.spoken.startswith(DECLINED["medicine"])


def test_a_declined_question_about_print_still_gets_all_of_it(assistant):
    result = assistant.ask(LABEL, "Read the label and tell me if it is safe for me")
    assert result.answer is None
    assert result.spoken.startswith("I can't ")
    assert result.spoken.endswith(assistant.read(LABEL).spoken)


@pytest.mark.parametrize("question", ["why " * 160, " ? ", " ", "\U0001f9ff" * 150])
def test_an_overlong_or_empty_question_is_refused(assistant, question):
    with pytest.raises(RequestError, match=r"shorter|Ask a question|is empty"):
        assistant.ask(photo("cat"), question)


def test_a_follow_up_reuses_the_features_for_a_limited_time(assistant, monkeypatch):
    assistant.describe(photo("cat"))
    with monkeypatch.context() as patch:
        patch.setattr(assistant._models.captioner(), "_vision", None)
        assert assistant.ask(photo("cat").copy(), "What animal is this?").answer
    kept = recall.Recall()
    for level in range(9):
        kept.features(np.full((2, 2, 3), level), lambda: np.zeros(1), may_recall=True)
    assert len(kept._kept) == recall.KEPT_PICTURES
    monkeypatch.setattr(recall, "KEPT_S", 0.05)
    brief = recall.Recall()
    brief.features(photo("cat"), lambda: np.zeros(1), may_recall=True)
    eventually(lambda: not brief._kept)


def test_detail_adds_whole_plain_sentences(assistant):
    *sentences, result = assistant.stream("describe", photo("coffee"), detail=True)
    assert 2 <= len(sentences) <= 4
    assert result.caption[1:] in sentences[0]
    assert all(re.fullmatch(r"[A-Z][a-z ,'-]+\.", sentence) for sentence in sentences)


@pytest.mark.parametrize("question", ["Is this shirt blue?", "What is this and what colour is it?"])
def test_cloth_that_fills_the_view_still_has_a_colour(assistant, question):
    cloth = (photo("gravel") // 4 + (10, 40, 150)).astype(np.uint8)
    assert assistant.ask(cloth, question).spoken.endswith("The colour in the middle is blue.")


def test_a_description_does_not_pass_for_the_answer(assistant):
    spoken = assistant.ask(photo("coffee"), "Is this tea or coffee?").spoken
    assert spoken.startswith("Here is what I see, which may not answer that. A cup")


@pytest.mark.parametrize("question", ["Is this shirt blue?", "What is this and what colour is it?"])
def test_no_colour_is_measured_where_it_could_be_a_persons(assistant, monkeypatch, question):
    """The samples show nobody, so the model's word for it is the one thing that is set."""
    real = Dialogue.chance_of_yes
    monkeypatch.setattr(
        Dialogue,
        "chance_of_yes",
        lambda self, asked: 0.9 if "person" in asked else real(self, asked),
    )
    spoken = assistant.ask(photo("gravel"), question).spoken
    assert spoken
    assert "colour in the middle" not in spoken


@pytest.mark.parametrize(("name", "paint"), [("blue", (30, 70, 190)), ("green", (40, 160, 60))])
def test_the_colour_that_is_given_is_the_things_own(assistant, name, paint):
    picture = photo("coffee").copy()
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    is_china = (red > 2.2 * green) & (red > 3 * blue)
    picture[is_china] = (red[is_china, None] / 190 * paint).clip(0, 255)
    assert name in assistant.ask(picture, "What colour is the saucer?").answer
