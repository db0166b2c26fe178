"""What the page shows about a network as a whole."""

from typing import Any

from icone.network import Network
from icone.variation.mask_test import search_space


def overview(net: Network, *, countable: bool) -> dict[str, Any]:
    return {
        "space": search_space(net)._asdict() if countable else None,
        "pathways": net.tags.get("pathways", ()),
        "hidden_layers": net.tags.get("hidden_layers", ()),
        "bookmarks": list(net.tags.get("bookmarks", {}).items()),
    }
