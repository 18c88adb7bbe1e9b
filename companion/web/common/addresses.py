"""These functions list the addresses at which a phone can reach this server. They send nothing over the network."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr

from companion.web.common.site import Settings

_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|vmnet|vboxnet|tun|tap|utun|wg|zt|ppp|ipsec|cni|flannel|lx[cd]|bridge|awdl|llw|podman|cali|ham)"
    r"|docker|virtual(?!.*wi-?fi)|vmware|hyper-v|vethernet|vpn|tailscale|wireguard|wintun|zerotier|hamachi|nordlynx"
    r"|anyconnect|loopback|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_CARRIER_GRADE = ipaddress.ip_network("100.64.0.0/10")  # Mesh VPNs take their addresses from this range.
_EVERY_ADAPTER = ("", "0.0.0.0", "::")


def _adapters() -> list[tuple[bool, str]]:
    """Return a pair (is virtual, address) for each address of this computer, the likeliest to work first."""
    found = []
    for adapter in ifaddr.get_adapters():
        names = (adapter.name, adapter.nice_name, *(ip.nice_name for ip in adapter.ips))
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                virtual = any(_VIRTUAL.search(name) for name in names) or address in _CARRIER_GRADE
                wired = not any(_WIRELESS.search(name) for name in names)
                found.append(
                    (virtual, wired, not address.is_private, not str(address).startswith("192.168."), str(address))
                )
    return [(ranked[0], ranked[-1]) for ranked in sorted(found)]


def is_local(url: str) -> bool:
    """Tell whether the address means "this device" to whoever opens it."""
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def reachable(settings: Settings, opened_at: str | None = None) -> list[str]:
    """Return the server's base URLs, the likeliest to work first.

    `opened_at` is the URL that the asking browser used. It comes first, unless it is a loopback or virtual address of
    the host.
    """
    if settings.public_url:
        return [settings.public_url]
    if settings.host in _EVERY_ADAPTER:
        own = [(virtual, _url(address, settings.port)) for virtual, address in _adapters()]
    else:
        own = [(False, _url(settings.host, settings.port))]
    urls = [url for _, url in own]
    if opened_at and not is_local(opened_at) and (True, opened_at) not in own:
        urls.insert(0, opened_at)
    return list(dict.fromkeys(urls)) or [_url("localhost", settings.port)]


def join_url(base: str, code: str) -> str:
    return f"{base}/j/{code}"
