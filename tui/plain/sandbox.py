"""A sandbox in plain mode."""

from typing import TYPE_CHECKING, Any

from notmagic.lessons import download
from notmagic.lessons.errors import ModelMissingError, NotmagicError
from notmagic.lessons.play.history import History, tidy_move
from notmagic.tui.plain.console import Console

if TYPE_CHECKING:
    from notmagic.lessons.sandboxes.sandbox import Sandbox


def explore(title: str, sandbox: "Sandbox[Any]", console: Console) -> None:
    history = History(sandbox)
    usages = sandbox.verbs().values()
    console.say("", f"{title}. {sandbox.greeting}")
    console.show(sandbox.view(history.state), everything=True)
    console.say("Moves: " + "; ".join(usage.form for usage in usages) + "; undo; look; hint; help; menu (to leave)")
    while (text := console.ask()) is not None and text.lower() not in ("quit", "q", "exit", "menu"):
        try:
            if text.lower() in ("help", "?"):
                console.say(*(f"  {usage.form}: {usage.about}" for usage in usages))
            elif text:
                console.say(*filter(None, ["" if text.lower() == "look" else history.obey(tidy_move(text)).text]))
                console.show(sandbox.view(history.state), everything=text.lower() == "look" or "show" in text.lower())
        except ModelMissingError as error:
            console.say(download.explained(error))
        except NotmagicError as error:
            console.say(str(error))
