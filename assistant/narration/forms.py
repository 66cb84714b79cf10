"""The few forms of question that looks may answer. A sentence fits one whole, or not at all."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant.narration.things import COLOURS, Thing, thing_called

Form = Literal[
    "main colour", "colour", "count", "where", "beside", "doing", "wearing", "holding", "kind",
    "present",
]  # fmt: skip

# What looks can sort. A product's kind is in its print.
_KINDS = "animal|bird|building|cat|dog|flower|fruit|room|tree|vegetable|vehicle"
_COURTESY = (
    r"(?:(?:hi|hello|hey)(?: there(?! is| are))?|ok|okay|so|and|um|yes|please|just|sorry"
    r"|excuse me|good morning"
    r"|(?:can|could|would|will) you|(?:tell me|let me know|do you know|i was wondering|i wonder"
    r"|i (?:need|want|would like) to know)(?: if| whether)?)"
)
_CLOSING = (
    r"(?:please|thanks|thank you|very much|for me|now|right now|here|in view|in front of me"
    r"|in (?:the|this) (?:picture|photo|photograph|image|room))"
)
_PIECES = {
    "IT": r"(?:this|that|it|these|those|they)(?: one| item| thing| object)?",
    "BE": r"(?:is|are)",
    # A person's things are asked about as things: "the man's hat" is "the hat".
    "THE": r"(?:the|this|that|these|those|my|his|her|their)(?: \w+'s)?(?: pair of)?",
    "ANY": r"(?:(?P<article>an?|the|this|that|my|his|her) |any |some )",
    "THING": r"(?P<thing>[a-z -]+?)",
    "HUE": rf"(?:(?:light |dark )?(?:{'|'.join(sorted(COLOURS))}))",
    "KIND": rf"(?P<thing>{_KINDS})",
}
_GRAMMAR: tuple[tuple[Form, str], ...] = (
    ("main colour", "what colour(?: BE IT| IT BE)?|(?:what BE )?(?:the |this )?colour(?: of IT)?"),
    ("main colour", "BE IT HUE(?: (?:or|and) HUE)?"),
    ("colour", "what colour BE (?:in )?THE THING"),
    ("colour", "what colour THE THING BE"),
    ("colour", "what colour THING (?:BE IT|IT BE|am i wearing)"),
    ("colour", "(?:what BE )?(?:the )?colour of THE THING"),
    ("colour", "BE THE THING HUE(?: (?:or|and) HUE)?"),
    ("count", "how many THING(?: BE there| there BE| BE| (?:do|can) you see)?"),
    ("where", "where BE THE THING"),
    ("where", "where THE THING BE"),
    ("beside", "what BE (?:next to|beside|near) THE THING"),
    ("doing", "what BE THE THING doing"),
    ("doing", "what THE THING BE doing"),
    ("wearing", "what BE THE THING wearing"),
    ("wearing", "what THE THING BE wearing"),
    ("holding", "what BE THE THING (?:holding|carrying)"),
    ("holding", "what THE THING BE (?:holding|carrying)"),
    ("kind", "what (?:(?:kind|type|sort|breed) of )?KIND (?:BE IT|IT BE)"),
    ("present", "(?:BE there|there BE|(?:do|can) you see|you can see) ANY?THING"),
    ("present", "BE THE THING (?:visible|there)"),
    ("present", "BE IT an? THING"),
)
_COMPILED = [
    (form, re.compile(re.sub(r"[A-Z]{2,}", lambda name: _PIECES[name[0]], pattern)))
    for form, pattern in _GRAMMAR
]
_SAME = {
    r"\bcolou?rs?\b": "colour",
    r"\b(what|where|there)'?s\b": r"\1 is",
    r"\bi'd\b": "i would",
    r"\bwhich\b": "what",
    r"\b(?:any|some)(?:one|body)\b": "a person",
    r"\bs?he\b": "the person",
    r"\bthey(?= (?:doing|wearing|holding))": "the people",
}
_GROUPS: dict[Form, tuple[str, ...]] = {
    "count": ("people", "animals", "vehicles", "clothes", "others"),
    "doing": ("people", "animals"),
    "wearing": ("people",),
    "holding": ("people",),
}


@dataclass(frozen=True)
class Look:
    form: Form
    thing: Thing | None = None  # None for the main colour


def look_asked(sentence: str) -> Look | None:
    text = " ".join(re.findall(r"[\w'-]+", sentence.lower()))
    for pattern, replacement in _SAME.items():
        text = re.sub(pattern, replacement, text)
    whole = re.sub(rf"^(?:{_COURTESY} (?!see ))*", "", text)
    bare = re.sub(rf"(?: {_CLOSING})*$", "", whole)
    # "Is the cup in view?" has just lost its last words.
    for wording in (bare, f"{bare} visible")[: 1 + (bare != whole)]:
        for form, grammar in _COMPILED:
            if not (found := grammar.fullmatch(wording)):
                continue
            if form == "main colour":
                return Look(form)
            thing = thing_called(found["thing"])
            if not thing or thing.group not in _GROUPS.get(form, (thing.group,)):
                continue
            # "Is there glass?" and "any egg" are not about a glass or an egg.
            is_stuff = found.groupdict().get("article", "") is None and thing.is_one
            if not is_stuff:
                return Look(form, thing)
    return None
