"""Links. Only the site is kept, since any other part may be a secret."""

import re
from urllib.parse import urlsplit

from assistant.vision.payloads.kinds import Link

_LINK = re.compile(r"(?<![\w+.-])(?:[a-z][\w+.-]*://|https?:(?=\S)|www\.)\S*", re.IGNORECASE)
_BOOKMARK = re.compile(r"MEBKM:(?:.*;)?URL:([^;]+);.*", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.?|[\da-f:]+")


def link(value: str) -> Link | None:
    if bookmark := _BOOKMARK.fullmatch(value):
        value = bookmark[1].replace("\\:", ":")
    address = re.sub(r"(?i)^url:\s*", "", value)
    return _parsed(address) if _LINK.fullmatch(address) else None


def with_sites_for_links(words: str) -> str:
    def site(found: re.Match[str]) -> str:
        address = found[0].rstrip(".,;!?)")
        return (_parsed(address).site or "link") + found[0][len(address) :]

    return _LINK.sub(site, words)


def _parsed(address: str) -> Link:
    """With the host that a browser would go to, whatever is before an @ or after a backslash."""
    if address.lower().startswith("www."):
        address = f"http://{address}"
    address = re.sub(r"(?i)^(https?):/*", r"\1://", address.replace("\\", "/"))
    try:
        parts = urlsplit(address)
        # As ASCII, since a look-alike letter would sound like the real site's.
        host, _ = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return Link(None)
    has_password = bool(parts.password or re.search(r"(?i)[?&#](?:pass\w*|pwd?)=", address))
    if parts.scheme not in ("http", "https") and "." not in host:  # this "host" may be a key
        return Link(None, parts.scheme, has_password)
    # An unescaped password can pass for the host.
    is_doubtful = parts.password and address.count("@") > parts.netloc.count("@")
    if is_doubtful or not _HOST.fullmatch(host):
        return Link(None, has_password=has_password)
    return Link(host.removeprefix("www.").removesuffix("."), has_password=has_password)
