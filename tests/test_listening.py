"""Turns at the microphone, in the conversation alone."""

import pytest

from assistant.conversation import effects, events
from assistant.language.english import listening as words
from assistant.language.english.sentences import NOTES
from stage import Scene, Stage

BILL = Scene("bill", (("Gas bill.", "It is due in May.", "Stop paying by cheque soon."),))
DUE = {"words": "When is it due?", "action": "ask", "question": "When is it due?"}


@pytest.fixture(params=[False, True], ids=["kept", "carried"])
def stage(request):
    return Stage(BILL, is_carried=request.param)


def runs(stage):
    return [each for each in stage.log if isinstance(each, effects.Run)]


def test_a_reading_is_silenced_and_goes_on_after_a_change_of_pace(stage):
    stage.press("read")
    stage.until("It is due in May.")
    assert stage.says("Slower.", "slower")[:2] == ["150 words a minute.", "It is due in May."]


def test_a_spoken_stop_keeps_the_place(stage):
    stage.press("read")
    stage.until("Stop paying by cheque soon.")
    assert stage.says("Stop.", "stop") == []
    assert stage.does("resume")[-1] == "Stop paying by cheque soon."


@pytest.mark.parametrize("speaking_s", [0.25, 2])
def test_the_view_is_described_while_the_user_speaks(stage, speaking_s):
    assert stage.says("Describe.", "describe", speaking_s=speaking_s) == ["A bill."]
    assert len(runs(stage)) == 1


def test_a_view_that_changed_meanwhile_is_not_described(stage):
    stage.press("listen")
    stage.wait(2)
    stage.scene = Scene("cat")
    stage.wait(0.25)
    stage._close_microphone(events.Hearing("Describe.", "describe"))
    stage.wait(5)
    assert stage.begun == ["A cat."]


def test_a_question_is_about_what_is_held_up_now(stage):
    stage.does("read")
    stage.scene = Scene("letter", (("Rent is due in June.",),))
    assert stage.says(**DUE) == ["It says: Rent is due in June."]


def test_with_the_camera_lowered_the_picture_before_answers_and_says_so(stage):
    stage.does("read")
    stage.scene = Scene("floor")
    assert " ".join(stage.says(**DUE)) == f"{words.IN_THE_LAST_PICTURE} It says: It is due in May."


def test_where_neither_answers_the_view_has_the_last_word(stage):
    stage.scene = Scene("cat")
    stage.does("describe")
    assert stage.says(**DUE) == [NOTES["no print to answer"]]


def test_in_doubt_nothing_is_done_and_the_words_can_be_heard_again(stage):
    assert stage.says("Red this.") == [words.unsure("Red this.")]
    assert stage.says("What did you hear?", "heard") == ["I heard: Red this."]


@pytest.mark.parametrize("action", ["copy", "save", "save_text"])
def test_what_cannot_be_undone_waits_for_a_yes(stage, action):
    stage.does("read")
    assert "say yes" in stage.says(action, action, 3)[0]
    stage.says("No.", "ask", 5, question="No.")
    stage.says("Yes.", "ask", 5, question="Yes.")
    assert not any(isinstance(each, effects.Keep) for each in stage.log)
    stage.says(action, action, 3)
    stage.says("Yes, please.", "ask", question="Yes, please.")
    assert sum(isinstance(each, effects.Keep) for each in stage.log) == 1


@pytest.mark.parametrize("echo", ["stop paying by", "Talk, button."])
def test_a_screen_reader_is_not_taken_for_the_user(stage, echo):
    stage.press("read")
    stage.until("Stop paying by cheque soon.")
    assert stage.says(echo, "stop")[0] == words.ECHO


def test_a_failure_waits_for_the_microphone_to_close(stage):
    stage.press("listen")
    stage.send(events.Warned("The disk is full."))
    assert stage.wait(3) == []
    assert stage.wait(10) == ["The disk is full.", words.NOTHING]


def test_any_other_press_closes_the_microphone(stage):
    stage.press("listen")
    stage.press("stop")
    assert not stage.microphone
    assert stage.wait(10) == []


def test_a_yes_keeps_the_result_that_was_meant():
    stage = Stage(BILL, "continuous")
    stage.press("read")
    stage.until("Stop paying by cheque soon.")
    stage.says("Copy.", "copy", 4)
    stage.scene = Scene("cat")
    stage.wait(10)
    stage.says("Go ahead.", "resume")
    (kept,) = (each for each in stage.log if isinstance(each, effects.Keep))
    assert "Gas bill" in kept.content


def test_a_lowered_letter_outlasts_a_question_that_missed(stage):
    stage.does("read")
    stage.scene = Scene("floor")
    stage.says(**DUE)
    assert stage.says(**DUE)[0] == words.IN_THE_LAST_PICTURE
    assert words.IN_THE_LAST_PICTURE in stage.does("repeat")


def test_to_say_the_same_again_is_no_echo(stage):
    stage.says("What colour is it?", seconds=0.5)
    assert stage.says("What colour is it?", "colour") == ["Colour of the bill."]
