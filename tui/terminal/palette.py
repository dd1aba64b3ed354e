"""The colour of each tone.

The terminal keeps its own background. Each colour has a contrast of at least 3.5 against both black
and white, and the pairs that matter differ along the blue-orange axis, which most colour-blind eyes see.
"""

from rich.style import Style

_BLUE, _ORANGE, _TEAL, _RED, _VIOLET, _GREY = "#2f87e6", "#cc7000", "#0a9678", "#e5484d", "#a768ec", "#828282"


def _style(colour: str = "default", bold: bool = False, reverse: bool = False) -> Style:
    return Style(color=colour, bgcolor="default", bold=bold, reverse=reverse)


STYLES = {
    "plain": _style(),
    "dim": _style(_GREY),
    "strong": _style(bold=True),
    "good": _style(_TEAL, bold=True),
    "bad": _style(_RED),
    "accent": _style(_VIOLET, bold=True),
    "cool": _style(_BLUE),
    "warm": _style(_ORANGE),
    "control": _style(_BLUE, bold=True),
    "focus": _style(_VIOLET, bold=True, reverse=True),
    "heading": _style(bold=True, reverse=True),
}
