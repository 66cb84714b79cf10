import pytest

from assistant.conversation import effects, events
from assistant.conversation.actions import ACTIONS
from stage import Scene, Stage

CAT, CUP = Scene("cat"), Scene("cup")
LETTER = Scene(
    "letter", (("Dear Sam.", "Take 12g of Salt."), ("It is due.", "Pay soon."), ("Bye.",))
)
SPOKEN = ["Dear Sam.", "Take 12 grams of Salt.", "It is due.", "Pay soon.", "Bye."]
BOOK = Scene("book", tuple((f"Line {n}.",) for n in range(200)))
CUT_OFF = "Text may be cut off. Move the camera left."


def asks(stage):
    return stage.does("ask", 3, question="What is this?")


def test_no_key_has_two_meanings():
    keys = "".join(action.keys for action in ACTIONS.values())
    assert len(keys) == len(set(keys)) > 20


# The picture that a question is about


@pytest.mark.parametrize("task", ["colour", "scan", "light"])
def test_a_question_follows_any_task(task):
    stage = Stage(CAT)
    stage.does("describe", 3)
    stage.scene = Scene("tin", code="hello")
    stage.does(task, 3)
    stage.scene = CUP
    assert asks(stage) == ["Ask of the tin."]


def test_after_a_search_a_question_is_about_the_frame_that_was_read():
    stage = Stage(Scene("letter", LETTER.paragraphs, is_cut_off=True))
    stage.does("read", 4)
    stage.scene = Scene("floor")
    assert stage.wait(30)[-1] == "Bye."
    assert asks(stage) == ["Ask of the letter."]


def test_continuous_leaves_a_chosen_photo_alone_and_says_when_it_goes_back():
    stage = Stage(CAT, "continuous")
    stage.wait(3)
    stage.choose(Scene("bill"))
    stage.scene = CUP
    assert stage.wait(60) == ["A bill."]
    assert asks(stage) == ["Ask of the bill."]
    assert stage.wait(130) == ["From the camera, now:", "A cup."]


def test_the_two_minutes_count_from_the_end_of_the_speech():
    stage = Stage(CUP)
    stage.choose(BOOK, "read")
    assert stage.wait(300)[-1] == "Line 199."
    assert asks(stage) == ["Ask of the book."]
    stage.wait(125)
    assert not stage.pictures
    assert asks(stage) == ["From the camera, now:", "Ask of the cup."]


def test_a_refused_file_is_nobodys_last_picture():
    stage = Stage(CAT)
    stage.does("describe", 3)
    stage.scene = CUP
    stage.choose(Scene("file", is_damaged=True))
    assert stage.wait(3) == ["Damaged."]
    assert stage.does("repeat") == ["Describe, 3 seconds ago:", "Damaged."]
    assert asks(stage) == ["Ask of the cat."]
    assert stage.does("colour") == ["From the camera, now:", "Colour of the cup."]


def test_tasks_use_a_chosen_photo_and_say_so_until_describe():
    stage = Stage(CAT)
    stage.choose(Scene("ticket", (("Row 4.",),), code="hello"))
    stage.wait(3)
    assert stage.does("scan") == ["In the chosen photo:", "A QR code that says: Hello."]
    assert stage.does("read") == ["In the chosen photo:", "Row 4."]
    assert stage.does("detail") == ["In the chosen photo:", "A ticket."]
    assert stage.does("describe") == ["From the camera, now:", "A cat."]
    assert stage.does("colour") == ["Colour of the cat."]


def test_with_no_camera_a_question_needs_a_photo():
    stage = Stage(CAT, without_camera="No camera.")
    assert asks(stage) == ["I have no picture for that. Describe a photo first."]
    stage.choose(CUP, "colour", is_chosen=False)
    stage.wait(3)
    assert asks(stage) == ["Ask of the cup."]


def test_the_picture_does_not_change_while_a_question_is_typed():
    stage = Stage(CAT, "continuous")
    stage.wait(3)
    stage.send(events.Typing())
    stage.scene = CUP
    assert stage.wait(10) == []
    assert stage.does("ask", question="What is it?") == ["Ask of the cat.", "A cup."]


