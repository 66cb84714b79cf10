"""Print a word at a time, and a letter at a time."""

import re
import unicodedata

from assistant.findings import UNCLEAR, Audible, CodeRead, Quotation, Remark
from assistant.language.english.drawn import is_plain
from assistant.language.english.quotations import as_sentence
from assistant.language.english.sentences import bare
from assistant.marks import STRUCK
from assistant.vision.payloads import holds_secret, kinds, payload_of

_WORD = re.compile(rf"{STRUCK}.+?{STRUCK}\S*|\S+")
_MARKS = {
    ".": "dot", ",": "comma", "-": "dash", "/": "slash", "@": "at", "'": "apostrophe",
    "_": "underscore", "#": "hash", "\\": "backslash", "\u2019": "apostrophe",
}  # fmt: skip


def words_of(sentence: Audible) -> list[str]:
    """As printed. Of a code, its whole value, unless a secret may be in it."""
    text = bare(sentence)
    if isinstance(sentence, CodeRead) and is_spellable(sentence):
        text = sentence.code.printed or sentence.code.value
    elif not isinstance(sentence, Quotation):
        text = text.removesuffix(".")
    return _WORD.findall(text) or [UNCLEAR]


def is_spellable(read: CodeRead) -> bool:
    return not holds_secret(payload := payload_of(read.code)) and payload != kinds.Data()


def word_alone(word: str, sentence: Audible) -> Audible:
    """A mark by itself would be silent."""
    if is_plain(word) and not any(map(str.isalnum, word)):
        return Remark(spelled(word))
    language = sentence.language if isinstance(sentence, Quotation) else None
    return Quotation(word, "passage", language=language)


def spelled(word: str) -> str:
    if STRUCK in word and word.strip(STRUCK):
        return f"Crossed out: {spelled(word.replace(STRUCK, ''))}"
    if not is_plain(word) and not any(map(str.isalnum, word)):
        return as_sentence(word)
    is_capitals = word.isupper() and sum(map(str.isalpha, word)) > 1
    parts = [
        ", ".join(_name(character, says_case=not is_capitals) for character in part)
        for part in word.split(UNCLEAR)
    ]
    said = ", unclear, ".join(parts).strip(", ") if any(parts) else "unclear"
    return f"{'Capitals: ' * is_capitals}{said}."


def _name(character: str, *, says_case: bool) -> str:
    if not (character.isalpha() or character.isdecimal()):
        return _MARKS.get(character) or unicodedata.name(character, "mark").lower()
    # A lone A would be said as the article, so it gets a hyphen.
    letter = "A-" if character in "aA" else character.upper() if character.isascii() else character
    return f"capital {letter}" if says_case and character.isupper() else letter
