import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import QuestionError
from assistant.narration.questions import understood
from assistant.vision import recall
from support import eventually, photo, printed

LABEL = printed(
    (60, 40, 48, "Cough linctus"),
    (60, 170, 26, "Do not take more than\n5 ml in 4 hours"),
    (60, 310, 26, "EXP 08/2028"),
    (60, 390, 26, "Tel 020 7946 0958"),
)


def test_answers_about_what_is_there(assistant):
    assert "cat" in assistant.ask(photo("cat"), "What animal is this?").answer.lower()
    assert assistant.ask(photo("coffee"), "Is there a spoon?").spoken == "Yes, I see a spoon."
    assert assistant.ask(photo("coffee"), "What colour is the saucer?").answer


@pytest.mark.parametrize(
    ("question", "thing"),
    [("What colour is the dog?", "a dog"), ("how many people are there", "any people")],
)
def test_a_false_premise_is_declined(assistant, question, thing):
    result = assistant.ask(photo("coffee"), question)
    assert (result.answer, result.spoken) == (None, f"I don't see {thing}.")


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


@pytest.mark.parametrize(
    "question",
    [
        "Who is this?",
        "Can you tell me who that is?",
        "What is her name?",
        "Is this Maria?",
        "Can you tell me what this medicine is please?",
        "Which pills are these?",
        "What banknote is this?",
        "How much money am I holding?",
        "Is it safe to cross?",
        "Is the light green?",
        "What colour is the traffic light?",
        "Are any cars coming?",
        "Can I eat this?",
        "Does it have nuts?",
    ],
)
def test_what_may_not_be_answered_is_refused(question):
    assert understood(question).kind == "refuse"


def test_a_refusal_offers_what_can_be_read(assistant):
    result = assistant.ask(LABEL, "What medicine is this?")
    assert result.answer is None
    assert re.fullmatch(r"I can't name a medicine.*It says: Cough linctus.*", result.spoken)


@given(
    st.lists(
        st.sampled_from(
            ["<", ">", "image", "<image>", "<end_of_utterance>", "|", "\n", "Assistant:"]
        ),
        max_size=9,
    )
)
def test_no_control_token_gets_through(parts):
    assert not set(understood("Why " + "".join(parts)).text) & set("<>|:\n")


@pytest.mark.parametrize("question", ["why " * 60, " ? ", "Why " + "\U0001f9ff" * 150])
def test_an_overlong_or_empty_question_is_refused(assistant, question):
    with pytest.raises(QuestionError, match=r"shorter|Ask a question"):
        assistant.ask(photo("cat"), question)


def test_a_follow_up_reuses_the_features_for_a_limited_time(assistant, monkeypatch):
    assistant.describe(photo("cat"))
    with monkeypatch.context() as patch:
        patch.setattr(assistant._captioner, "_vision", None)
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
