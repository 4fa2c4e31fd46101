"""The command that pairs a headset for Wi-Fi."""

import re
import socket
from pathlib import Path
from typing import Annotated

import typer

from handcue.cli.options import CredentialsFolder, TlsPort, log
from handcue.errors import SettingError
from handcue.files import file_stem
from handcue.wifi.pairing import DEFAULT_TLS_PORT


def pair(
    name: Annotated[str, typer.Argument(help="What to call this headset or app.")] = "headset",
    host: Annotated[
        str | None, typer.Option(help="This computer's address as the headset reaches it.")
    ] = None,
    tls_port: TlsPort = DEFAULT_TLS_PORT,
    out: Annotated[Path | None, typer.Option(dir_okay=False, help="The pairing file to write.")] = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="Shut NAME out instead, even if connected.")
    ] = False,
    listing: Annotated[bool, typer.Option("--list", help="Show what is paired.")] = False,
    credentials: CredentialsFolder = None,
) -> None:
    """Make the credentials with which a headset reaches `serve --host` over Wi-Fi."""
    from handcue.wifi.credentials import Credentials

    store = Credentials(credentials)
    if listing:
        for paired in store.names():
            print(paired)
    elif revoke:
        store.revoke(name)
        log.info("Revoked %r.", name)
    else:
        host = host or _own_address()
        if not tls_port or host == "0.0.0.0" or not re.fullmatch(r"[\w.-]+", host):
            raise SettingError(
                "Give --host the IPv4 address or name that the headset dials, and --tls-port its port."
            )
        # By default it goes beside the engine's key, and so outside any repository.
        out = out or store.folder / f"{file_stem(name)}.pairing.json"
        if out.exists() and out.stat().st_size and b"handcue_pairing" not in out.read_bytes()[:100]:
            raise SettingError(f"{out} exists, and is not a pairing file. Choose another --out.")
        store.pair(name, host, tls_port, out)
        print(out)
        options = f" --tls-port {tls_port}" * (tls_port != DEFAULT_TLS_PORT)
        options += f' --credentials "{credentials}"' * bool(credentials)
        log.info(
            "Paired %r with %s port %d. That file is a secret: import it in Unity's HandCue window, keep it "
            "out of version control, and run `handcue serve --host 0.0.0.0%s`.",
            *(name, host, tls_port, options),
        )


def _own_address() -> str:
    """The one address that looks most like a home or office network's."""
    import psutil

    stats = psutil.net_if_stats()
    found = {
        each.address: name
        for name, listed in psutil.net_if_addrs().items()
        for each in listed
        if each.family == socket.AF_INET and name in stats and stats[name].isup
    }
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    likely = [address for address in usable if address.startswith("192.168.")] or usable
    if len(likely) != 1:
        listed = ", ".join(f"{address} ({found[address]})" for address in usable) or "none"
        raise SettingError(
            f"Give --host the address that the headset can reach. This computer has: {listed}."
        )
    return likely[0]
