"""How this machine is known on its network: its addresses, and its certificate."""

import datetime
import ipaddress
import socket
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from assistant.errors import AssistantError
from assistant.store.files import locked, state_file, write_whole

LIFE_DAYS = 820  # Apple refuses more than 825
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox")


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def addresses() -> list[str]:
    """From the interfaces themselves. Nothing is sent to find them."""
    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for each in adapter.ips
        if each.is_IPv4
    ]
    return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]


def certificate_file() -> Path:
    """The key and the certificate, in one file. Made once: a new one means new phone warnings."""
    file = state_file("server.pem")
    if not _is_current(file):  # asked first, since the folder may be read-only
        with locked(file):
            if not _is_current(file):
                write_whole(file, _new_certificate())
    return file


def fingerprint() -> str:
    return _loaded(certificate_file()).fingerprint(hashes.SHA256()).hex()


def _is_current(file: Path) -> bool:
    return file.exists() and _loaded(file).not_valid_after_utc > datetime.datetime.now(datetime.UTC)


def _loaded(file: Path) -> x509.Certificate:
    try:
        return x509.load_pem_x509_certificate(file.read_bytes())
    except (OSError, ValueError) as error:
        raise AssistantError(f"{file} is damaged. Delete it, and pair again.") from error


def _new_certificate() -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "assistant")])
    names: list[x509.GeneralName] = [
        x509.DNSName(host) for host in ("localhost", local_name()) if host.isascii()
    ]
    names += [x509.IPAddress(ipaddress.ip_address(ip)) for ip in ("127.0.0.1", *addresses())]
    start = datetime.datetime.now(datetime.UTC) - datetime.timedelta(days=1)
    end = start + datetime.timedelta(days=LIFE_DAYS)
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), start, end
        )
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(
            x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.SERVER_AUTH]), critical=False
        )
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return key.private_bytes(pem, *plain) + certificate.public_bytes(pem)