def test_a_picture_that_was_stopped_before_a_word_is_not_the_last_one():
    stage = Stage(CAT)
    stage.does("describe", 3)
    stage.scene = CUP
    stage.press("describe")
    stage.does("stop", 2)
    assert asks(stage) == ["Ask of the cat."]


def test_after_a_searchs_advice_a_question_is_not_about_the_picture_before():
    stage = Stage(CAT)
    stage.does("describe", 3)
    stage.scene = CUP
    stage.does("read", 4)
    assert asks(stage) == ["From the camera, now:", "Ask of the cup."]


@pytest.mark.parametrize(("away_s", "said"), [(3, []), (12, ["A cat."])])
def test_on_turning_back_to_a_scene_the_other_does_not_stand(away_s, said):
    stage = Stage(CAT, "continuous")
    stage.wait(3)
    stage.scene = CUP
    stage.wait(away_s)
    stage.scene = CAT
    assert stage.wait(4) == said
    assert asks(stage)[-1] == "Ask of the cat."


# Lost or repeated speech


def test_resume_takes_up_what_was_just_stopped_and_no_older_answer():
    stage = Stage(LETTER)
    stage.press("read")
    stage.until("It is due.")
    stage.scene = CUP
    stage.press("describe")
    stage.does("stop", 2)
    assert stage.does("resume") == ["A cup."]
    stage.scene = CAT
    stage.does("mode", to="continuous")
    stage.does("stop", 2)
    assert stage.does("resume") == ["Resumed."]


def test_repeat_dates_an_old_answer_and_tries_a_failed_one_again():
    stage = Stage(CAT)
    stage.does("describe", 130)
    assert stage.does("repeat") == ["Describe, 2 minutes ago:", "A cat."]
    stage.press("colour")
    stage.fail_job("Lost.")
    stage.wait(3)
    assert stage.does("repeat") == ["Colour of the cat."]


def test_without_a_voice_a_move_gives_one_sentence_and_keeps_the_place():
    stage = Stage(LETTER)
    stage.conversation.state.has_voice = False
    stage.does("read")
    assert [stage.does("previous", 5) for _ in range(3)] == [[each] for each in SPOKEN[3:0:-1]]
    assert stage.does("next", unit="paragraph") == SPOKEN[2:4]


@pytest.mark.parametrize("action", ["colour", "describe", "status", "repeat", "faster"])
def test_an_unchanged_scene_is_not_described_again_after_a_request(action):
    stage = Stage(CAT, "continuous")
    assert stage.wait(5) == ["A cat."]
    assert len(stage.does(action, 100)) == 1


def test_news_that_was_cut_is_still_news():
    stage = Stage(CAT, "continuous")
    stage.until("A cat.")
    assert stage.does("colour") == ["Colour of the cat.", "A cat."]


def test_a_description_whose_scene_has_gone_is_not_said():
    stage = Stage(CAT, "continuous")
    stage.wait(0.25)
    stage.scene = CUP
    assert stage.wait(20) == ["A cup."]


def test_a_colour_check_does_not_lose_the_letter():
    stage = Stage(LETTER)
    stage.press("read")
    stage.until("It is due.")
    stage.scene = CUP
    assert stage.does("colour", 3) == ["Colour of the cup."]
    assert stage.does("repeat", 3) == ["Colour of the cup."]
    lead, *rest = stage.does("resume")
    assert (lead.startswith("Going on with Read"), rest) == (True, SPOKEN[2:])


def test_a_reading_that_was_cut_before_its_task_ended_is_finished_from_the_same_picture():
    stage = Stage(CUP)
    stage.choose(BOOK, "read")
    stage.until("Line 3.")
    stage.does("describe", 200)
    assert stage.does("resume", 400)[1:] == [f"Line {n}." for n in range(3, 200)]


