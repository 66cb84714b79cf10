"""Plurals, lists and names, from the Unicode locale data."""

from babel import Locale
from babel.lists import format_list

LOCALE = Locale("en", "GB")


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if LOCALE.plural_form(count) == 'one' else many}"


def listed(names: list[str]) -> str:
    return format_list(names, locale=LOCALE)
