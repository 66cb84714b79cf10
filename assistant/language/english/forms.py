"""The few forms of question that looks may answer. A sentence fits one whole, or not at all."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant.language.english.things import COLOURS, Thing, thing_called

Form = Literal[
    "main colour", "colour", "count", "where", "beside", "doing", "wearing", "holding", "kind",
    "present", "on", "in",
]  # fmt: skip

# What looks can sort. A product's kind is in its print.
_KINDS = "animal|bird|building|cat|dog|flower|fruit|room|tree|vegetable|vehicle"
# Where things are put down. Not the floor, where what is missed is trodden on.
_SURFACES = "bed|bench|chair|couch|counter|desk|plate|shelf|sofa|table|tray|wall"
_ROOMS = "bathroom|bedroom|garden|kitchen|living room|office|room"
_COURTESY = (
    r"(?:(?:hi|hello|hey)(?: there(?! is| are))?|ok|okay|so|and|um|yes|please|just|sorry"
    r"|excuse me|good (?:morning|afternoon|evening)|thanks|thank you|well|oh|uh|also|alright"
    r"|(?:can|could|would|will) (?:you|a person)|are you able to|help me|do you have any idea"
    r"|(?:tell me|let me know|do you know|i was wondering|i wonder"
    r"|i (?:need|want|would like) to know)(?: if| whether)?)"
)
_CLOSING = (
    r"(?:please|thanks|thank you|very much|for me|now|right now|here|in view|in front of me"
    r"|so much|exactly|again|cheers|(?:that )?i (?:am (?:holding|wearing)|have on)"
    rf"|in (?:the|this|my) (?:picture|photo|photograph|image|frame|{_ROOMS}))"
)
_PIECES = {
    "IT": r"(?:this|that|it|these|those|they)(?: one| item| thing| object)?",
    "BE": r"(?:is|are|was)",
    # A person's things are asked about as things: "the man's hat" is "the hat".
    "THE": r"(?:the|this|that|these|those|my|his|her|their)(?: \w+'s)?(?: pair of)?",
    "ANY": r"(?:(?P<article>an?|the|this|that|my|his|her) |any |some )",
    "THING": r"(?P<thing>[a-z -]+?)",
    "HUE": rf"(?:(?:light |dark )?(?:{'|'.join(sorted(COLOURS))}))",
    "KIND": rf"(?P<thing>{_KINDS})",
    "SURFACE": rf"(?P<thing>{_SURFACES})",
    "PLACE": rf"(?:on (?:the|this|my) (?:{_SURFACES})|in (?:the|this|my) (?:bowl|basket))",
    "SEEK": r"(?:find|locate|look for|i am looking for|i can't find|have you seen)",
}
_GRAMMAR: tuple[tuple[Form, str], ...] = (
    ("main colour", "what colour(?: (?:BE|has) IT| IT BE)?"),
    ("main colour", "(?:what BE )?(?:the |this )?colour(?: (?:of|in|on) IT)?"),
    ("main colour", "BE IT HUE(?: (?:or|and) HUE)?|HUE or HUE"),
    ("colour", "what colour (?:BE (?:in |on )?|has |of )THE THING(?: HUE or HUE)?"),
    ("colour", "what colour THE THING BE"),
    ("colour", "what colour THING (?:BE IT|IT BE|am i wearing|am i holding|do i have on)"),
    ("colour", "(?:what BE )?(?:the )?colour (?:of|in|on|for) THE THING"),
    ("colour", "BE THE THING HUE(?: (?:or|and) HUE)?"),
    ("count", "how many THING(?: BE there| there BE| BE| (?:do|can) you see)?(?: PLACE)?"),
    ("count", "count THE THING"),
    ("where", "where BE THE THING"),
    ("where", "where THE THING BE"),
    ("where", "where (?:has|have) THE THING (?:gone|got to)"),
    ("where", "(?:SEEK|where did i (?:put|leave)) THE THING"),
    # "Is my phone on the table?" is told where it is, which says more than a yes.
    ("where", "BE THE THING PLACE"),
    ("where", "(?:BE there|(?:do|can) you see) ANY?THING PLACE"),
    ("on", "what (?:(?:food|things|items|objects) )?BE (?:there )?on THE SURFACE"),
    ("in", "what BE (?:there )?in THE (?P<thing>bowl|basket)"),
    ("beside", "what BE (?:next to|beside|near) THE THING"),
    ("doing", "what BE THE THING doing"),
    ("doing", "what THE THING BE doing"),
    ("wearing", "what BE THE THING wearing"),
    ("wearing", "what THE THING BE wearing"),
    ("holding", "what BE THE THING (?:holding|carrying)"),
    ("holding", "what THE THING BE (?:holding|carrying)"),
    ("kind", "what (?:(?:kind|type|sort|breed) of )?KIND (?:BE IT|IT BE)"),
    ("present", "(?:BE there|there BE|(?:do|can) you see|you can see) ANY?THING"),
    ("present", "BE (?:THE|an?) THING (?:visible|there)"),
    ("present", "BE THE (?:man|woman|person|boy|girl|child) (?:wearing|holding) ANY?THING"),
    ("present", "BE IT an? THING"),
)
_COMPILED = [
    (form, re.compile(re.sub(r"[A-Z]{2,}", lambda name: _PIECES[name[0]], pattern)))
    for form, pattern in _GRAMMAR
]
_SAME = {
    r"\bcolou?rs?\b|(?<=what )shade\b": "colour",
    r"\b(what|where|there|colour)'?s\b": r"\1 is",
    r"\bi'd\b": "i would",
    r"\bi'?m\b": "i am",
    r"\b(?:tv|telly)\b": "television",
    r"\bwhich\b": "what",
    r"\b(?:any|some)(?:one|body)\b": "a person",
    # With "the person", the model may tell of whoever stands beside them.
    r"\bhe\b": "the man",
    r"\bshe\b": "the woman",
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


def is_courtesy(sentence: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{_COURTESY}|{_CLOSING}) )*", f"{_plain(sentence)} "))


def look_asked(sentence: str) -> Look | None:
    whole = re.sub(rf"^(?:{_COURTESY} (?!see ))*", "", _plain(sentence))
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


def _plain(sentence: str) -> str:
    text = " ".join(re.findall(r"[\w'-]+", sentence.lower()))
    for pattern, replacement in _SAME.items():
        text = re.sub(pattern, replacement, text)
    return text