def test_repeat_never_gives_an_older_answer_for_one_that_was_stopped():
    stage = Stage(CAT)
    stage.does("describe", 3)
    stage.scene = CUP
    stage.press("describe")
    assert stage.does("stop", 2) == []
    assert stage.does("repeat") == ["A cup."]


def test_an_empty_question_is_named_and_changes_nothing():
    stage = Stage(CAT, "continuous")
    stage.wait(3)
    assert stage.does("ask", question=" ") == ["The question is empty. Type it, then try again."]
    stage.scene = CUP
    assert stage.wait(5) == ["A cup."]


def test_turning_continuous_off_is_said_and_a_reading_goes_on():
    stage = Stage(LETTER, "continuous")
    stage.press("read")
    assert stage.does("mode", to="on-demand") == ["On demand mode.", *SPOKEN]


def test_a_second_press_takes_what_there_is_and_the_end_is_unlike_the_guidance():
    stage = Stage(Scene("sign", (("Exit.",),), is_cut_off=True))
    assert stage.does("read", 4) == ["Looking.", CUT_OFF]
    assert stage.does("read", 3.5) == ["I have stopped looking.", CUT_OFF, "Exit."]
    assert effects.SOUGHT_IN_VAIN in stage.log


def test_a_search_guides_once_and_ends_when_the_page_is_whole():
    stage = Stage(Scene("letter", LETTER.paragraphs, is_cut_off=True))
    assert stage.does("read", 7) == ["Looking.", CUT_OFF]
    stage.scene = LETTER
    assert stage.wait(20) == SPOKEN
    assert effects.SOUGHT_AND_FOUND in stage.log


def test_quick_presses_give_one_answer_but_a_press_after_it_gives_another():
    stage = Stage(CAT)
    for _ in range(4):
        stage.does("colour", 0.25)
    stage.wait(0.5)
    stage.scene = CUP
    stage.does("colour")
    assert stage.begun == ["Colour of the cat.", "Colour of the cup."]


def test_stop_lasts_until_resume_and_a_lone_stop_key_does_both():
    stage = Stage(CAT, "continuous")
    stage.until("A cat.")
    stage.scene = CUP
    stage.does("stop", 0.5, or_resume=True)
    assert stage.does("stop", or_resume=True) == []  # pressed twice, in haste
    assert stage.does("stop") == []
    assert stage.does("stop", or_resume=True) == ["Resumed.", "A cup."]


def test_ambient_work_that_gave_way_is_done_again():
    stage = Stage(CAT, "continuous")
    stage.wait(0.25)
    (number, _), stage.job = stage.job, None
    stage.send(events.Preempted(number))
    assert stage.wait(10) == ["A cat."]


# Review


def test_next_before_the_reading_has_got_there_waits_for_it():
    stage = Stage(CUP)
    stage.choose(LETTER, "read")
    stage.until("Dear Sam.")
    assert stage.does("next", unit="paragraph") == SPOKEN[2:]
    assert stage.does("next") == ["That was the end."]


def test_moves_by_sentence_paragraph_and_word():
    stage = Stage(LETTER)
    stage.press("read")
    stage.until("Dear Sam.")
    for action, unit, words in [
        ("next", "paragraph", "It is due."),
        ("next", "sentence", "Pay soon."),
        ("previous", "paragraph", "Dear Sam."),
        ("next", "sentence", SPOKEN[1]),
        ("next", "word", "Take."),
        ("next", "word", "12 grams."),
    ]:
        assert stage.does(action, 0.5, unit=unit) == [words]
    assert stage.does("spell", 5) == ["1, 2, G."]
    assert stage.does("resume") == ["12 grams of Salt.", *SPOKEN[2:]]


def test_spelling_is_of_the_print_with_its_case():
    stage = Stage(Scene("label", (("Take 12g EXP",),)))
    stage.does("read")
    assert stage.does("spell") == ["capital T, A-, K, E.", "1, 2, G.", "Capitals: E, X, P."]


