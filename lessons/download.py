"""The one thing that the course may download, and what a player is told about it."""

from collections.abc import Callable

from notmagic.engine.language import gpt2
from notmagic.lessons import host
from notmagic.lessons.errors import ModelMissingError

OFFER = (
    f"This uses the real GPT-2, a download of about {gpt2.MEGABYTES} MB from the Hugging Face hub. It is fetched once, "
    f"and then runs on this computer, in about 700 MB of memory. {gpt2.WARNING}"
)
OPTIONAL = "It is optional: the rest of the course works without it."


def obstacle() -> str:
    """Why it cannot be offered, if so."""
    if host.shared:
        return "GPT-2 has not been set up on this server. Your teacher can add it."
    if not gpt2.installed():
        return gpt2.INSTALL
    return "" if gpt2.chosen() == gpt2.NAME else f"To fetch {gpt2.chosen()}, run: notmagic gpt --fetch"


def fetch(report: Callable[[float], None]) -> None:
    gpt2.fetch(gpt2.NAME, report)


def explained(missing: ModelMissingError) -> str:
    """For plain mode. A learner on a class's server cannot act on the usual advice."""
    return obstacle() if host.shared else str(missing)
