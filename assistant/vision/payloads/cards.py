"""Contact cards and calendar events: vCard 2.1 to 4, MECARD and iCalendar."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from assistant.vision.payloads.addresses import phone
from assistant.vision.payloads.fields import fields_of, first, unescaped
from assistant.vision.payloads.kinds import Contact, Event, Moment, Text
from assistant.vision.payloads.text import free_text

_WHEN = re.compile(r"(\d{4}-?\d\d-?\d\d)(T\d\d:?\d\d(?::?\d\d)?)?(Z|[-+]\d\d:?\d\d)?", re.ASCII)


@dataclass(frozen=True)
class _Property:
    value: str = ""  # still escaped
    parameters: dict[str, list[str]] = field(default_factory=dict)

    def text(self) -> Text:
        return free_text(_unescaped(self.value))

    def parts(self) -> list[str]:
        return [_unescaped(part) for part in re.split(r"(?<!\\);", self.value)]


_ABSENT = _Property()


def vcard(value: str) -> Contact | None:
    if not re.match(r"(?i)BEGIN:VCARD *[\r\n]", value):
        return None
    card = _properties(value, "VCARD")
    family, given, middle, title, suffix, *_ = card.get("N", _ABSENT).parts() + [""] * 4
    in_order = " ".join(filter(None, (title, given, middle, family, suffix)))
    return Contact(
        card.get("FN", _ABSENT).text() or free_text(in_order),
        free_text(card.get("ORG", _ABSENT).parts()[0]),
        phone(card.get("TEL", _ABSENT).value.removeprefix("tel:")),
    )


def mecard(value: str) -> Contact | None:
    scheme, _, rest = value.partition(":")
    if scheme.upper() != "MECARD" or not (fields := fields_of(rest)):
        return None
    family_first = re.split(r"(?<!\\),", dict(reversed(fields)).get("N", ""), maxsplit=1)
    name = free_text(" ".join(map(unescaped, reversed(family_first))))
    if (as_written := free_text(first(fields, "N"))).withheld:  # turning it would move the secret
        name = as_written
    return Contact(name, free_text(first(fields, "ORG")), phone(first(fields, "TEL")))


def event(value: str) -> Event | None:
    count = len(re.findall(r"(?im)^BEGIN:VEVENT\b", value))
    if not (count and re.match(r"(?i)BEGIN:V(?:EVENT|CALENDAR) *[\r\n]", value)):
        return None
    found = _properties(value, "VEVENT")
    start, end = (_moment(found.get(name, _ABSENT)) for name in ("DTSTART", "DTEND"))
    if not (start and end) or bool(start.clock) != bool(end.clock) or end.day < start.day:
        end = None
    elif not end.clock:  # an all-day event names the day after its last
        end = replace(end, day=end.day - timedelta(1)) if end.day > start.day else None
    return Event(
        title=found.get("SUMMARY", _ABSENT).text(),
        place=found.get("LOCATION", _ABSENT).text(),
        start=start,
        end=None if end == start else end,
        repeats="RRULE" in found or "RDATE" in found,
        is_cancelled=found.get("STATUS", _ABSENT).value.upper() == "CANCELLED"
        or bool(re.search(r"(?im)^METHOD:CANCEL\b", value)),
        has_others=count > 1,
    )


def _properties(value: str, component: str) -> dict[str, _Property]:
    """The first of each name, in the first such component, and not in an alarm within it.

    Line by line, since vobject refuses a whole card for one bad line or a missing END.
    """
    from vobject import base  # slow to import, and seldom needed

    found: dict[str, _Property] = {}
    within: list[str] = []
    value = re.sub("(?i)(?<=[;=])quoted-printable", "QUOTED-PRINTABLE", value)
    for text, _ in base.getLogicalLines(io.StringIO(value, newline=None), allowQP=True):
        with suppress(base.ParseError, ValueError, LookupError, TypeError):
            line = base.textLineToContentLine(text)
            if line.name == "BEGIN":
                within.append(line.value.strip().upper())
            elif line.name == "END" and within.pop() == component:
                break
            elif within[-1] == component:
                found.setdefault(line.name, _Property(line.value.strip(), line.params))
    return found


def _moment(when: _Property) -> Moment | None:
    """In the zone that it names: this device's own clock may be set to any."""
    if not (found := _WHEN.fullmatch(when.value.upper())):
        return None
    try:
        moment = datetime.fromisoformat(found[0] if found[2] else found[1])
    except ValueError:
        return None
    if not found[2]:
        return Moment(moment.date())
    zone = moment.tzname() or "".join(when.parameters.get("TZID", [])[:1])
    return Moment(moment.date(), moment.time(), free_text(zone.rpartition("/")[2]).words)


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] in "nN" else found[1], value).strip()
