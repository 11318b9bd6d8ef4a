"""What people paste to name a challenge or a group: an id, a join code, or a link to its page."""

import re
from typing import TYPE_CHECKING

from mastermind_core import join_codes

if TYPE_CHECKING:
    from mastermind_api.client import Challenge, Client


def challenge_in(client: "Client", pasted: str) -> "Challenge":
    in_link = re.search(r"[#&](?:challenge|contest|standings|join)=([^&\s]+)", pasted)
    name = in_link[1] if in_link else pasted.strip()
    return client.find_challenge(name) if join_codes.read(name) else client.challenge(name)


def group_id_in(pasted: str) -> str:
    in_link = re.search(r"[#&]group=([^&\s]+)", pasted)
    return in_link[1] if in_link else pasted.strip()


def server_in(pasted: str) -> str | None:
    """None unless it is a link."""
    server, is_link, _ = pasted.strip().partition("#")
    return server.partition("?")[0] or None if is_link else None
