"""The colour of each tone.

The terminal keeps its own background. Each colour has a contrast of at least 3.5 against both black
and white, and the pairs that matter differ along the blue-orange axis, which most colour-blind eyes see.
"""

from rich.style import Style

_BLUE, _ORANGE, _TEAL, _RED, _VIOLET, _GREY = "#2f87e6", "#cc7000", "#0a9678", "#e5484d", "#a768ec", "#828282"


def styles(coloured: bool) -> dict[str, Style]:
    """Made afresh for each terminal, since a Style remembers the codes of the first that it is shown on."""

    def style(colour: str | None = None, bold: bool = False, reverse: bool = False) -> Style:
        return Style(color=colour if coloured else None, bold=bold, reverse=reverse)

    return {
        "plain": style(),
        "dim": style(_GREY),
        "strong": style(bold=True),
        "good": style(_TEAL, bold=True),
        "bad": style(_RED),
        "accent": style(_VIOLET, bold=True),
        "cool": style(_BLUE),
        "warm": style(_ORANGE),
        "control": style(_BLUE, bold=True),
        "focus": style(_VIOLET, bold=True, reverse=True),
        "heading": style(bold=True, reverse=True),
    }
