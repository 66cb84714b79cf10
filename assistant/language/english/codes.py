"""Say what a barcode or QR code holds. Nothing here opens it, and no secret reaches here."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import assert_never

from assistant.findings import Code
from assistant.language.english import code_values as say
from assistant.language.english.pronounce import digit_by_digit
from assistant.vision.payloads import kinds, payload_of

NO_CODE = "No code found."
CODE_ADVICE = "Hold it about a hand's length away, and turn it slowly."
_HAS_PASSWORD = "It holds a password, which I won't say"
_ONLY_A_SECRET: dict[kinds.SecretKind, str] = {
    "password": "that may hold a password, so I won't read it out",
    "key": "that may hold a secret key, so I won't read it out",
    "sign-in": "that holds a secret for signing in",
}
_DATES: dict[kinds.DateKind, str] = {
    "expiry": "Expires",
    "best before": "Best before",
    "sell by": "Sell by",
    "made": "Made",
    "packed": "Packed",
}


def code_sentence(code: Code) -> str:
    contents, *more = _contents(payload_of(code))
    sentences = filter(None, (f"A {_name(code)} {contents}", *more))
    return " ".join(each if re.search(r"[.!?]\W*$", each) else f"{each}." for each in sentences)


def codes_in_view(codes: Sequence[Code]) -> str:
    if len(codes) > 1:
        return f"There are {len(codes)} codes to scan."
    return f"There is a {_name(codes[0])} to scan."


def _name(code: Code) -> str:
    return "QR code" if "QR" in code.format else "barcode"


def _contents(payload: kinds.Payload) -> Iterable[str]:
    """The end of a sentence that starts "A barcode", then further sentences, some of them empty."""
    match payload:
        case kinds.Text(words="", withheld=secret) if secret:
            return [_ONLY_A_SECRET[secret]]
        case kinds.Text():
            said = say.passage(payload)
            return [f"that says: {said[:1].upper()}{said[1:]}"]
        case kinds.Data():
            return ["that holds data, not words"]
        case kinds.Number(digits) if len(digits) > say.MAX_DIGITS:
            return [f"with a number of {len(digits)} digits, too long to say"]
        case kinds.Number(digits):
            return [f"with the number {digit_by_digit(digits)}"]
        case kinds.Link(site, app, has_password):
            target = f"for the app {say.verbatim(app)}" if app else f"to {say.site(site)}"
            return [f"with a link {target}", _HAS_PASSWORD * has_password]
        case kinds.Network(name, has_password):
            name = say.verbatim(name)
            network = f"the Wi-Fi network {name}" if name else "a Wi-Fi network"
            return [f"for {network}", _HAS_PASSWORD * has_password]
        case kinds.Phone():
            return [f"to call {say.phone(payload)}"]
        case kinds.Sms(phones, message):
            to = say.few([say.phone(phone) for phone in phones])
            return [f"to text {to}", _after("The message is: ", say.passage(message))]
        case kinds.Email(mailboxes, subject):
            to = say.few([say.mailbox(mailbox) for mailbox in mailboxes])
            return [f"to email {to}", _after("The subject is: ", say.phrase(subject))]
        case kinds.Contact(person, organisation, phone):
            who = ", ".join(dict.fromkeys(map(say.phrase, filter(None, (person, organisation)))))
            number = say.phone(phone) if phone else ""
            return [f"with a contact card{_after(' for ', who)}", _after("Phone ", number)]
        case kinds.Event():
            return _event(payload)
        case kinds.BoardingPass(flights):
            first, *later = map(_flight, flights)
            return [f"for a boarding pass: {first}", *(f"Then {flight}" for flight in later)]
        case kinds.Product():
            return _product(payload)
        case kinds.Place(label, degrees):
            where = filter(None, (say.phrase(label), degrees and say.position(*degrees)))
            return [f"for a place on a map: {', '.join(where)}"]
        case kinds.Payment(payee, amount, currency):
            # Anyone can put any name in a code, so it is not said as a fact.
            named = _after("It names the payee as ", say.phrase(payee))
            return [f"to pay {say.money(amount, currency)}" if amount else "for a payment", named]
    assert_never(payload)


def _event(event: kinds.Event) -> Iterable[str]:
    when = say.period(event.start, event.end) if event.start else ""
    about = ", ".join(filter(None, (say.phrase(event.title), when)))
    yield f"for {'a cancelled' if event.is_cancelled else 'an'} event{_after(': ', about)}"
    yield "I can't read its date" * (not event.start)
    yield "It repeats" * event.repeats
    yield _after("The place is ", say.phrase(event.place))
    yield "The code holds other events too" * event.has_others


def _flight(flight: kinds.Flight) -> str:
    route = f"{flight.origin} to {flight.destination}, flight {flight.airline} {flight.number}"
    return f"{route}, seat {flight.seat[0]} {flight.seat[1]}" if flight.seat else route.strip()


def _product(product: kinds.Product) -> Iterable[str]:
    number = digit_by_digit(product.number or "")
    yield f"with the product number {number}" if number else "for a product"
    yield from (f"{_DATES[kind]} {say.day(day)}" for kind, day in product.dates)
    if batch := product.batch:
        yield f"Batch {digit_by_digit(batch) if batch.isdecimal() else say.verbatim(batch)}"
    if weight := product.net_kg:
        yield f"Net weight {weight.normalize():f} kilogram{'s' * (weight != Decimal(1))}"
    if product.site:
        yield f"It links to {say.site(product.site)}"
    yield "Part of the code is faulty, and I left that out" * product.is_faulty


def _after(lead: str, value: str) -> str:
    return value and lead + value
