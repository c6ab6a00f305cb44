"""This machine's addresses on the local network. Finding them sends nothing."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address

PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "tailscale", "wg")
SIOCGIFADDR = 0x8915


def is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(PRIVATE_ENDINGS)


def interfaces() -> list[tuple[str, str]]:
    """Names, where they are known, and IPv4 addresses."""
    found = []
    if sys.platform == "linux":  # where the machine's name often leads only to loopback
        import fcntl

        with socket.socket() as handle:
            for _index, name in socket.if_nameindex():
                with suppress(OSError):  # it has no address
                    answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append((name, socket.inet_ntoa(answer[20:24])))
    else:
        with suppress(OSError):
            found = [("", each) for each in socket.gethostbyname_ex(socket.gethostname())[2]]
    return found


def local_addresses() -> list[str]:
    """The one that phones on the same Wi-Fi are likeliest to reach comes first."""
    ranked = sorted(
        (name.startswith(VIRTUAL_INTERFACES), not address.startswith("192.168."), address)
        for name, address in interfaces()
        if is_private(address) and not address.startswith(("127.", "169.254."))
    )
    return [address for *_rank, address in ranked]
