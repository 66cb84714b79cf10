"""Boarding passes, by IATA Resolution 792.

The booking reference is left out, as it serves as a password. So is the date: it is a day's number
in a year that is not given, which makes two dates of it after February.
"""

import re

from assistant.vision.payloads.kinds import BoardingPass, Flight

_HEADER = re.compile(r"M(?P<legs>[1-9]).{20}.")  # then the name, and the kind of ticket
_LEG = re.compile(
    r".{7}(?P<origin>[A-Z]{3})(?P<destination>[A-Z]{3})(?P<airline>[A-Z0-9]{2}[A-Z ])"
    r"(?P<number>[ 0-9]{4}[A-Z ])[ 0-9]{3}[A-Z ](?P<seat>.{4}).{6}(?P<extra>[0-9A-Fa-f ]{2})"
)
_LEG_LENGTH = 37


def boarding_pass(value: str) -> BoardingPass | None:
    if not (header := _HEADER.match(value)):
        return None
    padded, position, flights = value + " " * _LEG_LENGTH, header.end(), []
    for _ in range(int(header["legs"])):
        if not (leg := _LEG.match(padded, position)):
            return None
        seat = re.fullmatch(r"[0 ]*([1-9][0-9]*)([A-Z])", leg["seat"].strip())  # or INF, or GATE
        flights.append(
            Flight(
                leg["origin"],
                leg["destination"],
                leg["airline"].strip(),
                leg["number"].strip().lstrip("0"),
                (int(seat[1]), seat[2]) if seat else None,
            )
        )
        position = leg.end() + int(leg["extra"].strip() or "0", 16)
    return BoardingPass(tuple(flights))
