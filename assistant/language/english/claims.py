"""Take out of a caption whatever the caption model cannot know from looks.

Every rule deletes, or swaps a word for a more general one. A deletion can still make a new claim,
as when a toy's brand goes from before "gun", so a name goes alone only where it cannot matter.
"""

import re
from itertools import dropwhile, takewhile

from assistant.findings import UNSAYABLE
from assistant.language.english.phrases import (
    DETERMINERS,
    JOINERS,
    is_content,
    modifies_next,
    without_last_phrase,
    without_loose_end,
)
from assistant.language.english.vocabulary import plain_form, word_set

_NEVER_LAST = word_set(", a an and are at for in is of or that the to with")
_COLOUR = r"(?:red|green|yellow|amber|orange|white)"
_SIGNAL = r"(?:(?:traffic|stop|street|crossing|crosswalk|pedestrian) lights?|stoplights?|signals?)"
_WAY = (
    r"(?:road(?:way)?|street|highway|lane|crosswalk|crossing|intersection|junction|path(?:way)?|way"
    r"|sidewalk|pavement|walkway|hall(?:way)?|corridor|stair(?:s|way|case)|tracks?|platform)s?"
)
_NUMBER = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|\S*\d\S*)"
)
_PERSON = r"(?:(?:wo)?m[ae]n|person|people|boys?|girls?|child(?:ren)?|lady|guy)"
_MONEY = r"(?:dollar|euro|pound|cent|rupee|peso|yen|yuan|franc)s?"
_PHRASE_END = rf"$|,| (?:{'|'.join(sorted(JOINERS - {','}))}|next|\w+ing)\b"
_THAT = r"(?:(?:that|which) )?(?:(?:is|are) )?"


def _compiled(*rules: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), to) for pattern, to in rules]


_REWRITES = _compiled(
    # Preambles.
    (r"^(?:in|on) (?:this|the) (?:\w+ of (?:this|the) )?(?:image|picture|photo\w*),? ", ""),
    (r"^(?:this|the) (?:image|picture|photo\w*) (?:shows|depicts|features|contains|is of) ", ""),
    (r"^(?:(?:we|i|you) (?:can )?see|there (?:is|are)|(?:this|it|here) is) ", ""),
    (r"^an? (?:image|picture|photo|photograph) of ", ""),
    (r"\b(an? (?:[\w-]+ )?[\w-]+)(?: (?:of|on|in) \1\b)+", r"\1"),  # a loop
    (r"^an? (?:close[ -]?up|picture|image|photo|view)$", ""),
    # Quotations and the value of money.
    (r"""["“”][^"“”]*(?:["“”]|$)|(?<!\w)['‘].*?(?:['’](?!\w)|$)""", UNSAYABLE),  # noqa: RUF001
    (rf"(?<!\S)(?:{_NUMBER}[ -])*(?:{_MONEY}|[$£€]\S+) (?:bill|note|banknote)", "banknote"),
    (rf"(?<!\S)(?:{_NUMBER}[ -])+(?:{_MONEY}|o'clock|milli\w+|mg|percent|degrees)\b", UNSAYABLE),
    (rf"\b(?:penny|dime|nickel|quarter(?! of| past| to))(?: coin\b|(?={_PHRASE_END}))", "coin"),
    # Names that are made of everyday words, and what a medicine is for.
    (r"\b\w+ free\b|\bcough syrup\b", UNSAYABLE),
    (r"\b(?:apple|windows) (?=laptop|computer|desktop|keyboard|mouse|phone|logo|screen)", ""),
    (
        r"\b(?:cough|cold|flu|allergy|sleep\w*|pain(?: relie\w+)?|headache|heart|blood pressure"
        r"|birth control|diet) (?=medic|pill|tablet|capsule|drops)",
        "",
    ),
    # The colour of someone's skin.
    (rf"(?<!and )\b(?:black|white|brown|\w+[ -]skinned) (?={_PERSON}\b(?!'))", ""),
    # A signal's state, and a clear way.
    (rf"\b(?:{_COLOUR},? (?:and )?)+(?=(?:\w+ )?{_SIGNAL}|lights?\b|arrow|hand\b|walk)", ""),
    (r"\b(?:(?:don't|do not) )?(?:walk|walking|go|stop|wait) (?=signal|light)", "traffic "),
    (rf"\b(?:(?:empty|clear|deserted|quiet|safe|open|vacant),? )+(?=(?:\w+ ){{0,2}}{_WAY}\b)", ""),
)

