"""What a code can hold. Plain frozen data, none of which holds a secret."""

from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Literal

SecretKind = Literal["password", "key", "sign-in"]
DateKind = Literal["expiry", "best before", "sell by", "made", "packed"]


@dataclass(frozen=True)
class Text:
    """Free words, as far as the first secret in them."""

    words: str = ""
    withheld: SecretKind | None = None

    def __bool__(self) -> bool:
        return bool(self.words or self.withheld)


@dataclass(frozen=True)
class Data:
    """Meant for a machine."""


@dataclass(frozen=True)
class Number:
    digits: str


@dataclass(frozen=True)
class Link:
    site: str | None  # None where the address is not valid, or names an app in place of a site
    app: str | None = None
    has_password: bool = False


@dataclass(frozen=True)
class Network:
    name: str
    has_password: bool


@dataclass(frozen=True)
class Phone:
    keys: str  # digits, letters, stars and hashes, with their separators
    extension: str = ""
    dials_more: bool = False  # after a pause, where a meeting's PIN goes


@dataclass(frozen=True)
class Sms:
    recipients: tuple[Phone, ...]
    message: Text


@dataclass(frozen=True)
class Email:
    recipients: tuple[str, ...]
    subject: Text


@dataclass(frozen=True)
class Contact:
    name: Text
    organisation: Text
    phone: Phone | None


@dataclass(frozen=True)
class Moment:
    day: date
    clock: time | None = None  # None: all day
    zone: str = ""  # as the code names it; empty for the time of wherever you are


@dataclass(frozen=True)
class Event:
    title: Text
    place: Text
    start: Moment | None
    end: Moment | None  # of an all-day event, its last day
    repeats: bool
    is_cancelled: bool
    has_others: bool


@dataclass(frozen=True)
class Flight:
    origin: str
    destination: str
    airline: str
    number: str
    seat: tuple[int, str] | None


@dataclass(frozen=True)
class BoardingPass:
    flights: tuple[Flight, ...]


@dataclass(frozen=True)
class Product:
    number: str | None
    dates: tuple[tuple[DateKind, date], ...] = ()
    batch: str | None = None
    net_kg: Decimal | None = None
    site: str | None = None
    is_faulty: bool = False  # some of it breaks the standard, and was left out


@dataclass(frozen=True)
class Place:
    name: Text
    degrees: tuple[Decimal, Decimal] | None  # north and east


@dataclass(frozen=True)
class Payment:
    payee: Text
    amount: Decimal | None
    currency: str


Payload = (
    Text
    | Data
    | Number
    | Link
    | Network
    | Phone
    | Sms
    | Email
    | Contact
    | Event
    | BoardingPass
    | Product
    | Place
    | Payment
)
