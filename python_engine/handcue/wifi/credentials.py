"""The engine's side of pairing: its key and certificate, and a file for each client that it admits."""

import datetime
import hashlib
import secrets
import ssl
from pathlib import Path

from platformdirs import user_config_path

from handcue.errors import LinkError
from handcue.files import replacing
from handcue.wifi.pairing import TOKEN_BYTES, Pairing


class Credentials:
    """A client's file is named by its token's SHA-256 and holds its name, never the token."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or user_config_path("handcue", appauthor=False) / "credentials")
        self._identity = self.folder / "engine.pem"

    def pair(self, name: str, host: str, port: int, out: Path) -> None:
        """Write a new pairing file. One made earlier under the same name stops working."""
        if not self._identity.exists():
            with replacing(self._identity, private=True) as file:
                file.write(_new_identity())
        token, earlier = secrets.token_bytes(TOKEN_BYTES), self._files_of(name)
        with replacing(out, private=True) as file:
            file.write(Pairing(host, port, self._pin(), token.hex()).to_json().encode())
            with replacing(self._file_for(token), private=True) as record:
                record.write(name.encode(errors="replace"))
        for path in earlier:
            path.unlink()

    def names(self) -> list[str]:
        return sorted(self._clients().values())

    def revoke(self, name: str) -> None:
        if not (files := self._files_of(name)):
            raise LinkError(f"Nothing is paired as {name!r}. Paired: {', '.join(self.names()) or 'none'}.")
        for path in files:
            path.unlink()

    def admits(self, token: bytes) -> bool:
        return self._file_for(token).exists()

    def server_context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # TLS 1.2 or later
        try:
            context.load_cert_chain(self._identity)
        except FileNotFoundError as error:
            raise LinkError(
                f"--host needs credentials, and {self.folder} has none. Run `handcue pair`."
            ) from error
        except OSError as error:
            raise LinkError(f"{self._identity} is damaged. Delete it and run `handcue pair`.") from error
        return context

    def _pin(self) -> str:
        self.server_context()
        text = self._identity.read_text(encoding="ascii")
        return hashlib.sha256(ssl.PEM_cert_to_DER_cert(text[text.index(ssl.PEM_HEADER) :])).hexdigest()

    def _file_for(self, token: bytes) -> Path:
        return self.folder / f"{hashlib.sha256(token).hexdigest()}.client"

    def _clients(self) -> dict[Path, str]:
        return {path: path.read_text("utf-8", "replace") for path in self.folder.glob("*.client")}

    def _files_of(self, name: str) -> list[Path]:
        return [path for path, paired in self._clients().items() if paired == name]


def _new_identity() -> bytes:
    """A key and a self-signed certificate. Clients pin it, so its names and dates decide nothing."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import rsa

    key = rsa.generate_private_key(65537, 3072)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "engine")])
    start = datetime.datetime(2020, 1, 1)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), start, start.replace(year=2120)
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, hashes.SHA256()).public_bytes(pem)
