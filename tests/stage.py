"""A driver of the conversation, with a fake engine, camera, voice and clock."""

from dataclasses import dataclass, field, replace

import msgspec

from assistant import Settings
from assistant import findings as found
from assistant.conversation import effects, events
from assistant.conversation.actions import ACTIONS
from assistant.conversation.conversation import Conversation
from assistant.tasks.task import Command

TICK_S = 0.25
SENTENCE_S = 1.0


@dataclass(frozen=True)
class Scene:
    """What each task finds in it has its name, so a test can tell which picture was used."""

    name: str
    paragraphs: tuple = ()  # each a tuple of sentences
    is_cut_off: bool = False
    code: str = ""
    is_damaged: bool = False

    def findings(self, command):
        text = found.Transcript("\n\n".join(" ".join(each) for each in self.paragraphs))
        match command.name:
            case "describe":
                if command.arguments.get("caption", True):
                    yield found.Caption(f"A {self.name}.", "sure")
                yield text
            case "read":
                advice = None if self.paragraphs else found.NothingRead(False, None)
                advice = found.CutOff(frozenset({"left"})) if self.is_cut_off else advice
                yield from [advice] if advice else []
                for paragraph in self.paragraphs:
                    for index, sentence in enumerate(paragraph):
                        yield found.Quotation(sentence, "passage", not index)
                yield from [found.Guidance(advice), text] if advice else [text]
            case "scan" if self.code:
                yield found.CodeRead(found.Code("QR Code", self.code))
            case "scan":
                yield from (found.NoCode(None), found.Guidance(found.NoCode(None)))
            case "ask" if command.arguments["question"] == "When is it due?":
                due = [each for part in self.paragraphs for each in part if "due" in each]
                yield found.Quotation(due[0]) if due else found.Note("no print to answer")
            case task:
                yield found.Observation(f"{task.capitalize()} of the {self.name}.", "sure")
        yield found.Timings({})


@dataclass
class Stage:
    scene: Scene
    mode: str = "on-demand"
    without_camera: str = ""
    is_carried: bool = False  # the state goes through JSON at each step, as on a phone
    now_s: float = 0
    begun: list = field(default_factory=list)  # every sentence
    heard: list = field(default_factory=list)  # those that reached their end
    ended: list = field(default_factory=list)  # the same, as effects
    log: list = field(default_factory=list)  # every effect

    def __post_init__(self):
        self.conversation = Conversation.new(Settings(), self.mode)
        self.pictures, self.taken = {}, None
        self.job = self.speaking = self.microphone = None
        self.send(events.Started(self.without_camera))
        while self.speaking:
            self.send(events.Spoken(self._end_turn()))
        self.begun.clear()
        self.heard.clear()

    def send(self, *happened):
        if self.is_carried:
            packed = msgspec.json.encode(self.conversation)
            self.conversation = msgspec.json.decode(packed, type=Conversation)
        for effect in self.conversation.step(self.now_s, *happened):
            self.log.append(effect)
            self._carry_out(effect)
        self.pictures = {name: self.pictures[name] for name in self.conversation.pictures}

    def press(self, action, **arguments):
        command = ACTIONS[action].command
        self.send(events.Pressed(replace(command, arguments=command.arguments | arguments)))

    def says(self, words, action=None, seconds=20, speaking_s=2, **arguments):
        """Press Talk and speak. Returns all that is said from the press on."""
        mark = len(self.begun)
        self.press("listen")
        self.wait(speaking_s)
        self._close_microphone(events.Hearing(words, action, arguments))
        self.wait(seconds)
        return self.begun[mark:]

    def _close_microphone(self, hearing):
        if self.microphone:
            (number, _), self.microphone = self.microphone, None
            self.send(events.Heard(number, hearing))

    def choose(self, scene, task="describe", is_chosen=True):
        name = f"photo {len(self.log)}"
        self.pictures[name] = scene
        self.send(events.PhotoGiven(name, Command(task), is_chosen))

    def fail_job(self, message, is_passing=False):
        (number, _), self.job = self.job, None
        self.send(events.Failed(number, message, is_passing))

    def wait(self, seconds):
        """Returns what began to be said meanwhile."""
        mark = len(self.begun)
        for _ in range(round(seconds / TICK_S)):
            self.now_s += TICK_S
            change = "none" if self.scene == self.taken else "scene"
            self.send(*[events.Sight(change, "still", 128)] * (not self.without_camera))
            if self.job:
                number, waiting = self.job
                event = waiting.pop(0)
                self.job = (number, waiting) if waiting else None
                self.send(event)
            if self.microphone and self.now_s >= self.microphone[1]:
                self._close_microphone(events.Hearing())
            if self.speaking and self.now_s >= self.speaking[1]:
                self.send(events.Spoken(self._end_turn()))
        return self.begun[mark:]

    def does(self, action, seconds=20, **arguments):
        """All that is said from the press on."""
        mark = len(self.begun)
        self.press(action, **arguments)
        self.wait(seconds)
        return self.begun[mark:]

    def until(self, sentence):
        for _ in range(400):
            if self.speaking and self.speaking[0].spoken == sentence:
                return
            self.wait(TICK_S)
        raise AssertionError(f"{sentence} is not among {self.begun}")

    def _end_turn(self):
        (say, _), self.speaking = self.speaking, None
        self.heard.append(say.spoken)
        self.ended.append(say)
        return say.turn

    def _carry_out(self, effect):
        match effect:
            case effects.Say():
                assert not self.speaking, "two sentences at once"
                assert not self.microphone, "it would hear itself"
                self.speaking = effect, self.now_s + SENTENCE_S
                self.begun.append(effect.spoken)
            case effects.Hush():
                self.speaking = None
            case effects.Listen(number):
                assert not (self.speaking or self.microphone)
                self.microphone = number, self.now_s + 6
            case effects.StopListening(wants_words):
                self.microphone = (self.microphone[0], self.now_s) if wants_words else None
            case effects.Cancel():
                self.job = None
            case effects.Run(number, command, picture, is_new):
                assert not self.job, "two jobs at once"
                if is_new:
                    assert not self.without_camera
                    self.pictures[picture] = self.taken = self.scene
                scene = self.pictures[picture]
                outcome = [events.Found(number, each) for each in scene.findings(command)]
                self.job = (
                    number,
                    [events.Failed(number, "Damaged.")] if scene.is_damaged else outcome,
                )
