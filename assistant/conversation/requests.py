"""A task that the user asks for, from the press until its answer is whole."""

from assistant.conversation import ambient, pages, pictures, turns, work
from assistant.conversation.effects import SOUGHT_AND_FOUND, SOUGHT_IN_VAIN, Record
from assistant.conversation.history import Answer
from assistant.conversation.seeking import Attempt, Seeking
from assistant.conversation.state import LONG_AGO_S, Job, State
from assistant.errors import RequestError
from assistant.findings import Audible, Note, Remark, Silent, is_no_answer
from assistant.language.english import status
from assistant.language.english.listening import IN_THE_LAST_PICTURE
from assistant.tasks import TASKS
from assistant.tasks.task import Command

BOUNCE_S = 0.5  # a second press sooner than this does not end a search
STALE_FRAME_S = 10.0  # a request that has waited longer is about what is in view now
LIGHT_TONES_S = 20.0


def request(state: State, command: Command, *, is_repeated: bool) -> None:
    answer, task = state.playing_answer, TASKS[command.name]
    if answer and answer.is_asked and answer.command == command:
        if state.seeking:
            if state.now_s - answer.made_s >= BOUNCE_S:
                _take_what_there_is(state, state.seeking)
            return
        if is_repeated or not answer.sentences:
            return
    picture, lead = pictures.picture_for(state, command)
    try:
        task.checked(command.arguments)
    except RequestError as error:
        turns.tell(state, str(error))
        return
    if not (picture or state.has_camera):
        turns.tell(state, status.NEEDS_A_PHOTO)
        return
    if not picture:
        pictures.leave_photo(state)
    _ask_for(state, command, picture)
    if trouble := state.troubles.get("server"):
        fail(state, state.history.answers[-1], trouble)
    elif lead:
        turns.tell(state, lead)


def request_of_photo(state: State, command: Command, picture: str, *, is_chosen: bool) -> None:
    pictures.leave_photo(state)
    state.photo = picture if is_chosen else None
    _ask_for(state, command, picture)


def request_of_view(state: State, command: Command, look: Job | None, before: str | None) -> None:
    """`look` is a description of the present view, whole or under way, which need not be redone."""
    is_the_answer = look and command == Command(work.AMBIENT_TASK)
    is_running = look is state.job
    if is_the_answer and is_running:
        state.job = None  # so that it is not cancelled
    _ask_for(state, command, None)
    answer = state.history.answers[-1]
    answer.untried = [before] if before else []
    if look and TASKS[command.name].seeking == "guided":
        state.seeking = Seeking(answer.number, state.now_s + state.seek_s, tried_s=state.now_s)
        work.start(state, command, look.picture, answer.number)
    elif look:
        answer.picture = look.picture
    if look and is_the_answer:
        look.answer, state.job = answer.number, look if is_running else None
        for each in look.findings:
            if not isinstance(each, Silent):
                add_sentence(state, look, answer, each)
        if not is_running:
            complete(state, look, answer)


def interrupt(state: State) -> None:
    """Make way for something else. An answer keeps its place, and a search the best that it had."""
    answer = state.playing_answer
    if answer and not answer.is_asked:
        state.is_view_unseen = True
    if answer:
        answer.untried = []
    turns.stop_playing(state, counts_sentence_begun=bool(answer and answer.is_asked))
    turns.cut(state)
    turns.drop_notices(state)
    ambient.drop(state)
    work.cancel(state)
    if state.seeking and state.seeking.best and state.seeking.best.worth:
        _settle_for_best(state, state.seeking)
    state.seeking, state.tone_until_s = None, LONG_AGO_S
    state.failed_tries, state.retry_s = 0, LONG_AGO_S


def proceed(state: State) -> None:
    """Start, or start again, whatever the playing answer still needs."""
    answer = state.playing_answer
    if state.job or not answer or answer.is_complete:
        return
    seeking = state.seeking
    if seeking and (seeking.is_over(state.now_s) or state.troubles.keys() - {"sound"}):
        end_search(state, seeking)
        proceed(state)
    elif "server" in state.troubles or state.now_s < state.retry_s:
        return
    elif not seeking:
        _begin(state, answer)
    elif seeking.is_due(state.now_s) or (state.sight and state.sight.change != "none"):
        seeking.tried_s = state.now_s
        work.start(state, answer.command, None, answer.number)


