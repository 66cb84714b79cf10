"""Which statements of a label bear on a question about an allergen or a diet."""

import re
from collections.abc import Sequence

from assistant.language.english.statements import Statement
from assistant.language.english.vocabulary import word_set

_MILK = "milk dairy lactose butter buttermilk cream cheese whey casein yoghurt yogurt ghee curd"
_EGG = "egg albumen mayonnaise meringue"
_SEAFOOD = """fish seafood shellfish crustacean mollusc anchovy anchovies cod haddock salmon tuna
    prawn shrimp crab lobster mussel oyster clam squid"""
_MEAT = """meat beef pork bacon ham lard chicken turkey duck lamb veal sausage salami pepperoni
    chorizo gelatin gelatine suet"""
_ALCOHOL = "alcohol wine beer brandy rum sherry whisky liqueur vol"
# To ask about any word of a family is to ask about them all.
_FAMILIES = tuple(
    map(
        word_set,
        (
            _MILK,
            _EGG,
            _SEAFOOD,
            _MEAT,
            _ALCOHOL,
            """nut peanut groundnut almond cashew hazelnut macadamia pecan pistachio walnut praline
            gianduja frangipane nougat pesto marzipan satay arachis""",
            "gluten coeliac celiac wheat barley rye oat spelt malt semolina couscous flour",
            "soy soya soybean tofu edamame",
            "sesame tahini",
            "sulphite sulfite sulphur metabisulphite",
            "caffeine caffeinated decaf decaffeinated",
            "celery celeriac",
            "mustard",
            "lupin",
        ),
    )
)
_DIETS = {
    "vegetarian veggie pescatarian": f"{_MEAT} {_SEAFOOD} rennet vegan",
    "vegan": f"{_MEAT} {_SEAFOOD} {_MILK} {_EGG} honey vegetarian",
    "halal kosher": f"{_MEAT} {_ALCOHOL}",
}
# It heads a list, in English or in a language that is common on packets.
_LIST = re.compile(
    r"(?i)ingr[eé]di|zutaten|allerg|al[eé]rg|\bcontains?\b|\bcontien|enth[aä]lt|\btraces?\b|spuren"
)
_CLAIM = re.compile(r"(?i)\bsuitable for (?!home|freez|micro)|\bfree from\b|\bhandles\b")


def naming(question: str, page: Sequence[Statement]) -> list[int]:
    """Those that name what was asked about, or anything of its kind."""
    asked = _stems(question)
    sought = set[str]().union(*(family for family in _FAMILIES if family & asked))
    for names, avoided in _DIETS.items():
        sought |= word_set(f"{names} {avoided}") if word_set(names) & asked else set()
    return [index for index, each in enumerate(page) if _stems(each.printed) & sought]


def lists(page: Sequence[Statement]) -> list[int]:
    """Each list of ingredients or allergens, up to its full stop, and each claim about them."""
    found: list[int] = []
    for index, statement in enumerate(page):
        before = page[index - 1]
        is_open = found[-1:] == [index - 1] and not before.printed.endswith(".")
        is_near = before.lines[-1].block == statement.lines[0].block or "," in statement.printed
        is_marked = _LIST.search(statement.printed) or _CLAIM.search(statement.printed)
        if is_marked or (
            is_open and (is_near or before.could_head or before.printed.endswith(":"))
        ):
            found.append(index)
    return found


def _stems(text: str) -> set[str]:
    words = re.findall(r"[a-z]+", text.lower())
    return {*words, *(word.removesuffix("s") for word in words)}
