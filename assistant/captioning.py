"""Caption a picture, and say only what the model stands by when it is asked again."""

from collections.abc import Iterator

from assistant.asking import PRESENT_ABOVE
from assistant.narration import answers, detail
from assistant.narration.describing import caption_sentence
from assistant.narration.questions import things_named
from assistant.vision.dialogue import Dialogue

SURE_DETAIL, LEAST_DETAIL = -0.6, -1.1
FURTHER_SENTENCES = 3
SENTENCES_TRIED = 6


def more_detail(caption: str, dialogue: Dialogue | None) -> Iterator[str]:
    """The longer the model goes on, the more it invents, so it is asked about each new thing."""
    if not dialogue:
        yield answers.CAPTIONS_ONLY
        return
    said, so_far = [caption], caption
    for _ in range(SENTENCES_TRIED):
        if len(said) > FURTHER_SENTENCES or not (following := dialogue.next_sentence(so_far)):
            break
        text, written = following
        so_far += f" {text}"
        sentence = detail.further_sentence(text, said)
        if not sentence or written.confidence < LEAST_DETAIL:
            continue
        new = [t for t in things_named(sentence) if t.split()[-1] not in " ".join(said).lower()]
        if all(dialogue.chance_of_yes(answers.presence_question(t)) > PRESENT_ABOVE for t in new):
            said.append(sentence)
            is_sure = written.confidence > SURE_DETAIL
            yield caption_sentence(sentence, "sure" if is_sure else "unsure")
    if len(said) == 1:
        yield detail.NO_MORE_DETAIL
