"""Product numbers, and GS1's element strings in any carrier. biip is slow to import."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.findings import Code
from assistant.vision.payloads.kinds import DateKind, Product
from assistant.vision.payloads.links import link

if TYPE_CHECKING:
    from biip.gs1_element_strings import GS1ElementString

_SEPARATOR = "\x1d"
_DATES: dict[str, DateKind] = {
    "17": "expiry",
    "7003": "expiry",
    "15": "best before",
    "16": "sell by",
    "11": "made",
    "13": "packed",
}


def product(code: Code) -> Product | None:
    if re.match("EAN|UPC|ISBN", code.format):
        return Product(code.printed or code.value)
    if code.is_gs1:
        return _from_message(code.value)
    # Without the carrier's mark, only brackets or separators tell GS1 from any other long number.
    if re.match(r"\(01\)\d{14}", code.value):
        found = _from_message(re.sub(r"\s*\((\d{2,4})\)\s*", _SEPARATOR + r"\1", code.value))
    elif _SEPARATOR in code.value and re.match(rf"{_SEPARATOR}?01\d{{14}}", code.value):
        found = _from_message(code.value)
    else:
        return None
    return found if found and not found.is_faulty else None


def digital_link(value: str) -> Product | None:
    if not (re.search(r"/01/\d{8}", value) and (address := link(value)) and address.site):
        return None
    from biip import ParseError
    from biip.gs1_digital_link_uris import GS1DigitalLinkURI

    with suppress(ParseError, ValueError):
        uri = GS1DigitalLinkURI.parse(re.sub(r"/(?=\?|$)", "", value, count=1))
        found = _from_elements(uri.element_strings, is_faulty=False)
        return replace(found, site=address.site) if found and found.number else None
    return None


def _from_message(value: str) -> Product | None:
    """Element by element, so that a fault in one does not lose the expiry date in another."""
    from biip import ParseError
    from biip.gs1_element_strings import GS1ElementString

    elements, is_faulty = [], False
    for rest in value.split(_SEPARATOR):
        try:
            while rest:
                elements.append(GS1ElementString.extract(rest))
                rest = rest[len(elements[-1]) :]
                # Only fixed lengths may run on. After any other, what follows is its overflow.
                if rest and elements[-1].ai.separator_required and elements[-1].date is None:
                    elements.pop()
                    is_faulty = True
                    break
        except ParseError:
            is_faulty = True
    return _from_elements(elements, is_faulty)


def _from_elements(elements: list[GS1ElementString], is_faulty: bool) -> Product | None:
    by_identifier = {element.ai.ai: element for element in elements}
    item = by_identifier.get("01") or by_identifier.get("02")
    batch = by_identifier.get("10")
    dates = tuple(
        (kind, day)
        for identifier, kind in _DATES.items()
        if identifier in by_identifier and (day := by_identifier[identifier].date)
    )
    if not (item or dates or batch):
        return None
    return Product(
        number=item.value if item and item.gtin else None,
        dates=dates,
        batch=batch.value if batch else None,
        net_kg=next((each.decimal for each in elements if each.ai.ai.startswith("310")), None),
        is_faulty=is_faulty or bool(item and item.gtin_error),
    )