def add_sentence(state: State, job: Job, answer: Answer, sentence: Audible) -> None:
    """A second run of a task passes over what the first has given already."""
    if answer.untried and not _is_right_picture(state, job, answer, sentence):
        return
    index, job.sentence_count = job.sentence_count, job.sentence_count + 1
    if answer.sentences[index : index + 1] != [sentence]:
        _keep_only(state, answer, index)
        answer.sentences.append(sentence)


def complete(state: State, job: Job, answer: Answer) -> None:
    if seeking := state.seeking:
        had_advised = seeking.advice is not None
        if advice := seeking.consider(state.now_s, Attempt(job.picture, job.findings)):
            turns.tell(state, *[status.LOOKING] * (not had_advised), advice)
            state.history.is_overtaken = True
        return
    _keep_only(state, answer, job.sentence_count)
    answer.findings = job.findings
    state.effects.append(Record(list(answer.sentences), answer.findings))
    pages.add_to_document(state, answer)
    if answer.is_live and TASKS[answer.command.name].seeking == "tone":
        state.tone_until_s = state.now_s + LIGHT_TONES_S


def fail(state: State, answer: Answer, message: str) -> None:
    """The failure stays with the answer, so that Repeat never gives an older one in its place."""
    turns.warn(state, message, always=True)
    if state.seeking:
        end_search(state, state.seeking)
    if answer.is_complete:
        return
    if answer.sentences:
        answer.sentences.append(Note("rest missing"))
    else:
        answer.sentences, answer.position, answer.is_failure = [Remark(message)], 1, True
        answer.picture = None
        turns.drop_notices(state)
        if state.photo and state.photo not in pictures.needed(state):
            state.photo, state.has_left_photo = None, state.has_camera
    answer.findings = list(answer.sentences)


def end_search(state: State, seeking: Seeking) -> None:
    state.seeking = None
    if seeking.best:
        turns.drop_notices(state)
        state.pressed_s = state.now_s  # a press now was meant to end it
        _settle_for_best(state, seeking)
        state.effects.append(SOUGHT_AND_FOUND if seeking.is_satisfied else SOUGHT_IN_VAIN)


def _is_right_picture(state: State, job: Job, answer: Answer, opening: Audible) -> bool:
    """A spoken question is put to the view, then to the picture before, and so back to the view."""
    is_view = answer.is_live
    if is_no_answer(opening):
        work.cancel(state)
        answer.picture, answer.is_live = answer.untried.pop(), not is_view
        answer.untried += [job.picture] * is_view
        return False
    answer.untried = []
    if not is_view:
        answer.sentences, job.sentence_count = [Remark(IN_THE_LAST_PICTURE)], 1
    return True


def _ask_for(state: State, command: Command, picture: str | None) -> None:
    interrupt(state)
    answer = Answer(state.next_number(), command, picture, state.now_s, is_live=not picture)
    state.history.add(answer, state.now_s)
    state.playing, state.quiet_until_s = answer.number, LONG_AGO_S


def _begin(state: State, answer: Answer) -> None:
    is_stale = state.now_s - answer.made_s > STALE_FRAME_S
    if answer.picture and (answer.sentences or not (answer.is_live and is_stale)):
        work.start(state, answer.command, answer.picture, answer.number)
    elif not answer.is_live:
        fail(state, answer, status.PICTURE_GONE)
    elif trouble := state.troubles.get("camera"):
        fail(state, answer, trouble)
    elif TASKS[answer.command.name].seeking == "guided":
        answer.made_s = state.now_s
        state.seeking = Seeking(answer.number, state.now_s + state.seek_s)
        proceed(state)
    else:
        answer.made_s = state.now_s
        answer.picture = work.start(state, answer.command, None, answer.number).picture


def _take_what_there_is(state: State, seeking: Seeking) -> None:
    seeking.deadline_s = state.now_s
    if seeking.best and seeking.best.worth:  # otherwise the try under way is the better hope
        work.cancel(state)


def _settle_for_best(state: State, seeking: Seeking) -> None:
    answer, best = state.history[seeking.answer], seeking.best
    assert best
    answer.picture, answer.findings = best.picture, best.findings
    answer.sentences = [each for each in best.findings if not isinstance(each, Silent)]
    if seeking.advice and not seeking.is_satisfied:  # or it would sound like more advice
        answer.sentences.insert(0, Note("search ended"))
    state.effects.append(Record(list(answer.sentences), answer.findings))
    pages.add_to_document(state, answer)


def _keep_only(state: State, answer: Answer, count: int) -> None:
    if count < len(answer.sentences) and answer.position >= count:
        if state.speaking and state.speaking.answer == answer.number:
            turns.cut(state)
        answer.position, answer.word = count, None
    del answer.sentences[count:]
