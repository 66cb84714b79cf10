"""What pairing leaves on a server, and on a small wearable."""

from dataclasses import dataclass

from assistant.store.records import RecordFile

_PAIR_AGAIN = "Delete it, and pair again."


@dataclass
class Secrets:
    secret: str = ""  # what paired devices send
    code: str = ""  # what earns it
    code_made_s: float = 0


@dataclass
class Serving:
    port: int | None = None  # of the last server that was open to the network


@dataclass
class PairedServer:
    token: str = ""
    fingerprint: str = ""


SECRETS = RecordFile("pairing.json", Secrets, _PAIR_AGAIN)
SERVING = RecordFile("serving.json", Serving, "Delete it, and start the server again.")
PAIRED_SERVER = RecordFile("paired-server.json", PairedServer, _PAIR_AGAIN)
