"""Whose turn it is to be heard: failures, then notices, then the answer that is playing."""

from msgspec.structs import replace

from assistant.conversation.effects import WORKING, Hush, Rank, Record, Say
from assistant.conversation.history import Answer
from assistant.conversation.state import State, Turn
from assistant.findings import Audible, Quotation, Remark
from assistant.language.english.sentences import shown, spoken
from assistant.language.english.spelling import words_of

SAME_WARNING_EVERY_S = 60.0
WORKING_TONE_EVERY_S = 2.0


def tell(state: State, *sentences: str | Audible) -> None:
    """A word in reply to a control. It replaces the last, and the answer goes on after it."""
    cut(state)
    state.notices = [Remark(each) if isinstance(each, str) else each for each in sentences]
    state.effects.append(Record(list(state.notices)))


def announce(state: State, failure: str) -> None:
    if failure not in state.failures:
        if state.speaking and state.speaking.rank == "answer":  # a notice is soon over
            cut(state)
        state.failures.append(failure)
        state.effects.append(Record([Remark(failure)]))


def warn(state: State, failure: str, *, always: bool = False) -> None:
    """Unless `always`, a failure that keeps coming is said only now and then."""
    recent = {m: s for m, s in state.warned_s.items() if state.now_s - s < SAME_WARNING_EVERY_S}
    if always or failure not in recent:
        state.warned_s = recent | {failure: state.now_s}
        announce(state, failure)
        if "sound" in state.troubles and failure not in state.missed:
            state.missed.append(failure)


def cut(state: State) -> None:
    """Never a failure. What is cut is said again from its start: half a sentence may mislead."""
    if state.speaking and state.speaking.rank != "failure":
        state.speaking = None
        state.effects.append(Hush())


def drop_notices(state: State) -> None:
    if state.speaking and state.speaking.rank == "notice":
        cut(state)
    state.notices = []


def stop_playing(state: State, *, counts_sentence_begun: bool) -> None:
    """It keeps its place. What was heard of the live view is no longer news."""
    if answer := state.playing_answer:
        state.playing, answer.awaited = None, None
        is_begun = bool(state.speaking and state.speaking.answer == answer.number)
        heard = answer.sentences[: answer.position + (is_begun and counts_sentence_begun)]
        if answer.is_live:
            state.novelty.heard(state.now_s, heard, answer.findings or heard)


def spoken_to_its_end(state: State, number: int) -> None:
    turn = state.speaking
    if not turn or turn.number != number:  # it was cut meanwhile
        return
    state.speaking, state.sounded_s, state.spoken_s = None, state.now_s, state.now_s
    if turn.answer is not None:
        answer = state.history[turn.answer]
        answer.position, answer.word = answer.position + 1, None
    elif turn.rank == "failure":
        del state.failures[0]
    else:
        del state.notices[0]


def advance(state: State) -> None:
    """Start the next sentence, if the voice is free."""
    answer = state.playing_answer
    if answer and answer.is_finished:
        stop_playing(state, counts_sentence_begun=False)
        answer = None
    if state.speaking or state.listening:
        return
    if state.failures:
        _say(state, "failure", [Remark(each) for each in state.failures[:2]])
    elif state.notices:
        _say(state, "notice", state.notices[:2])
    elif answer and answer.position < len(answer.sentences) and not answer.awaited:
        present, *later = answer.sentences[answer.position : answer.position + 2]
        if answer.word and isinstance(present, Quotation):
            rest = " ".join(words_of(present)[answer.word :])
            present = replace(present, printed=rest, kind="passage", cells=())
        state.history.is_overtaken &= answer.is_failure
        _say(state, "answer", [present, *later], answer)
    elif answer and not state.troubles and state.now_s - state.sounded_s >= WORKING_TONE_EVERY_S:
        state.sounded_s = state.now_s
        state.effects.append(WORKING)


def _say(state: State, rank: Rank, sentences: list[Audible], answer: Answer | None = None) -> None:
    present, *later = sentences
    state.speaking = turn = Turn(state.next_number(), rank, answer.number if answer else None)
    upcoming = spoken(later[0]) if later else None
    place = (answer.number, answer.position) if answer else None
    state.last_said = "".join(spoken(present))  # as plain text, for JSON
    state.effects.append(Say(turn.number, rank, spoken(present), shown(present), upcoming, place))
