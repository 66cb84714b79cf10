"""Which words a caption may use. Any word that is not everyday English could be a name."""

import re

from assistant.lexicon import listed


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ACRONYMS = word_set("tv tvs cd cds dvd dvds usb lcd")
# The word list has these for their other, rarer meaning.
_BRANDS = word_set(
    "amazon canon coke dell ford google john kindle mac sprite trump xerox yahoo japan jack bob"
)
_MEDICINES = word_set("""
    acetaminophen amphetamine analgesic antacid antibiotic antidepressant antihistamine aspirin
    barbiturate cocaine codeine contraceptive cortisone decongestant digitalis estrogen heroin
    ibuprofen insulin laxative lithium methadone morphine narcotic nitroglycerin opiate opium
    painkiller paracetamol penicillin quinine sedative steroid tranquilizer vaccine vitamin
""")
_NEVER = _BRANDS | _MEDICINES


def plain_form(word: str) -> str | None:
    """The word as a caption may say it, or None for a name, a number, a medicine or a diet."""
    lower = word.lower()
    stem = lower.removesuffix("'s")
    if stem in ACRONYMS:
        return re.sub("S$", "s", word.upper())
    if {stem, stem.removesuffix("s")} & listed("everyday"):
        return lower
    if word != lower:
        return None
    parts = stem.split("-")
    if parts[-1] == "free" or any({part, part.removesuffix("s")} & _NEVER for part in parts):
        return None
    return (
        word
        if all(part in listed("common") or part in listed("everyday") for part in parts)
        else None
    )
