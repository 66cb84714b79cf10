from hypothesis import given
from hypothesis import strategies as st

from assistant.config import MODES
from assistant.conversation.attention import STALE_AFTER_S, TEXT_EVERY_S, Attention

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
def test_a_look_needs_a_reason_and_a_new_still_scene_is_one(mode, is_hushed, ticks):
    attention, now_s, looked_s = Attention(mode, 5, is_hushed), 0, 0
    attention.looked(0, "still")
    for step_s, change, moving, busy in ticks:
        motion = "moving" if moving else "still"
        now_s += step_s
        look = attention.wants(now_s, change, motion, busy=busy)
        if (change, moving, busy, is_hushed) == ("scene", False, False, False):
            assert look == {"continuous": "describe", "text": "text", "on-demand": None}[mode]
        if look:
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
