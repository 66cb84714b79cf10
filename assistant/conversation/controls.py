"""Each control, declared once with its keys and its help."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.config import FASTEST_WORDS_PER_MINUTE, MODES, SLOWEST_WORDS_PER_MINUTE, Mode
from assistant.conversation import ambient, listening, pictures, requests, review, turns
from assistant.conversation.effects import Form, Hush, Keep, SetMode, SetPace
from assistant.conversation.history import UNITS, Unit
from assistant.conversation.state import LONG_AGO_S, State
from assistant.language import document
from assistant.language.english import status as words
from assistant.language.english.listening import NOTHING_YET
from assistant.language.english.listening import heard as as_heard
from assistant.tasks.task import Arguments, Sayings

PACE_STEP = 25
RESUMABLE_S = 600.0  # for an answer that another has come after
REMINDER_AFTER_S = 30.0

Handler = Callable[..., None]


@dataclass(frozen=True)
class Control:
    handler: Handler
    label: str
    help: str
    keys: str
    says: Sayings
    is_once: bool  # quick presses count as one
    is_final: bool  # it cannot be undone, so if it is spoken it must be confirmed


CONTROLS: dict[str, Control] = {}


def _control(
    label: str,
    keys: str,
    help: str,
    says: Sayings = "",
    *,
    is_once: bool = False,
    is_final: bool = False,
) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        CONTROLS[handler.__name__.rstrip("_")] = Control(
            handler, label, help, keys, says, is_once, is_final
        )
        return handler

    return declare


def _moves(leads: str) -> dict[str, Arguments]:
    return {f"{lead} {unit}": {"unit": unit} for lead in leads.split("|") for unit in UNITS}


@_control("Talk", "j", "listen for a spoken command or question")
def listen(state: State) -> None:
    listening.press(state)


@_control(
    "Stop",
    "s",
    "be silent, and say nothing unasked until you resume",
    "wait|quit|stop scanning|stop looking|stop describing|"
    "stop talking|hang on|hold on|that will do|no more|stop reading|be quiet|quiet|silence|"
    "shut up|hush|enough|that is enough|"
    "cancel|pause|never mind",
)
def stop(state: State, *, or_resume: bool = False) -> None:
    """`or_resume` is for a device that has no control for Resume."""
    if or_resume and state.attention.is_hushed and not state.is_busy:
        resume(state)
        return
    was_unseen = state.is_view_unseen or bool(state.job or state.offer)
    if state.speaking and state.speaking.rank == "failure":  # those not yet begun are still said
        state.speaking = None
        del state.failures[0]
    requests.interrupt(state)
    state.attention.is_hushed, state.is_view_unseen = True, was_unseen
    state.effects.append(Hush())


@_control(
    "Repeat",
    "a",
    "say it again",
    "again|I did not catch that|what was that|once more|repeat the last thing|from the start|"
    "say it again|say again|one more time|what did you say|pardon|come again|"
    "I missed that|read it again",
    is_once=True,
)
def repeat(state: State) -> None:
    if not (answer := review.reviewable(state)):
        return
    if answer.is_failure and answer.is_live:  # its cause may be over
        requests.request(state, answer.command, is_repeated=False)
        return
    is_old = state.now_s - answer.heard_s > REMINDER_AFTER_S and answer.sentences
    review.play(state, answer, 0)
    if is_old or answer.is_failure:
        turns.tell(state, words.dated(answer.command.name, state.now_s - answer.made_s))


@_control(
    "Resume",
    "g",
    "go on from where a text was cut",
    "continue|read the rest|where were we|as you were saying|finish reading|unpause|go on|"
    "carry on|keep going|keep reading|continue reading|pick up where you left off",
    is_once=True,
)
def resume(state: State) -> None:
    current, playing = state.history.current, state.playing_answer
    had_stopped_chatter = state.attention.is_hushed and current and not current.is_asked
    is_answering = playing and playing.is_asked
    state.attention.is_hushed, state.quiet_until_s = False, LONG_AGO_S
    for answer in [] if is_answering or had_stopped_chatter else state.history.latest_first:
        silent_s = state.now_s - answer.heard_s
        is_within_reach = answer is current or (answer.sentences and silent_s < RESUMABLE_S)
        if answer.is_asked and not answer.is_finished and is_within_reach:
            review.play(state, answer, answer.position, answer.word)
            if answer.sentences and (answer is not current or silent_s > REMINDER_AFTER_S):
                turns.tell(state, words.going_on(answer.command.name, state.now_s - answer.made_s))
            return
    turns.tell(state, words.RESUMED)


@_control(
    "Previous",
    "p",
    "go back by a sentence, paragraph or word",
    {
        "back|move back|the line before|the sentence before|previous line|back up|go back|"
        "back one|rewind|skip back": {}
    }
    | _moves("previous|back a|back one|go back a"),
)
def previous(state: State, *, unit: Unit | None = None) -> None:
    if answer := review.reviewable(state):
        review.move(state, answer, unit or state.unit, -1)


@_control(
    "Next",
    "n",
    "go on by a sentence, paragraph or word",
    {
        "skip|next line|jump ahead|skip this part|the line after|skip ahead|forward|"
        "go forward|move on|next one": {}
    }
    | _moves("next|skip a|forward one"),
)
def next_(state: State, *, unit: Unit | None = None) -> None:
    if answer := review.reviewable(state):
        review.move(state, answer, unit or state.unit, 1)


@_control(
    "Move by",
    "u",
    "choose whether to move by sentence, paragraph or word",
    {"change the unit|change the step size|change how far you jump|change how I move": {}}
    | {f"move by {u}|go by {u}|by {u}|{u} by {u}|one {u} at a time": {"to": u} for u in UNITS},
)
def unit(state: State, *, to: Unit | None = None) -> None:
    state.unit = to or UNITS[(UNITS.index(state.unit) + 1) % len(UNITS)]
    turns.tell(state, words.moving_by(state.unit))


@_control(
    "Spell",
    "l",
    "spell the sentence or word, as it was printed",
    "spell the word|what is the spelling|spell it out|one letter at a time|"
    "how do you spell that|how is it spelt|letter by letter",
    is_once=True,
)
def spell(state: State) -> None:
    if answer := review.reviewable(state):
        review.spell(state, answer)


@_control(
    "Earlier",
    "[,",
    "go to the result before this one",
    "previous result|back one result|back in the history|the previous picture|"
    "the thing before this one|older result|earlier result|the result before|the one before|"
    "last result|previous answer",
)
def earlier(state: State) -> None:
    _change_answer(state, -1)


@_control(
    "Later",
    "].",
    "go to the result after this one",
    "next result|forward one result|forward in the history|the next picture|"
    "the thing after this one|later result|the result after|newer result|next answer",
)
def later(state: State) -> None:
    _change_answer(state, 1)


@_control(
    "Save",
    "v",
    "save the result as a web page, with its headings and tables",
    "save the result|keep a copy|store this|download it|save it to a file|keep this|"
    "save it for later|save the page",
    is_final=True,
)
def save(state: State) -> None:
    _keep(state, "html")


@_control(
    "Save as text",
    "t",
    "save the result as plain text",
    "save text|save only the words|export as text|put it in a text file|save as plain text|"
    "save as a text file",
    is_final=True,
)
def save_text(state: State) -> None:
    _keep(state, "txt")


@_control(
    "Copy",
    "y",
    "copy the result, as printed",
    "copy the text|copy all|copy what you read|clipboard|copy to the clipboard|"
    "put it on the clipboard",
    is_final=True,
)
def copy(state: State) -> None:
    _keep(state, "clipboard")


@_control(
    "Slower",
    "-",
    "speak more slowly",
    "go slower|"
    "slow down|read more slowly|too quick|I can't keep up|reduce the speed|take your time|"
    "speak slower|talk slower|more slowly|speak more slowly|too fast|not so fast|"
    "you are talking too fast",
)
def slower(state: State) -> None:
    _change_pace(state, -PACE_STEP)


@_control(
    "Faster",
    "+=",
    "speak faster",
    "go faster|"
    "speed up|read faster|read more quickly|pick up the pace|increase the speed|speak faster|"
    "talk faster|quicker|hurry up|too slow|you are talking too slowly",
)
def faster(state: State) -> None:
    _change_pace(state, PACE_STEP)


@_control(
    "Mode",
    "m",
    "choose what is said unasked",
    {
        "change mode|another mode|switch mode|next mode": {},
        "continuous mode|describe automatically|running commentary|continuous|"
        "switch to continuous mode|keep describing": {"to": "continuous"},
        "text mode|text only|text only mode|switch to text mode": {"to": "text"},
        "on demand|stop describing automatically|on demand mode|switch to on demand|"
        "only speak when I ask": {"to": "on-demand"},
    },
)
def mode(state: State, *, to: Mode | None = None) -> None:
    if not state.has_camera:
        turns.tell(state, words.view(has_camera=False, has_photo=False))
        return
    attention = state.attention
    attention.mode = to or MODES[(MODES.index(attention.mode) + 1) % len(MODES)]
    attention.is_hushed, state.quiet_until_s = False, LONG_AGO_S
    ambient.drop(state)
    if attention.mode != "on-demand":
        pictures.leave_photo(state)
    state.is_view_unseen = True
    state.effects.append(SetMode(attention.mode))
    turns.tell(state, words.MODES[attention.mode])


@_control("Use the camera", "", "leave a chosen photo")
def camera(state: State) -> None:
    pictures.leave_photo(state)
    state.history.is_overtaken = True
    turns.tell(state, words.BACK_TO_THE_CAMERA if state.has_camera else words.BACK_TO_PHOTOS)


@_control(
    "Status",
    "i",
    "say the mode, the pace and any fault",
    "what is your status|status report|status check|are you there|is the camera working|"
    "what mode am I in|are you working|is everything working|current settings",
    is_once=True,
)
def status(state: State) -> None:
    attention = state.attention
    troubles = [message for part, message in state.troubles.items() if part != "sound"]
    view = words.view(has_camera=state.has_camera, has_photo=bool(state.photo))
    said = words.status(
        attention.mode, troubles or [view], state.words_per_minute, is_hushed=attention.is_hushed
    )
    turns.tell(state, said)


@_control(
    "What was heard",
    "x",
    "say what was last heard",
    "what did you hear|did you hear me|what did you understand|repeat what I said|"
    "what did I ask|what did I say|what did you think I said",
    is_once=True,
)
def heard(state: State) -> None:
    turns.tell(state, as_heard(state.last_heard) if state.last_heard else NOTHING_YET)


@_control(
    "Help",
    "h?",
    "list the controls",
    "what can you do|what are the commands|help menu|what can I ask|"
    "what are my options|what can I say|list the commands|how do I use you|I need help",
    is_once=True,
)
def help_(state: State) -> None:
    turns.tell(state, *words.controls_help(state.control_names))


def _change_answer(state: State, step: int) -> None:
    if not (current := review.reviewable(state)):
        return
    numbers = [each.number for each in state.history.answers if each.sentences or each is current]
    index = numbers.index(current.number) + step
    if not 0 <= index < len(numbers):
        turns.tell(state, words.NO_EARLIER if step < 0 else words.NO_LATER)
        return
    answer = state.history[numbers[index]]
    review.play(state, answer, 0 if answer.is_finished else answer.position)
    turns.tell(state, words.dated(answer.command.name, state.now_s - answer.made_s))


def _keep(state: State, form: Form) -> None:
    if not (answer := review.reviewable(state)):
        return
    if answer.is_complete and answer.sentences:
        write = document.as_html if form == "html" else document.as_text
        state.effects.append(Keep(write(answer.sentences), form))
    else:
        turns.tell(state, words.NOT_YET_WHOLE)


def _change_pace(state: State, step: int) -> None:
    wanted = state.words_per_minute + step
    state.words_per_minute = min(FASTEST_WORDS_PER_MINUTE, max(SLOWEST_WORDS_PER_MINUTE, wanted))
    state.effects.append(SetPace(state.words_per_minute))
    turns.tell(state, words.pace(state.words_per_minute))
