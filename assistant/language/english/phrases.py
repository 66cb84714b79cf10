"""Shorten a caption so that what remains is still a whole phrase. Rules of thumb, not a parser."""

from assistant.language.english.vocabulary import word_set

DETERMINERS = word_set(
    "a an the some several many various its his her their each another this these those other "
    "one two three four five six"
)
JOINERS = word_set("""
    , about above across against along among and are around as at atop be behind being below beneath
    beside between but by called containing down for from has have in including inside into is
    near of off on onto or over that through to toward towards under underneath was were where
    which while who with within
""")
# Complete only with the "of" or "to" that follows them.
LEANING_WORDS = word_set("appears close full made next out seems up")
LEANING_NOUNS = word_set("""
    array assortment bunch closeup close-up collection couple front group image kind lot lots middle
    number pair photo picture piece pieces pile row set side slice slices sort stack top type up
    variety view
""")


def is_content(word: str) -> bool:
    return word not in DETERMINERS and word not in JOINERS


def _looks_like_verb(words: list[str], index: int) -> bool:
    after_determiner = index == 0 or words[index - 1] in DETERMINERS
    return not after_determiner and words[index].endswith(("ing", "s"))


def modifies_next(words: list[str], index: int) -> bool:
    """Is words[index] followed by the noun that it describes, as in "a Dell laptop"?"""
    following = words[index + 1 : index + 3]
    if not following or not is_content(following[0]):
        return False
    ends_phrase = len(following) == 1 or not is_content(following[1])
    maybe_verb = following[0].endswith(("ing", "ed")) or (
        following[0].endswith("s") and words[index - 1] in ("a", "an", "the")
    )
    return following[0] != "next" and not (maybe_verb and ends_phrase)


def without_last_phrase(words: list[str]) -> list[str]:
    """Drop the noun phrase that has been broken off at the end, and whatever led into it."""
    end = len(words)
    while end and is_content(words[end - 1]):
        end -= 1
        if _looks_like_verb(words, end):
            break
    return without_loose_end(words[:end])


def without_loose_end(words: list[str]) -> list[str]:
    """Trim "a man standing next to a" to "a man standing", which can end a sentence."""
    words = list(words)
    while words and not is_content(words[-1]):
        dropped = words.pop()
        if not words or not is_content(words[-1]):
            continue
        last = words[-1]
        if dropped == "of" and last in LEANING_NOUNS:
            return without_last_phrase(words[:-1])
        is_participle = len(last) > 4 and last.endswith("ed") and dropped not in (",", "and")
        lost_its_object = dropped in DETERMINERS
        if dropped in ("of", "to") and last in LEANING_WORDS:
            words[-1] = "to"  # it goes next, and takes its own verb with it
        elif is_participle or lost_its_object:
            words.pop()
    return words