@pytest.mark.parametrize(
    ("value", "letters", "is_spelled"),
    [
        ("https://a.example/xq", "slash, X, Q", True),
        ("WIFI:T:WPA;S:Home;P:zq9;;", "Z, Q, 9", False),
    ],
)
def test_a_codes_whole_value_is_spelled_unless_it_holds_a_secret(value, letters, is_spelled):
    stage = Stage(Scene("card", code=value))
    stage.does("scan")
    spelled = " ".join(stage.does("spell", 40))
    assert (bool(spelled), letters in spelled) == (True, is_spelled)


def test_the_last_ten_results_can_be_gone_back_to_and_asked_about():
    stage = Stage(CAT)
    for number in range(12):
        stage.scene = Scene(f"thing {number}")
        stage.does("describe", 2)
    for number in range(10, 1, -1):
        dated, said = stage.does("earlier", 3)
        assert (dated.endswith("ago:"), said) == (True, f"A thing {number}.")
    assert stage.does("earlier", 2) == ["There is no earlier result."]
    assert stage.does("later", 3)[1] == "A thing 3."
    assert asks(stage) == ["Ask of the thing 3."]


def test_chatter_does_not_push_out_what_was_asked_for():
    stage = Stage(LETTER, "continuous")
    stage.does("read")
    for letter in "abcdefghijklmno":
        stage.scene = Scene(f"{letter}ox")
        assert stage.wait(4) == [f"A {letter}ox."]
    said = [stage.does("earlier", 1.5)[1] for _ in range(11)]
    assert "Dear Sam." in said


# Failures


def test_a_failure_cuts_in_and_the_reading_goes_on_from_the_sentence_that_was_cut():
    stage = Stage(LETTER)
    stage.press("read")
    stage.until("It is due.")
    stage.send(events.Trouble("camera", "No camera."))
    stage.wait(20)
    assert stage.heard == [*SPOKEN[:2], "No camera.", *SPOKEN[2:]]
    assert stage.does("describe") == ["No camera."]


def test_a_request_is_sent_again_when_the_server_is_back_and_nothing_is_said_twice():
    stage = Stage(CUP)
    stage.choose(LETTER, "read")
    stage.wait(0.5)
    stage.fail_job("Lost.", is_passing=True)
    stage.wait(3)
    stage.send(events.Trouble("server", "Lost."))
    stage.wait(30)
    stage.send(events.Trouble("server", None))
    stage.wait(20)
    assert [each for each in stage.heard if each in SPOKEN] == SPOKEN


def test_after_a_long_outage_the_view_is_taken_again():
    stage = Stage(CAT)
    stage.press("describe")
    stage.send(events.Trouble("server", "Lost."))
    stage.fail_job("Lost.", is_passing=True)
    stage.wait(30)
    stage.scene = CUP
    stage.send(events.Trouble("server", None))
    stage.wait(5)
    assert stage.heard == ["Lost.", "The server is back.", "A cup."]


def test_a_request_that_keeps_failing_is_given_up_in_words():
    stage = Stage(CAT)
    stage.press("describe")
    for _ in range(40):
        if stage.job:
            stage.fail_job("Busy.", is_passing=True)
        stage.now_s += 0.5
        stage.send()
    assert stage.begun == ["Busy."]


def test_a_reading_that_breaks_off_says_so_at_its_end():
    stage = Stage(CUP)
    stage.choose(LETTER, "read")
    stage.wait(0.5)
    stage.fail_job("Damaged.")
    stage.wait(10)
    assert stage.heard == ["Damaged.", *SPOKEN[:2], "The rest is missing."]


def test_what_failed_while_there_was_no_sound_is_said_again():
    stage = Stage(CAT)
    stage.send(events.Trouble("sound", "No sound."), events.Warned("Bad pin."))
    stage.send(events.Trouble("camera", "No camera."))
    stage.wait(5)
    stage.heard.clear()
    stage.send(events.Trouble("sound", None))
    stage.wait(5)
    assert stage.heard == ["Sound is on.", "Bad pin.", "No camera."]


def test_a_long_wait_has_a_tone():
    stage = Stage(CAT)
    stage.press("describe")
    stage.now_s += 2.5
    stage.send()
    assert stage.log[-1] == effects.WORKING
