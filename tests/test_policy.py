from hypothesis import given
from hypothesis import strategies as st

from assistant.policy.attention import STALE_AFTER_S, TEXT_EVERY_S, Attention
from assistant.policy.novelty import Novelty
from assistant.policy.seeking import Seeking
from assistant.policy.turns import Priority, Turns, Utterance
from assistant.results import MODES, Result

_TICKS = st.lists(
    st.tuples(
        st.floats(0.01, 3),
        st.sampled_from(["none", "detail", "scene"]),
        st.booleans(),
        st.booleans(),
    ),
    max_size=50,
)


@given(st.sampled_from(MODES), st.booleans(), _TICKS)
def test_a_look_needs_a_reason(mode, is_hushed, ticks):
    attention, now_s, looked_s = Attention(mode, 5, is_hushed), 0, 0
    attention.looked(0, "still")
    for step_s, change, moving, busy in ticks:
        motion = "moving" if moving else "still"
        now_s += step_s
        if look := attention.wants(now_s, change, motion, busy=busy):
            assert change != "none" and mode != "on-demand" and not is_hushed
            assert look == "text" or (mode == "continuous" and (moving or change == "scene"))
            if moving:
                assert now_s - looked_s >= 5 and not busy
            elif change == "detail":
                assert now_s - looked_s >= TEXT_EVERY_S
            attention.looked(now_s, motion)
            looked_s = now_s


@given(st.integers(1, 20))
def test_a_walker_is_spoken_to_at_the_set_pace(pace_s):
    attention, looks = Attention("continuous", pace_s), []
    for now_s in range(100):
        if attention.wants(now_s, "scene", "moving", busy=False):
            attention.looked(now_s, "moving")
            looks.append(now_s)
    assert looks == list(range(0, 100, pace_s))


@given(st.sampled_from([0.5, 1, 4]))
def test_a_slow_pan_does_not_restart_the_model_for_ever(model_s):
    attention, started_s, answers = Attention("continuous", 5), None, 0
    looked_s = -9
    for now_s in (tick / 10 for tick in range(300)):
        change = "scene" if now_s - looked_s > 0.3 else "none"
        if attention.wants(now_s, change, "drifting", busy=started_s is not None):
            attention.looked(now_s, "drifting")
            started_s = looked_s = now_s
        elif started_s is not None and now_s - started_s >= model_s:
            attention.answered(now_s)
            answers += not attention.is_stale(now_s)
            started_s = None
    assert 3 <= answers <= 6


def test_an_answer_goes_stale_after_its_scene_has_left():
    attention = Attention("continuous", 5)
    attention.looked(0, "still")
    attention.wants(10, "scene", "moving", busy=True)
    assert not attention.is_stale(10.1)
    assert attention.is_stale(10.1 + STALE_AFTER_S)


def said(novelty, now_s, caption=None, text="", problem=None):
    sentences = [caption] if caption else ["Too dark."] * bool(problem)
    sentences += [f"It says: {text}." if len(text) < 60 else "About 30 words to read."] * bool(text)
    result = Result(caption=caption, text=text, problem=problem)
    if news := novelty.news(now_s, sentences, result):
        novelty.heard(now_s, sentences, result)
    return news


_SIGHTS = st.fixed_dictionaries(
    {
        "caption": st.sampled_from([None, "A cat on a bed.", "A bus.", "A man with a kite."]),
        "text": st.sampled_from(["", "Exit", "No exit", "Gate 12", "Gate 13", "88"]),
    }
) | st.just({"problem": "dark"})


@given(st.lists(_SIGHTS, max_size=12), st.floats(0, 1000))
def test_nothing_is_said_twice_running(sights, wait_s):
    novelty, now_s = Novelty(), 0
    for sight in sights:
        first = said(novelty, now_s, **sight)
        now_s += wait_s
        assert not set(first) & set(said(novelty, now_s, **sight))


def test_a_rewording_is_no_news_but_another_scene_is():
    novelty = Novelty()
    assert said(novelty, 0, "A man riding a bike down a street.")
    assert not said(novelty, 5, "A person riding a bicycle on a road.")
    assert said(novelty, 6, "A man riding a horse on a beach.")
    assert said(novelty, 7, "A dog on a sofa.")
    assert said(novelty, 8, "A cat on a sofa.")
    assert said(novelty, 9, "A cat and a dog and a child.")


def test_one_digit_or_a_not_is_news():
    novelty = Novelty()
    for now_s, text in enumerate(["Oven 180", "Oven 190", "Oven 180", "Do not enter", "Enter"]):
        assert said(novelty, now_s, text=text) == [f"It says: {text}."]


def test_a_turned_page_is_news_and_a_misread_word_is_not():
    novelty, page = Novelty(), " ".join(a + b for a in "abcde" for b in "uvwxyz")
    assert said(novelty, 0, "A page.", page)
    assert not said(novelty, 2, "A page.", page.replace("au", "aa"))
    assert said(novelty, 4, "A page.", page[::-1]) == ["New text.", "About 30 words to read."]


def test_advice_is_given_once():
    novelty = Novelty()
    assert [bool(said(novelty, 100 * n, problem="dark")) for n in range(3)] == [True, False, False]
    said(novelty, 300, "A lamp.")
    assert said(novelty, 400, problem="dark")


@given(st.lists(st.sampled_from([*Priority, None]), max_size=30))
def test_the_highest_priority_is_heard_first_and_no_failure_is_cut(events):
    turns, added = Turns(), []
    for priority in events:
        speaking = turns.speaking
        if priority is not None:
            added.append(Utterance(priority, ["One.", "Two."]))
            turns.add(added[-1])
            if speaking and (speaking.priority == Priority.FAILURE or priority == Priority.AMBIENT):
                assert turns.speaking is speaking
        elif turn := turns.next_sentence():
            assert not added[-1].is_waiting or turn[0].priority >= added[-1].priority
            if turn[0].priority == Priority.AMBIENT:
                assert turn[0] is [u for u in added if u.priority == Priority.AMBIENT][-1]


def test_a_reading_goes_on_from_the_sentence_that_was_cut():
    turns, heard = Turns(), []

    def hear(count):
        heard.extend(turns.next_sentence()[1] for _ in range(count))

    turns.add(Utterance(Priority.ANSWER, ["One.", "Two.", "Three."]))
    hear(2)
    turns.add(Utterance(Priority.FAILURE, ["Failed."]))
    hear(3)
    turns.stop()
    assert turns.next_sentence() is None
    assert turns.resume()
    hear(1)
    assert heard == ["One.", "Two.", "Failed.", "Two.", "Three.", "Three."]


def test_seeking_guides_once_and_settles_for_the_best_at_the_limit():
    seeking, more = Seeking("read", 10), Result(text="take with food", advice="Left.")
    assert seeking.consider(0, [], more) == "Left."
    assert seeking.consider(5, [], Result(text="food", advice="Left.")) is None
    assert (seeking.is_over(9), seeking.is_over(10), seeking.best[1]) == (False, True, more)
