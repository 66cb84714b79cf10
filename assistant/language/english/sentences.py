"""The words for each finding."""

from typing import assert_never

from assistant import findings as found
from assistant.findings import Audible, Certainty, NoteKind, Region, View
from assistant.language.english import codes, colours
from assistant.language.english.aiming import ADVICE, cut_off_warning
from assistant.language.english.banknotes import worth
from assistant.language.english.grammar import counted
from assistant.language.english.intents import DECLINED
from assistant.language.english.quotations import quoted
from assistant.language.english.summaries import KINDS

NOTES: dict[NoteKind, str] = {
    "no text": "No text found.",
    "unreadable": "There is print that I can't read.",
    "more unreadable": "There is more print that I can't read.",
    "partly unclear": "Some of the print was too unclear to read.",
    "other script": "There is print that I can't read, in another script.",
    "mirrored": "The print is mirrored.",
    "gap": "Some unclear print, then:",
    "move closer": "Move closer, and hold still.",
    "new text": "New text.",
    "captions only": "This small model gives only captions. For more, use the default model.",
    "no more detail": "I can't make out more than that.",
    "only describing": "I can't answer that. I can only say what is in view.",
    "not an answer": "Here is what I see, which may not answer that.",
    "search ended": "I have stopped looking.",
    "blank page": "This page is blank.",
    "unclear page": "I can't make this out.",
    "no code": codes.NO_CODE,
    "no answer in print": "I can't pick out an answer in the print. Use Read to hear all of it.",
    "no answer in little print": "I can't pick out an answer. This is all the print that I find.",
    "no print to answer": "I can't answer that from this picture.",
    "doubtful answer": "I can't read all of that with certainty.",
    "cut direction": "I won't quote that line, since a word such as not may be missing from it.",
    "only the print": "I can only go by the print.",
    "no allergen proves nothing": "If I have not read something out, it may still be in there.",
    "more directions": "There is more. Use Read to hear it.",
    "several values": "I can read more than one value. Show me one note at a time.",
    "no value": "I can't read a value for certain. Lay one note flat, or turn it over.",
    "rest missing": "The rest is missing.",
}
PRINTED_VIEWS: dict[View, str] = {
    "page": "A page of text.",
    "label": "A label.",
    "sign": "A sign or other lettering.",
    "screen": "A screen.",
    "display": "A digital display.",
    "print": "Something with print on it.",
}
REGIONS: dict[Region, str] = {
    "left": "On the left:",
    "right": "On the right:",
    "dialog": "A dialog:",
    "behind": "Behind it:",
    "across": "Written across the page:",
}
_LEADS = {
    "passage": "",
    "extract": "It says: ",
    "further": "It also says: ",
    "number": "Some print reads: ",
}
_ONE_NOTE = "I can't count notes or spot a fake."


def spoken(finding: Audible) -> str:
    match finding:
        case found.PageStart(index, count):
            return f"Page {index + 1} of {count}." if count else f"Page {index + 1}."
        case found.Caption(text, certainty):
            return _caption(text, certainty)
        case found.PrintedView(view):
            return PRINTED_VIEWS[view]
        case found.Unusable(problem):
            return ADVICE[problem]
        case found.Quotation():
            return quoted(_lead(finding), finding, _both_ways_up(finding))
        case found.RegionStart(region):
            return REGIONS[region]
        case found.MorePages(count, words):
            pages = counted(count, "more page", "more pages")
            return f"{pages}, with {_amount(words).lower()}." if words else f"{pages}."
        case found.CutOff(edges):
            return cut_off_warning(edges)
        case found.MoreToRead(words, follows_quotation):
            return f"{_amount(words, 'more ' * follows_quotation)} to read."
        case found.NothingRead(has_print=True, problem=problem):
            return f"{NOTES['unreadable']} {ADVICE[problem] if problem else NOTES['move closer']}"
        case found.NothingRead(problem=problem):
            return f"{NOTES['no text']} {ADVICE[problem]}" if problem else NOTES["no text"]
        case found.CodeRead(code):
            return codes.code_sentence(code)
        case found.CodesInView(in_view):
            return codes.codes_in_view(in_view)
        case found.NoCode(problem):
            return f"{codes.NO_CODE} {ADVICE[problem] if problem else codes.CODE_ADVICE}"
        case found.Colours():
            return colours.colour_sentence(finding)
        case found.Light():
            return colours.light_sentence(finding)
        case found.Observation(text, certainty):
            return text if certainty == "sure" else f"I think {text.replace('The ', 'the ', 1)}"
        case found.Seen(thing, is_open):
            return f"I can see {thing}" + (", but I'm not sure of the answer." if is_open else ".")
        case found.NotFound(thing, is_doubtful, is_traffic):
            # At a kerb, it would be heard as an all-clear.
            caution = " I can miss traffic, so don't rely on that." * is_traffic
            return f"I can't find {thing}{' for certain' * is_doubtful}.{caution}"
        case found.KindOfPrint(kind):
            return f"It looks like {KINDS[kind]}."
        case found.Banknote(currency=currency):
            unread = "" if currency else ", but not its currency"
            return f"I can read {worth(finding)} on a banknote{unread}. {_ONE_NOTE}"
        case found.Declined(intent):
            return DECLINED[intent]
        case found.Note(kind):
            return NOTES[kind]
        case found.Remark(words):
            return words
    assert_never(finding)


def shown(finding: Audible) -> str:
    """For the eye or a braille display, with print as it was printed."""
    if isinstance(finding, found.Quotation):
        return _lead(finding) + _both_ways_up(finding)
    return spoken(finding)


def bare(finding: Audible | found.Transcript) -> str:
    """Without our lead or hedge."""
    if isinstance(finding, found.Quotation):
        return finding.printed
    if isinstance(finding, found.Caption | found.Transcript):
        return finding.text
    if isinstance(finding, found.Banknote):
        return worth(finding)
    return spoken(finding)


def _lead(quotation: found.Quotation) -> str:
    return "A note says: " if quotation.role == "note" else _LEADS[quotation.kind]


def _amount(words: int, more: str = "") -> str:
    amount = counted(words if words < 20 else round(words, -1), f"{more}word", f"{more}words")
    return f"{'About ' * (words >= 20)}{amount}"


def _caption(text: str, certainty: Certainty) -> str:
    if certainty == "sure":
        return text
    return f"Possibly {text if text[1].isupper() else text[0].lower() + text[1:]}"


def _both_ways_up(quotation: found.Quotation) -> str:
    other = quotation.upside_down
    return f"{quotation.printed}, or upside down, {other}" if other else quotation.printed
