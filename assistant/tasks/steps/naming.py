"""Say which produce or product a caption is about, by asking witnesses that fail differently.

For produce they are the decoder and a probe. For a packet they are the decoder and its print.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import exp

from assistant.findings import Certainty, Draft, Line
from assistant.language.english import subjects
from assistant.language.english.goods import Good, goods, goods_printed
from assistant.language.english.subjects import Subject
from assistant.tasks.steps.packet_print import naming_lines, without_artwork
from assistant.vision.caption import Captioner

Naming = tuple[str, Certainty | None]  # with no certainty, the caption's own stands

# Set on the groceries' training split, with photos, varieties and kinds held out in turn.
HAND_ABOVE = 0.8
LEAST_CHANCE = 0.002  # the decoder's, for any kind
LIKENESS_FROM, LIKENESS_WEIGHT = 0.35, 40  # under the first, the probe has no say
KNOWN_ABOVE, WELL_KNOWN_ABOVE = 0.45, 0.65
DOUBTS_ABOVE = 0.2  # a likeness to some other kind
AGREES_ABOVE, PLAIN_ABOVE = 0.01, 0.9  # the decoder's chance
SURE_SHARE, LIKELY_SHARE, RIVAL_SHARE, TOGETHER_SHARE = 0.9, 0.7, 0.1, 0.55
# The decoder's chance of a packet's contents: where nothing else gives them, and the caption does.
GUESS_ABOVE, SECOND_GUESS_ABOVE = 0.2, 0.02
GUESS_SHARE = 0.6  # of all the chance that it gives to goods: the rest goes on brands
PRINTED_SHARE = 0.25  # of its best guess's chance: under this, the print may be only a flavour
PACKET_ABOVE, BOOK_ABOVE = 0.9, 0.7  # set on only a few photos


def is_only_a_hand(sentence: str, captioner: Captioner) -> bool:
    if not subjects.names_a_person(sentence):
        return True
    hand, face = captioner.chances_of_yes([subjects.IS_A_HAND, subjects.IS_A_FACE])
    return hand > max(HAND_ABOVE, face)


def thing_in_print(captioner: Captioner) -> Draft | None:
    """A cover or a packet, seen close, is taken for a page or a label."""
    asked = [subjects.IS_A_BOOK, subjects.IS_FOOD, subjects.IS_PACKAGING]
    book, *packet = captioner.chances_of_yes(asked)
    if min(packet) > PACKET_ABOVE:
        return Draft(subjects.A_PACKET, True, 0.0, "sure")
    return Draft(subjects.A_BOOK, True, 0.0, "unsure") if book > BOOK_ABOVE else None


def named(
    caption: Draft, captioner: Captioner, read: Callable[[], Sequence[Line]], *, is_held: bool
) -> Draft:
    """Of the picture last captioned. An ordinary scene's caption is left alone, at no cost."""
    subject = subjects.subject_of(caption.text) if caption.certainty else None
    is_lost = is_held or not (caption.text and caption.certainty)
    if not subject and is_lost and max(captioner.likeness.values(), default=0) > KNOWN_ABOVE:
        subject = Subject("", "", "", is_packet=False, is_many=not is_held)
    if not subject:
        return caption
    found: Naming | None
    if subject.is_packet:
        # Print that the picture's edge cuts may be a neighbour's, or have lost its "oat".
        lines = [line for line in naming_lines(without_artwork(read())) if not line.cut_by]
        printed = [good for line in lines for good in goods_printed(line.text)]
        chances = _chances_of_contents(subject, captioner)
        found = contents(subject, chances, printed)
    else:
        names = [name for name, good in goods().items() if good.is_produce]
        chances = captioner.chances_of_names(subjects.WHICH_PRODUCE, names)
        found = produce(subject, _by_good(chances.items()), captioner.likeness)
    if not found:
        return caption
    name, certainty = found
    text = subject.called(name, alone=is_held)
    return replace(caption, text=text, certainty=certainty or caption.certainty)


