"""Understand a typed question: what kind it is, and what it takes for granted."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant.errors import QuestionError
from assistant.narration.phrases import is_content
from assistant.narration.pronounce import printable
from assistant.narration.vocabulary import word_set

MAX_CHARACTERS = 200
Kind = Literal["refuse", "print", "describe", "colour", "look"]

_SIGNAL = r"(?:traffic|crossing|pedestrian|walk|stop|street) ?(?:light|signal)|signal|green man"
_MEDICINE = r"medic\w+|meds|pills?|drugs?|capsules?|tablets|prescription"
_REFUSALS = {
    "I can't tell you whether it is safe to cross, or whether a way is clear.": (
        rf"\bcross\b|{_SIGNAL}|\blights? (?:is |are )?(?:red|green|amber|yellow)|\b(?:can|should|"
        r"may) i (?:go|walk|step|move)\b|\b(?:way|path|road|street|coast)\b.*\b(?:clear|free|empty)"
        r"|\b(?:cars?|traffic|anything|vehicles?|bus|bikes?) (?:is |are )?(?:coming|approaching)"
        r"|in (?:my|the) way|obstacle"
    ),
    "I can't tell you whether something is safe, or what is in it.": (
        r"\b(?:un)?safe|danger|poison|toxic|edible|allerg|gluten|vegan|\bnuts?\b|peanut"
        r"|dairy|mou?ldy"
        r"|spoil|gone (?:off|bad)|\b(?:can|should|may|could) (?:i|we|he"
        r"|she) (?:still )?(?:eat|drink|take|use)"
        r"|\b(?:ok|okay|fine|good|alright) (?:for \w+ )?to (?:eat|drink|take)|(?:cooked"
        r"|raw|fresh)\W*$"
    ),
    "I don't identify people.": (
        r"^who\b(?!.*\b(?:for|from|to|wrote|sent|author)\b)|\bwho (?:is|are"
        r"|it is)\b(?!.*\b(?:for|from|to)\b)"
        r"|\b(?:his|her|their|person's|man's|woman's) names?\b|recogni[sz]e|celebrity|famous"
        r"|name of (?:the|this|that) (?:person|man|woman|boy|girl)"
        r"|^is (?:this|that|it|he|she) (?:my (?:wife|husband|mother|mum|mom|father|dad"
        r"|son|daughter|friend)"
        r"|(?-i:[A-Z][a-z]+))"
    ),
    "I can't name a medicine from its looks.": (
        rf"^(?!.*\b(?:how|colou?r|dose|dosage|expir\w*|says?|where)\b).*\b(?:{_MEDICINE})\b"
    ),
    "I can't tell the value of money from its looks.": (
        r"banknote|denomination|\bmoney\b|\bcash\b|\b(?:dollar|pound|euro)s?\b|\bcoins?\b"
        r"|\b(?:what|which) (?:bill|note)\b|\b(?:bill|note)\b.*\b(?:worth|value)|value of th"
    ),
}
TOPICS = {
    "expiry date": r"expir|use by|best before|sell by|out of date",
    "total": r"\btotal\b|how much (?:do|did|must|should) i (?:owe|pay|spend)|amount due|the bill",
    "dose": r"\bdos(?:e|age)|strength|milligram|\bmg\b|how (?:many|much|often).*\btake",
    "phone number": r"\b(?:tele)?phone number|number to call|contact number",
    "date": r"\bdated?\b|^when\b|what day",
    "price": r"\bprice|\bcost|how much (?:is|are|does)",
    "title": (
        r"\btitle|\bheadline|\bcalled\b|\bname\b|\bbrand\b|\bflavou?r|\b(?:what"
        r"|which) (?:store|shop|book)"
    ),
    "text": (
        r"\b(?:says?|read|reads|written|write|wrote|print\w*|text|words?|letters?|number"
        r"|serial|code"
        r"|address|ingredients?|instructions?|directions|author|balance|calories|temperature|score"
        r"|message|error|model|sender|password|sign\w*ry)\b|what time|the time|^who\b"
    ),
}
# Not things, or things that any picture has.
_NO_PREMISE = word_set("""
    picture image photo scene view colour color kind type sort size shape weather light left right
    top bottom middle centre center front back side background foreground room place thing object
    setting season day same main
