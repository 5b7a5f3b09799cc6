"""Measuring and wrapping labels, so that they fit whatever the style's width and type."""

import re

from matplotlib.cbook import is_math_text
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

# A line may break at a space, but not inside $...$ or beside the sign of a relation like "df = 4".
_WORD = re.compile(r"(?:\\\$|\$[^$]*\$| [=<>→] |[^ ])+")
_WIDEST_LETTER = 1.1  # No letter is wider than this many ems.


def text_width(text: str, size: float) -> float:
    """The width in inches of the text's longest line, in type of `size` points."""
    font, widths = FontProperties(size=size), [0.0]
    for line in filter(None, text.split("\n")):
        is_math = is_math_text(line)
        shown = line if is_math else line.replace(r"\$", "$")
        widths.append(text_to_path.get_text_width_height_descent(shown, font, is_math)[0])
    return max(widths) / 72


def wrap(text: str, width: float, size: float) -> str:
    """Break lines that are wider than `width` inches in type of `size` points."""

    def fits(line: str) -> bool:
        # Measuring mathtext is slow, so a line that is clearly short enough is not measured.
        is_short = len(line) * _WIDEST_LETTER * size / 72 <= width
        return is_short or text_width(line, size) <= width

    lines: list[str] = []
    for paragraph in text.split("\n"):
        if fits(paragraph):
            lines.append(paragraph)
            continue
        line = ""
        for word in _WORD.findall(paragraph):
            can_split = not is_math_text(word) and not fits(word)
            pieces = re.findall(r"\\\$|.", word) if can_split else [word]
            for index, piece in enumerate(pieces):
                longer = f"{line} {piece}" if line and index == 0 else line + piece
                if line and not fits(longer):
                    lines.append(line)
                    longer = piece
                line = longer
        lines.append(line)
    return "\n".join(lines)
