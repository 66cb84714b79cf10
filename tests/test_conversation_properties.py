"""Any presses, scenes, photos and failures, in any order."""

from collections import Counter
from itertools import groupby

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.config import MODES
from assistant.conversation import effects, events
from assistant.conversation.actions import ACTIONS
from stage import Scene, Stage

PAGE = (("One.", "Two words."), ("Three.",), ("Four.", "Five."))
LINES = [sentence for paragraph in PAGE for sentence in paragraph]
SCENES = st.sampled_from(
    [
        Scene("cat"),
        Scene("tin", code="hello"),
        Scene("note", (("Milk.", "Eggs."),)),
        Scene("sign", (("Exit.",),), is_cut_off=True),
        Scene("blot", is_damaged=True),
    ]
)
REPLAYS = {"repeat", "previous", "next", "earlier", "later", "spell"}
MOVES = REPLAYS | {"add_page"}  # which goes on to the new page


def scripts(actions=ACTIONS, most=25):
    step = st.one_of(
        st.tuples(st.just("press"), st.sampled_from(sorted(actions))),
        st.tuples(st.just("press"), st.sampled_from(sorted(actions))),
        st.tuples(st.just("wait"), st.sampled_from([0.25, 0.5, 1, 3])),
        st.tuples(st.just("wait"), st.sampled_from([0.25, 1, 15])),
        st.tuples(st.just("say"), st.sampled_from(sorted(set(actions) - {"listen", "stop"}))),
        st.tuples(st.just("see"), SCENES),
        st.tuples(st.just("choose"), SCENES),
        st.tuples(st.just("fail"), st.booleans()),
        st.tuples(st.just("trouble"), st.sampled_from(["camera", "server", "sound"])),
        st.tuples(st.just("warn"), st.none()),
    )
    return st.lists(step, max_size=most)


def act_out(stage, script):
    """Returns the failures that must be heard. Every trouble is over by the end."""
    failures, troubles = [], set()
    for index, (kind, what) in enumerate(script):
        message = f"Failure {index}."
        if kind == "press":
            stage.press(what, **({"question": "What is it?"} if what == "ask" else {}))
        elif kind == "say":
            question = {"question": "When is it due?"} if what == "ask" else {}
            stage.says(what, what, 0, index % 3, **ACTIONS[what].command.arguments, **question)
        elif kind == "wait":
            stage.wait(what)
        elif kind == "see":
            stage.scene = what
        elif kind == "choose":
            stage.choose(what, "read")
        elif kind == "fail" and stage.job:
            stage.fail_job(message, is_passing=what)
            failures += [message] * (not what)
        elif kind == "trouble":
            troubles ^= {what}
            stage.send(events.Trouble(what, message if what in troubles else None))
            failures += [message] * (what in troubles)
        elif kind == "warn":
            stage.send(events.Warned(message))
            failures.append(message)
    stage.send(*(events.Trouble(part, None) for part in sorted(troubles)))
    return failures


@settings(max_examples=200)
@given(st.sampled_from(MODES), scripts())
def test_a_failure_is_never_dropped_and_all_comes_to_rest(mode, script):
    stage = Stage(Scene("cup"), mode)
    failures = act_out(stage, script)
    stage.wait(80)
    assert set(failures) <= set(stage.begun)
    if ("press", "stop") not in script:
        assert set(failures) <= set(stage.heard)
    assert not stage.conversation.is_busy


@settings(max_examples=200)
@given(st.sampled_from(MODES), scripts(), st.sampled_from(["colour", "light", "read"]))
def test_whatever_went_before_a_request_gets_its_whole_answer(mode, script, task):
    stage = Stage(Scene("cup"), mode)
    act_out(stage, script)
    stage.press("stop")
    stage.press("camera")
    stage.scene = Scene("letter", PAGE)
    stage.press(task)
    stage.wait(60)
    wanted = LINES if task == "read" else [f"{task.capitalize()} of the letter."]
    assert stage.heard[-len(wanted) :] == wanted


@settings(max_examples=200)
@given(st.sampled_from(MODES), st.integers(1, 12), scripts(ACTIONS.keys() - MOVES, most=8))
def test_no_sentence_of_a_letter_is_lost_or_said_twice_whatever_cuts_in(mode, ticks, script):
    stage = Stage(Scene("cup"), mode)
    stage.choose(Scene("letter", PAGE), "read")
    stage.wait(ticks / 4)
    stage.press("camera")
    act_out(stage, [each for each in script if each != ("fail", False)])
    for _ in range(10):
        stage.wait(20)
        stage.press("resume")
    assert [each for each in stage.heard if each in LINES] == LINES


@settings(max_examples=200)
@given(st.sampled_from(MODES), scripts(ACTIONS.keys() - REPLAYS))
def test_no_sentence_is_heard_to_its_end_twice_unless_it_is_asked_for(mode, script):
    stage = Stage(Scene("cup"), mode)
    act_out(stage, script)
    stage.wait(40)
    ended = Counter(say.place for say in stage.ended if say.place)
    assert set(ended.values()) <= {1}


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from([12, 50])), max_size=8))
def test_each_change_of_scene_is_described_once(views):
    stage = Stage(Scene("cup"), "continuous")
    for letter, seconds in views:
        stage.scene = Scene(f"{letter}ox")
        stage.wait(seconds)
    assert stage.heard == [f"A {letter}ox." for letter, _ in groupby(view[0] for view in views)]


@settings(max_examples=60)
@given(st.sampled_from(MODES), scripts())
def test_a_state_that_is_carried_as_json_behaves_as_one_that_is_kept(mode, script):
    kept, carried = Stage(Scene("cup"), mode), Stage(Scene("cup"), mode, is_carried=True)
    for stage in (kept, carried):
        act_out(stage, script)
        stage.wait(5)
    assert carried.log == kept.log
    assert any(isinstance(effect, effects.Say) for effect in kept.log)