""")
_NOT_NOUNS = word_set("""
    do does did doing made look looks like there here it now on off open closed next have has can
    could visible shown present you i we please any many located parked used for up out or
    red green blue black white yellow brown empty full big small wet dry clean dirty asleep
""")
_IRREGULAR_PLURALS = word_set("people children men women sheep")


@dataclass(frozen=True)
class Question:
    text: str  # fit to give to the model
    kind: Kind
    detail: str = ""  # why it is refused, or which print it asks for
    premises: tuple[str, ...] = ()  # such as "a dog", or "any cats"
    asks_if_present: bool = False


def understood(typed: str) -> Question:
    # Every control token of the model is in angle brackets, and a turn starts on a new line.
    text = printable(re.sub(r"<[^<>]*>|[<>|:]", " ", typed)).replace("\u2019", "'")
    if len(typed) > MAX_CHARACTERS:
        raise QuestionError(f"That question is over {MAX_CHARACTERS} characters. Make it shorter.")
    if not re.search(r"[A-Za-z]{2}", text):
        raise QuestionError("Ask a question, in English words.")
    core = re.sub(r"(?i)^.*?\b(?:tell me|do you know|please),? (?=\w+ \w)", "", text)
    for refusal, pattern in _REFUSALS.items():
        if re.search(pattern, core, re.IGNORECASE):
            return Question(text, "refuse", refusal)
    for topic, pattern in TOPICS.items():
        if re.search(pattern, core, re.IGNORECASE):
            return Question(text, "print", topic)
    bare = " ".join(re.findall(r"[a-z']+", core.lower())).removesuffix(" please")
    this = r"(?:this|that|it|these|here|in front of me|in (?:this|the) (?:picture|photo|image))"
    if re.fullmatch(
        rf"what(?:'s| is| are) {this}|what {this} (?:is|are)|what (?:do|can) you see|describe.*",
        bare,
    ):
        return Question(text, "describe")
    if re.fullmatch(rf"what colou?rs? (?:is|are) {this}", bare):
        return Question(text, "colour")
    is_there = re.match(r"(?:is|are) there |(?:do|can) you see ", bare)
    premises = _premises(bare, r"an?|any|some|the|my" if is_there else "")
    is_simple = bool(is_there and len(premises) == 1 and len(bare.split()) <= 5)
    return Question(text, "look", premises=premises, asks_if_present=is_simple)


def things_named(sentence: str) -> tuple[str, ...]:
    return _premises(sentence.lower(), "an?|some|two|three|several")


def _premises(question: str, more_markers: str) -> tuple[str, ...]:
    markers = "|".join(
        filter(None, ("the|this|that|these|those|my|his|her|their|many", more_markers))
    )
    found = []
    for match in re.finditer(rf"\b(?:{markers}) (?=((?:[a-z']+ ?){{1,3}}))", question):
        phrase: list[str] = []
        for word in match[1].split():
            is_verb = word.endswith(("ing", "ed")) and len(word) > 5
            if not is_content(word) or (phrase and (is_verb or word in _NOT_NOUNS)):
                break
            phrase.append(word.removesuffix("'s"))
            if word.endswith("'s"):
                break
        if phrase and phrase[-1] not in _NO_PREMISE | _NOT_NOUNS:
            found.append(_with_article(" ".join(phrase)))
    return tuple(dict.fromkeys(found))[:3]


def _with_article(phrase: str) -> str:
    if re.search(r"[^su]s$", phrase) or phrase.split()[-1] in _IRREGULAR_PLURALS:
        return f"any {phrase}"
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"
