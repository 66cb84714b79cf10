"""What is said unasked: look when attention says so, and offer only what is news."""

from assistant.conversation import pictures, turns, work
from assistant.conversation.effects import Record, Tone
from assistant.conversation.events import Sight
from assistant.conversation.history import Answer
from assistant.conversation.state import State
from assistant.tasks.task import Command

_NO_FRAME = Sight("none", "still")
LIGHT_TONE_S = 0.08


def is_wanted(state: State) -> bool:
    attention = state.attention
    is_on = attention.mode != "on-demand" and not attention.is_hushed
    return is_on and state.has_camera and not state.photo


def see(state: State, sight: Sight) -> None:
    state.sight = sight
    if state.now_s < state.tone_until_s and not state.is_busy:
        pitch_hz = 220 * 2 ** (3 * sight.light_level / 255)  # three octaves, from black to white
        state.effects.append(Tone(pitch_hz, LIGHT_TONE_S))


def attend(state: State) -> None:
    attention, now_s, sight = state.attention, state.now_s, state.sight or _NO_FRAME
    change = "scene" if state.sight and state.is_view_unseen else sight.change
    look = attention.wants(now_s, change, sight.motion, busy=state.is_busy)
    if _must_wait(state):
        return
    if look:
        drop(state)
        attention.looked(now_s, sight.motion)
        work.start(state, Command(work.AMBIENT_TASK, {"caption": look == "describe"}), None, None)
    elif attention.is_stale(now_s):
        drop(state)


def drop(state: State) -> None:
    """A sentence that has begun is finished. What went unsaid is news if it is seen again."""
    answer = state.playing_answer
    if answer and not answer.is_asked:
        is_begun = bool(state.speaking and state.speaking.answer == answer.number)
        state.is_view_unseen |= answer.position + is_begun < len(answer.sentences)
        turns.stop_playing(state, counts_sentence_begun=True)
    if state.job and state.job.answer is None:
        work.cancel(state)
        state.is_view_unseen = True
    if state.offer:
        state.offer, state.is_view_unseen = None, True


def offer_news(state: State) -> None:
    """It is judged only now that the voice is free, against all that has really been heard."""
    offer = state.offer
    if not offer or state.speaking or state.playing or state.failures or state.notices:
        return
    state.offer = None
    if news := state.novelty.news(state.now_s, offer.findings):
        command = Command(work.AMBIENT_TASK)
        answer = Answer(state.next_number(), command, offer.picture, state.now_s, is_live=True)
        answer.is_asked, answer.sentences, answer.findings = False, news, offer.findings
        state.history.add(answer, state.now_s)
        state.playing = answer.number
        pictures.say_if_photo_was_left(state)
        state.effects.append(Record(list(news), offer.findings))
    elif state.novelty.is_a_return(offer.findings):
        state.history.is_overtaken = True


def _must_wait(state: State) -> bool:
    """A short notice need not hold up the model."""
    answer, job = state.playing_answer, state.job
    is_answering = (answer and answer.is_asked) or (job and job.answer is not None)
    is_paused = state.now_s < max(state.quiet_until_s, state.tone_until_s, state.retry_s)
    is_cut_off = state.troubles.keys() & {"camera", "server"}
    return bool(is_answering or state.listening or is_paused or is_cut_off or not is_wanted(state))
