"""Move about in the answers: by word, sentence or paragraph, and from one answer to another."""

from assistant.conversation import ambient, requests, turns
from assistant.conversation.effects import Record
from assistant.conversation.history import Answer, Unit
from assistant.conversation.state import State
from assistant.findings import PageStart, Quotation
from assistant.language.english import spelling, status

QUIET_S = 20.0  # nothing is said unasked while the user pores over a word


def reviewable(state: State) -> Answer | None:
    """The current answer. If there is none to move in, the user is told why."""
    if state.seeking:
        turns.tell(state, status.STILL_LOOKING, *filter(None, [state.seeking.advice]))
        return None
    if not (answer := state.history.current):
        turns.tell(state, status.NOTHING_SAID)
    return answer


def play(state: State, answer: Answer, position: int, word: int | None = None) -> None:
    _turn_to(state, answer)
    state.playing, answer.position, answer.word = answer.number, position, word
    if rest := answer.sentences[position:]:
        state.effects.append(Record(rest))


def move(state: State, answer: Answer, unit: Unit, step: int) -> None:
    if not answer.sentences:
        play(state, answer, 0)
    elif unit == "word" and (place := _word_beside(answer, step)):
        _hold(state, answer, *place)
        turns.tell(
            state,
            spelling.word_alone(_words(answer, place[0])[place[1]], answer.sentences[place[0]]),
        )
    elif unit != "word" and (index := _start_beside(answer, unit, step)) is not None:
        if state.has_voice:
            play(state, answer, index)
        else:  # to go on would be at once to reach the end, and lose the place
            _hold(state, answer, index, None)
            turns.tell(state, *answer.sentences[index : _start_beside(answer, unit, 1)])
    elif not answer.is_complete:
        _turn_to(state, answer)
        state.playing, answer.awaited = answer.number, unit
    else:
        _turn_to(state, answer)
        turns.stop_playing(state, counts_sentence_begun=False)
        if unit != "word":
            answer.position, answer.word = len(answer.sentences), None
        turns.tell(state, status.AT_THE_END)


def finish_move(state: State) -> None:
    """One that ran ahead of the reading, once it can be made."""
    answer = state.playing_answer
    if answer and (unit := answer.awaited):
        ahead = _word_beside(answer, 1) if unit == "word" else _start_beside(answer, unit, 1)
        if ahead is not None or answer.is_complete:
            move(state, answer, unit, 1)


def spell(state: State, answer: Answer) -> None:
    if not answer.sentences:
        play(state, answer, 0)
        return
    words = _words(answer, answer.place)
    _hold(state, answer, answer.place, answer.word)
    chosen = words if answer.word is None else [words[answer.word]]
    turns.tell(state, *map(spelling.spelled, chosen))


def _turn_to(state: State, answer: Answer) -> None:
    """Its own task runs on, and any other is ended."""
    if state.playing == answer.number or (state.job and state.job.answer == answer.number):
        turns.cut(state)
        turns.drop_notices(state)
    else:
        requests.interrupt(state)
    answer.is_asked, answer.awaited = True, None
    ambient.drop(state)
    state.history.attend(answer, state.now_s)


def _hold(state: State, answer: Answer, position: int, word: int | None) -> None:
    _turn_to(state, answer)
    turns.stop_playing(state, counts_sentence_begun=False)
    answer.position, answer.word = position, word
    state.quiet_until_s = state.now_s + QUIET_S


def _words(answer: Answer, index: int) -> list[str]:
    return spelling.words_of(answer.sentences[index])


def _word_beside(answer: Answer, step: int) -> tuple[int, int] | None:
    """The first move goes to an end of the sentence that was being heard."""
    index, last = answer.place, len(_words(answer, answer.place)) - 1
    if answer.word is None:
        return index, 0 if step > 0 else last
    if 0 <= answer.word + step <= last:
        return index, answer.word + step
    if step < 0:
        return (index - 1, len(_words(answer, index - 1)) - 1) if index else (0, 0)
    return (index + 1, 0) if index + 1 < len(answer.sentences) else None


def _start_beside(answer: Answer, unit: Unit, step: int) -> int | None:
    starts = paragraph_starts(answer) if unit == "paragraph" else range(len(answer.sentences))
    if step > 0:
        return next((index for index in starts if index > answer.place), None)
    return [0, *(index for index in starts if index <= answer.place)][-2]


def paragraph_starts(answer: Answer) -> list[int]:
    """A heading or a warning goes with the print that follows it."""
    starts, after_print = {0}, 0
    for index, sentence in enumerate(answer.sentences):
        if isinstance(sentence, PageStart):
            starts.add(after_print := index)
        elif isinstance(sentence, Quotation):
            if sentence.starts_paragraph:
                starts.add(after_print)
            after_print = index + 1
    return sorted(starts)
