"""What people ask after a caption: clothes, a smile, colours, and what is left and right."""

from collections.abc import Callable, Iterator

import numpy as np

from assistant.findings import Audible, Caption, Note
from assistant.language.english import answers, detail, subjects
from assistant.language.english.mentions import mentions
from assistant.language.english.things import Thing
from assistant.vision.dialogue import Dialogue

Open = Callable[[np.ndarray], Dialogue | None]  # each ends the one before

# The chance of "yes".
PRESENT_ABOVE, SURE_ABOVE, SMILE_ABOVE = 0.7, 0.8, 0.8
ABSENT_BELOW = 0.25
# Mean log-probability of a token.
SURE_DETAIL, LEAST_DETAIL, LEAST_LOOK = -0.6, -1.1, -0.5
MOST_COLOURED = 2
ENOUGH_SENTENCES = 3
SENTENCES_TRIED = 4


def more_detail(caption: str, picture: np.ndarray, dialogue_about: Open) -> Iterator[Audible]:
    if not (dialogue := dialogue_about(picture)):
        yield Note("captions only")
        return
    said = [caption]
    if caption and dialogue.view == "scene":
        for found in _about_the_scene(said, picture, dialogue, dialogue_about):
            said.append(found.text)
            yield found
    if len(said) == 1:
        yield Note("no more detail")


def _about_the_scene(
    said: list[str], picture: np.ndarray, dialogue: Dialogue, dialogue_about: Open
) -> Iterator[Caption]:
    caption = said[0]
    things = detail.things_named(caption)
    if person := detail.lone_person(caption):
        yield from _about_a_person(person, dialogue)
    for thing in [each for each in things if each.group != "people"][:MOST_COLOURED]:
        colour, pattern = _looks_of(thing, dialogue, has_colour=detail.gives_colour(caption, thing))
        if (colour or pattern) and thing.name not in " ".join(said[1:]):
            yield Caption(detail.looks_sentence(thing, colour, pattern), "sure")
    yield from _by_side(things, picture, dialogue_about)
    if len(said) <= ENOUGH_SENTENCES and (whole := dialogue_about(picture)):
        yield from _in_its_own_words(said, whole)


def _about_a_person(person: str, dialogue: Dialogue) -> Iterator[Caption]:
    reply, _ = dialogue.completion(*detail.clothes_question(person))
    worn = [each for each in detail.clothes_in(reply) if _is_seen(each.sought, dialogue)]
    if worn:
        looks = [(each, *_looks_of(each, dialogue)) for each in worn]
        yield Caption(detail.clothes_sentence(person, looks), "sure")
    # A smile can be seen. A mood cannot.
    asked = (subjects.IS_A_FACE, detail.smile_question(person))
    if all(dialogue.chance_of_yes(question) > SMILE_ABOVE for question in asked):
        yield Caption(detail.smile_sentence(person), "sure")


def _looks_of(
    thing: Thing, dialogue: Dialogue, *, has_colour: bool = False
) -> tuple[str | None, str | None]:
    """Its colour and its pattern, where the model gives one freely and then stands by it."""

    def look(question: str, found_in: Callable[[str], str | None]) -> str | None:
        reply, written = dialogue.answer(question)
        if written.confidence < LEAST_LOOK or not (found := found_in(reply)):
            return None
        stands = dialogue.chance_of_yes(detail.check_question(thing, found)) > PRESENT_ABOVE
        return found if stands else None

    has_pattern = detail.may_have_pattern(thing)
    return (
        None if has_colour else look(detail.colour_question(thing), detail.colour_in),
        look(detail.pattern_question(thing), detail.pattern_in) if has_pattern else None,
    )


def _by_side(known: list[Thing], picture: np.ndarray, dialogue_about: Open) -> Iterator[Caption]:
    """The model is at chance on "left" and "right", so it is shown each half by itself."""
    middle = picture.shape[1] // 2
    halves = {"left": picture[:, :middle], "right": picture[:, middle:]}
    things = list(known)
    for half in halves.values():
        if (dialogue := dialogue_about(half)) and dialogue.view == "scene":
            things += detail.things_named(f"a {dialogue.answer(detail.MAIN_THING)[0]}")[:1]
    things = list({thing.singular: thing for thing in things[::-1]}.values())[::-1]
    left, right = (_chances(things, dialogue_about(half)) for half in halves.values())
    placed = {
        side: [t for t in things if here[t] > SURE_ABOVE and there[t] < ABSENT_BELOW]
        for side, here, there in (("left", left, right), ("right", right, left))
    }
    # Half of a thing can look like another, so a new one must be seen in the whole picture too.
    new = [thing for found in placed.values() for thing in found if thing not in known]
    whole = _chances(new, dialogue_about(picture)) if new else {}
    for side, found in placed.items():
        if seen := [thing for thing in found if whole.get(thing, 1) > PRESENT_ABOVE]:
            yield Caption(detail.side_sentence(side, seen), "sure")


def _chances(things: list[Thing], dialogue: Dialogue | None) -> dict[Thing, float]:
    if not dialogue:
        return dict.fromkeys(things, 0)
    return {t: dialogue.chance_of_yes(answers.presence_question(t.sought)) for t in things}


def _in_its_own_words(said: list[str], dialogue: Dialogue) -> Iterator[Caption]:
    """The longer the model goes on, the more it invents, so each new thing is checked."""
    so_far = said[0]
    for _ in range(SENTENCES_TRIED):
        if len(said) > ENOUGH_SENTENCES or not (following := dialogue.next_sentence(so_far)):
            return
        text, written = following
        so_far += f" {text}"
        sentence = detail.further_sentence(text, said)
        if not sentence or written.confidence < LEAST_DETAIL:
            continue
        new = [each for each in mentions(sentence) if each.noun not in " ".join(said).lower()]
        if all(_is_seen(each.sought, dialogue) for each in new):
            yield Caption(sentence, "sure" if written.confidence > SURE_DETAIL else "unsure")


def _is_seen(sought: str, dialogue: Dialogue) -> bool:
    return dialogue.chance_of_yes(answers.presence_question(sought)) > PRESENT_ABOVE
