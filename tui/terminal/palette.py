"""The colour of each tone.

The terminal keeps its own background. Each colour has a contrast of at least 3.5 against both black
and white, and the pairs that matter differ along the blue-orange axis, which most colour-blind eyes see.
"""

from rich.style import Style

_RICH = {
    "blue": "#2f87e6",
    "orange": "#cc7000",
    "teal": "#0a9678",
    "red": "#e5484d",
    "violet": "#a768ec",
    "grey": "#828282",
}
# Left to find the nearest of sixteen, Rich turns grey into white and violet into blue. No grey is safe on
# every theme, so there it is the text's own colour, dimmed.
_SIXTEEN = dict(zip(_RICH, ("bright_blue", "yellow", "cyan", "red", "magenta"), strict=False))


def styles(system: str | None) -> dict[str, Style]:
    """For one of Rich's colour systems. Made afresh, since a Style keeps the codes of its first terminal."""
    colours = {} if system is None else _SIXTEEN if system in ("standard", "windows") else _RICH

    def style(colour: str = "", bold: bool = False, reverse: bool = False) -> Style:
        return Style(
            color=colours.get(colour), bold=bold, reverse=reverse, dim=colour == "grey" and colours is _SIXTEEN
        )

    return {
        "plain": style(),
        "dim": style("grey"),
        "strong": style(bold=True),
        "good": style("teal", bold=True),
        "bad": style("red"),
        "accent": style("violet", bold=True),
        "cool": style("blue"),
        "warm": style("orange"),
        "control": style("blue", bold=True),
        "focus": style("violet", bold=True, reverse=True),
        "heading": style(bold=True, reverse=True),
    }
