"""Caption a picture, and say only what the model stands by when it is asked again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.findings import Audible, Caption, Draft, Line, PrintedView, Problem, Unusable, View
from assistant.language.english import answers
from assistant.language.english.claims import vetted, without_stop_sign
from assistant.language.english.mentions import PEOPLE, Mention, cut_before, mentions
from assistant.language.english.subjects import without_holder
from assistant.tasks.steps import naming
from assistant.vision.caption import Captioner
from assistant.vision.trained import TrainedCaptioner

# Print may run sideways in an upright photo, as on a book's spine. So the turned picture's caption
# stands unless the model is this much surer, in mean log-probability, of the unturned one.
UNTURNED_LEAD = 0.2
# The chance of "yes" for a thing that a caption names. The model is slow to say yes.
INVENTED_BELOW, INVENTED_BEING_BELOW, HEDGED_BELOW = 0.13, 0.4, 0.4
MAYBE_A_THING = 0.08  # the chance of a scene, in what is taken for print
VIEW_PROBLEMS: dict[View, Problem] = {"blurry": "blurry", "bright": "bright", "covered": "covered"}


@dataclass(frozen=True)
class Captioning:
    captioner: Captioner | TrainedCaptioner
    check_cancel: Callable[[], None]
    read: Callable[[], Sequence[Line]]  # the picture's print; slow, so called only at need
    may_recall: bool = False

    def of(self, picture: np.ndarray, quarter_turns: int) -> tuple[Audible, np.ndarray]:
        """And the picture, turned the way that it was captioned."""
        upright = np.rot90(picture, quarter_turns)
        caption = self._checked(upright)
        if quarter_turns % 2 and caption.view == "scene":
            unturned = self._checked(picture)
            if (
                unturned.view == "scene"
                and unturned.confidence > caption.confidence + UNTURNED_LEAD
            ):
                caption, upright = unturned, picture
        if caption.view != "scene" and caption.view not in VIEW_PROBLEMS:
            if not (thing := self._thing_in_print(upright)):
                return PrintedView(caption.view), upright
            caption = thing
        if not (caption.text and caption.certainty):
            return Unusable(VIEW_PROBLEMS.get(caption.view, "unclear")), upright
        return Caption(caption.text, caption.certainty), upright

    def _thing_in_print(self, picture: np.ndarray) -> Draft | None:
        captioner = self.captioner
        if not (isinstance(captioner, Captioner) and captioner.attends_to(picture, MAYBE_A_THING)):
            return None
        thing = naming.thing_in_print(captioner)
        return thing and naming.named(thing, captioner, self.read, is_held=False)

    def _checked(self, picture: np.ndarray) -> Draft:
        """It is cut before an invention. An invented subject is avoided in a second caption."""
        if isinstance(captioner := self.captioner, Captioner):
            caption = captioner.caption(picture, self.check_cancel, may_recall=self.may_recall)
        else:
            caption = captioner.caption(picture, self.check_cancel)
        is_held = False
        for may_try_again in (True, False):
            sentence = vetted(caption.text, finished=caption.finished) or ""
            if isinstance(captioner, Captioner) and (thing := without_holder(sentence)):
                is_held = naming.is_only_a_hand(sentence, captioner)
                sentence = thing if is_held else sentence
            named = mentions(sentence)
            if not (named and caption.certainty and isinstance(captioner, Captioner)):
                break
            chances = captioner.chances_of_yes([answers.presence_question(m.sought) for m in named])
            kept = next((i for i, m in enumerate(named) if _is_invented(m, chances[i])), len(named))
            if may_try_again and not kept:
                avoided = PEOPLE if named[0].noun in PEOPLE else {named[0].noun}
                caption = captioner.caption(picture, self.check_cancel, avoided)
                continue
            if kept < len(named):
                sentence = cut_before(sentence, named[kept]) if kept else ""
            if min(chances[:kept], default=0) < HEDGED_BELOW or not may_try_again:
                caption = replace(caption, certainty="unsure")
            break
        caption = replace(caption, text=self._as_read(sentence))
        if caption.view != "scene" or not isinstance(captioner, Captioner):
            return caption
        self.check_cancel()
        return naming.named(caption, captioner, self.read, is_held=is_held)

    def _as_read(self, sentence: str) -> str:
        plain = without_stop_sign(sentence)
        return sentence if plain == sentence or self._says_stop() else plain

    def _says_stop(self) -> bool:
        texts = [line.text.lower().strip(".!") for line in self.read()]
        return "stop" in texts and "bus" not in texts


def _is_invented(mention: Mention, chance: float) -> bool:
    return chance < (INVENTED_BEING_BELOW if mention.is_being else INVENTED_BELOW)