# From here on the sentence makes a claim that it may not. A first group, if any, is kept.
_CUTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"()(?<!\ba)(?<!\ban)(?<!\bthe) {_THAT}"
        r"(?:says?|saying|said|stat(?:es|ing)|spell(?:s|ing)|label+ed|(?:en)?titled"
        r"|named|called|marked|numbered|branded|advertis(?:es|ing)|indicat(?:es|ing)"
        r"|announc(?:es|ing)|mention(?:s|ing)|promot(?:es|ing))\b",
        r"()\b(?:that|which) reads?\b",
        r"()\b(?:read(?:s|ing)) (?!an? |the |his |her |their |books|glasses|lamp|on |in |at |to )",
        r"()\b(?:the|a) (?:words?|names?|letters|numbers|title|phrase|slogan|brand)\b",
        rf"()\b(?:the |a )?(?:number {_NUMBER}|letter [a-z]\b(?! \w))",
        r"\b(signs?|labels?|posters?|banners?|billboards?|notices?|ads?|advertisements?|logos?"
        r"|messages?|books?|menus?|receipts?|tickets?|text|writing) "
        rf"{_THAT}(?:for|about|read\w*|warn\w*|tell\w*|direct\w*|ask\w*|show\w*|point\w* to)\b",
        rf"\b(clocks?|watch|timer|thermometer|scale|meter|{_SIGNAL}) "
        rf"{_THAT}(?:show|display|tell|read|strik|set\b|turn|lit\b|glow|flash|chang)",
        rf"\b({_SIGNAL}.*?) (?:(?:is|are|on|at|with|showing) )?(?:an? )?(?:{_COLOUR}|go|walk|stop)"
        r"(?= (?:man|person|figure|and|on|at|in|for)\b|,|$)",
        r"()\b(?:with no|without(?: any)?|(?:free|clear|empty|devoid) of|and no|no one|nobody)\b",
        rf"\b({_WAY}\b.*?) (?:is|are|looks?|seems?|appears?)(?: \w+){{0,2}} "
        r"(?:clear|empty|free|open|quiet|deserted)\b",
        r"()\b(?:(?:is|are|looks?) )?safe(?:ly| to| for)\b",
    )
]

# Any other word before "sign" is what the sign says: "a no parking sign".
_SIGN_LOOKS = word_set("""
    and big black blue brown green gray grey large metal neon old orange paper pink purple red road
    round small square stop street tall traffic white wooden yellow
""")
# A name before one of these says who made it or what is in it, and never that it is a toy.
_SAME_UNBRANDED = word_set("""
    advertisement airliner bag banner book bottle box cable camera can card carton case cellphone
    charger computer console container controller cup desktop flag game hat jar jersey keyboard
    label laptop logo magazine meter microwave monitor mug package packet poster printer receipt
    remote restaurant router screen shirt shoe shop sign smartphone sticker store t-shirt television
    toy tube wrapper
""")
_BEFORE_SIGN = re.compile(
    r"\b(an?|the|with|of) ((?:(?!(?:an?|the|with|of) )[\w'-]+ ){1,5})(?=sign\b)", re.IGNORECASE
)


