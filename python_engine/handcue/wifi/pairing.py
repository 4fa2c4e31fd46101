"""What one client needs to reach one engine. docs/wifi.md has the format."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from handcue.errors import LinkError

FORMAT = 1
DEFAULT_TLS_PORT = 5873
TOKEN_BYTES = 32
ACCEPTED = b"\x01"  # the gateway's answer to a good token. A bad one gets none


@dataclass(frozen=True)
class Pairing:
    """`pin` is the SHA-256 of the engine's certificate. It and `token` are in hexadecimal."""

    host: str
    port: int
    pin: str
    token: str = field(repr=False)

    def to_json(self) -> str:
        return json.dumps({"handcue_pairing": FORMAT, **asdict(self)}, indent=2) + "\n"

    @classmethod
    def read(cls, path: str | Path) -> "Pairing":
        try:
            fields = json.loads(Path(path).read_bytes())
            if (version := fields["handcue_pairing"]) != FORMAT:
                raise LinkError(f"{path} has pairing format {version!r:.20}. Upgrade handcue.")
            pin, token = (bytes.fromhex(fields[key]) for key in ("pin", "token"))
            if not (len(pin) == 32 and len(token) == TOKEN_BYTES and 0 < int(fields["port"]) < 65536):
                raise ValueError
            return cls(str(fields["host"]), int(fields["port"]), pin.hex(), token.hex())
        except OSError as error:
            raise LinkError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
            raise LinkError(f"{path} is not a pairing file. Make one with `handcue pair`.") from error
