"""This machine's addresses on the local network. Finding them sends nothing."""

from ipaddress import ip_address

import ifaddr

PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "tailscale", "wg")


def is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(PRIVATE_ENDINGS)


def interfaces() -> list[tuple[str, str]]:
    """The name and address of each IPv4 interface."""
    return [
        (adapter.nice_name, str(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]


def local_addresses() -> list[str]:
    """This machine's addresses, the one that a phone on the Wi-Fi is likeliest to reach first."""
    ranked = sorted(
        (name.startswith(VIRTUAL_INTERFACES), not address.startswith("192.168."), address)
        for name, address in interfaces()
        if is_private(address) and not address.startswith(("127.", "169.254."))
    )
    return [address for *_rank, address in ranked]