def vetted(sentence: str, *, finished: bool = True) -> str | None:
    """One whole sentence that claims only what looks can show, or None if none is left."""
    once = _vetted_once(sentence, finished)
    # A deletion can bring two words together that make a new claim.
    return once and (once if once == sentence else vetted(once))


def without_stop_sign(sentence: str) -> str:
    """For a picture in which no STOP was read. The model calls many a red sign one."""
    return re.sub(r"\b([Ss])top (?=signs?\b)s", r"\1", sentence)


def _vetted_once(sentence: str, finished: bool) -> str | None:
    text = re.split(r"[.!?;:](?:\s|$)", " ".join(sentence.split()))[0]
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _BEFORE_SIGN.sub(_only_looks, text)
    was_cut = False
    for pattern in _CUTS:
        if found := pattern.search(text):
            text, was_cut = text[: found.end(1)], True
    words = re.findall(r"[^\s,]+|,", text)
    if not finished and not was_cut:
        words = without_last_phrase(words)
    if words and not (len(words) > 1 and words[1].istitle() and is_content(words[0].lower())):
        words[0] = words[0][0].lower() + words[0][1:]  # a capital here does not mark a name
    words = _without_loops(_without_names(words))
    if was_cut or (words and words[-1] in _NEVER_LAST):
        words = without_loose_end(words)
    if not words:
        return None
    text = " ".join(_with_right_articles(words)).replace(" ,", ",")
    return f"{text[0].upper()}{text[1:]}."


def _only_looks(found: re.Match[str]) -> str:
    kept = " ".join(word for word in found[2].split() if word in _SIGN_LOOKS)
    return f"{found[1]} {re.sub(r'^and |(?:^| )and$', '', kept)} "


def _without_names(words: list[str]) -> list[str]:
    forms = [word if word == "," else plain_form(word) for word in words]
    plain = [form or UNSAYABLE for form in forms]
    kept: list[str] = []
    for index, form in enumerate(forms):
        if form:
            kept.append(form)
        elif not modifies_next(plain, index):
            return without_last_phrase(kept)
        elif not _may_go_alone(words[index], list(takewhile(is_content, plain[index:]))):
            return _as_an_object(kept)
    return kept


def _may_go_alone(word: str, phrase: list[str]) -> bool:
    """A gluten-free cake is a cake, and a Dell laptop a laptop, but a Lego car is no car."""
    is_recipe = word.endswith("-free") or word.isdecimal()
    return is_recipe or any(each.removesuffix("s") in _SAME_UNBRANDED for each in phrase)


def _as_an_object(before: list[str]) -> list[str]:
    """Where the thing's kind cannot be said. What follows it may not suit a mere object."""
    lead = list(dropwhile(is_content, reversed(before)))[::-1]
    if len(lead) > 1 and lead[-1] in ("a", "an"):
        return [*lead, "object"]
    return without_last_phrase(before)


def _without_loops(words: list[str]) -> list[str]:
    """Cut where a list names a thing again: "a knife, a cup, a knife"."""
    named: set[str] = set()
    for index, word in enumerate(words):
        if not is_content(word) or modifies_next(words, index):
            continue
        start = index
        while start and is_content(words[start - 1]):
            start -= 1
        phrase = " ".join(words[start : index + 1])
        lead = [word for word in words[:start] if word not in ("a", "an")][-1:]
        if phrase in named and lead[0] in (",", "and", "with") and "of" not in words[index:][:2]:
            return without_loose_end(words[:start])
        named.add(phrase)
    return words


def _with_right_articles(words: list[str]) -> list[str]:
    """A deletion can leave "an laptop", or two determiners in a row."""
    mended = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in ("a", "an"):
            if following in DETERMINERS - {"one", "two", "three", "four", "five", "six"}:
                continue
            vowel = re.match(r"(?!uni|us[eb]|ut|eu|one|ur[ai])[aeiou]|hour|lcd", following.lower())
            word = "an" if vowel else "a"
        mended.append(word)
    return mended
