"""Caption a picture, and say only what the model stands by when it is asked again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from assistant.findings import Audible, Caption, Draft, Note, PrintedView, Problem, Unusable, View
from assistant.language.english import answers, detail
from assistant.language.english.claims import vetted, without_stop_sign
from assistant.language.english.mentions import PEOPLE, Mention, cut_before, mentions
from assistant.tasks.steps.looks import PRESENT_ABOVE
from assistant.vision.caption import Captioner
from assistant.vision.dialogue import Dialogue
from assistant.vision.trained import TrainedCaptioner

# Print may run sideways in an upright photo, as on a book's spine. So the turned picture's caption
# stands unless the model is this much surer, in mean log-probability, of the unturned one.
UNTURNED_LEAD = 0.2
# The chance of "yes" for a thing that a caption names. The model is slow to say yes.
INVENTED_BELOW, INVENTED_BEING_BELOW, HEDGED_BELOW = 0.13, 0.4, 0.4
SURE_DETAIL, LEAST_DETAIL = -0.6, -1.1
FURTHER_SENTENCES = 3
SENTENCES_TRIED = 6
VIEW_PROBLEMS: dict[View, Problem] = {"blurry": "blurry", "bright": "bright", "covered": "covered"}


@dataclass(frozen=True)
class Captioning:
    captioner: Captioner | TrainedCaptioner
    check_cancel: Callable[[], None]
    says_stop: Callable[[], bool]  # whether that word can be read in the picture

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
            return PrintedView(caption.view), upright
        if not (caption.text and caption.certainty):
            return Unusable(VIEW_PROBLEMS.get(caption.view, "unclear")), upright
        return Caption(caption.text, caption.certainty), upright

    def more_detail(self, caption: str, dialogue: Dialogue | None) -> Iterator[Audible]:
        """The longer the model goes on, the more it invents, so each new thing is checked."""
        if not dialogue:
            yield Note("captions only")
            return
        said, so_far = [caption], caption
        for _ in range(SENTENCES_TRIED if caption and dialogue.view == "scene" else 0):
            if len(said) > FURTHER_SENTENCES or not (following := dialogue.next_sentence(so_far)):
                break
            text, written = following
            so_far += f" {text}"
            sentence = detail.further_sentence(text, said)
            if not sentence or written.confidence < LEAST_DETAIL:
                continue
            new = [each for each in mentions(sentence) if each.noun not in " ".join(said).lower()]
            asked = (answers.presence_question(each.sought) for each in new)
            if all(dialogue.chance_of_yes(question) > PRESENT_ABOVE for question in asked):
                said.append(self._as_read(sentence))
                is_sure = written.confidence > SURE_DETAIL
                yield Caption(said[-1], "sure" if is_sure else "unsure")
        if len(said) == 1:
            yield Note("no more detail")

    def _checked(self, picture: np.ndarray) -> Draft:
        """It is cut before an invention. An invented subject is avoided in a second caption."""
        captioner, caption = self.captioner, self.captioner.caption(picture, self.check_cancel)
        for may_try_again in (True, False):
            sentence = vetted(caption.text, finished=caption.finished) or ""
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
        return replace(caption, text=self._as_read(sentence))

    def _as_read(self, sentence: str) -> str:
        plain = without_stop_sign(sentence)
        return sentence if plain == sentence or self.says_stop() else plain


def _is_invented(mention: Mention, chance: float) -> bool:
    return chance < (INVENTED_BEING_BELOW if mention.is_being else INVENTED_BELOW)