def produce(
    subject: Subject, chances: Mapping[Good, float], likeness: Mapping[str, float]
) -> Naming | None:
    """None where the caption should stand."""
    weights = {
        good: (chances.get(good, 0) + LEAST_CHANCE)
        * exp(LIKENESS_WEIGHT * max(0, likeness.get(good.name, 0) - LIKENESS_FROM))
        for good in goods().values()
        if good.is_produce
    }
    total = sum(weights.values())
    shares = {good: weight / total for good, weight in weights.items()}
    best, second = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    alike = likeness.get(best.name, 0)
    is_known = alike > (KNOWN_ABOVE if chances.get(best, 0) > AGREES_ABOVE else WELL_KNOWN_ABOVE)
    is_confirmed = subject.kinds == (best,) and " and " not in subject.name
    name = subject.either([best], as_written=is_confirmed)
    nearest = max(likeness, key=likeness.__getitem__, default=best.name)
    is_doubted = nearest != best.name and likeness[nearest] > DOUBTS_ABOVE
    if is_known and not is_doubted and shares[best] > SURE_SHARE:
        return name, "sure"
    if subject.kinds == (best,) and shares[best] > LIKELY_SHARE:
        # The caption and the answer come from one decoder, so their agreement proves little.
        is_plain = chances.get(best, 0) > PLAIN_ABOVE and not (is_doubted or subject.is_boxed)
        if is_doubted and likeness[nearest] > LIKENESS_FROM:
            name = subject.either([best, goods()[nearest]])
        return name, None if is_plain else "unsure"
    is_mixed = len(subject.kinds) != 1 and subject.is_many
    if is_mixed and alike < LIKENESS_FROM and shares[best] < LIKELY_SHARE:
        return (subject.name, "unsure") if subject.kinds else None
    if is_mixed and alike < LIKENESS_FROM and best in subject.kinds:
        return None
    # The caption is a witness too, if a poor one.
    rivals = [second, *(kind for kind in subject.kinds if kind != best)]
    rival = max(rivals, key=lambda kind: shares.get(kind, 0) * (1 + (kind in subject.kinds)))
    guesses = [best, rival] if shares[rival] > RIVAL_SHARE else [best]
    if sum(shares[guess] for guess in guesses) > TOGETHER_SHARE:
        return subject.either(guesses), "unsure"
    for wider in (best.wider, best.group):
        if sum(s for good, s in shares.items() if wider in (good.wider, good.group)) > LIKELY_SHARE:
            return subject.either([Good(wider, best.group, wider, "fruit" not in wider)]), None
    return "fruit or vegetables", None


def contents(subject: Subject, chances: Mapping[str, float], printed: Sequence[Good]) -> Naming:
    """Cartons look alike whatever they hold, so only print makes it sure."""
    by_good = _by_good((name, chance) for name, chance in chances.items() if name in goods())
    best = max(by_good, key=by_good.__getitem__, default=None)
    most = by_good[best] if best else 0

    def support(good: Good) -> float:
        """Looks that say "milk" bear out print that says "oat milk"."""
        return by_good[good] + by_good[goods().get(good.name.split()[-1], good)] * (
            " " in good.name
        )

    # A fruit's name on a packet is more often its flavour.
    printed = [good for good in printed if good.group != "fruit"]
    read = max(printed, key=support, default=None)
    if read and (support(read) > AGREES_ABOVE or read in subject.kinds):
        is_sure = support(read) > PRINTED_SHARE * most or read in subject.kinds
        if is_sure or not read.is_produce:
            return read.plural, "sure" if is_sure else "unsure"
    if any(not good.is_produce for good in printed):
        return "", None  # they disagree, and the print will be heard
    least = SECOND_GUESS_ABOVE if best in subject.kinds else GUESS_ABOVE
    if best and most > max(least, GUESS_SHARE * sum(by_good.values())):
        return best.plural, "unsure"
    own = chances.get(subject.name, 0) + chances.get(subject.name.rpartition(" ")[2], 0)
    is_borne_out = own > SECOND_GUESS_ABOVE and (own > most or best in subject.kinds)
    is_borne_out |= any(kind.group == "medicine" for kind in subject.kinds)  # a warning, no name
    return (
        (subject.name, "unsure")
        if is_borne_out and subject.name not in subjects.NO_NAME
        else ("", None)
    )


def _chances_of_contents(subject: Subject, captioner: Captioner) -> dict[str, float]:
    # Not "orange", which on a packet is a colour or a flavour.
    names = [name for name, good in goods().items() if name != good.name or not good.is_counted]
    names += filter(None, [subject.name, subject.name.rpartition(" ")[2]])
    chances = captioner.chances_of_names(subjects.WHICH_PRODUCT, names)
    if sum(chances.values()) < GUESS_ABOVE:  # it answers with the brand
        again = captioner.chances_of_names(subjects.WHAT_IS_INSIDE, names)
        chances = {name: max(chances.get(name, 0), again.get(name, 0)) for name in chances | again}
    return chances


def _by_good(chances: Iterable[tuple[str, float]]) -> dict[Good, float]:
    found: dict[Good, float] = defaultdict(float)
    for name, chance in chances:
        found[goods()[name]] += chance
    return found
