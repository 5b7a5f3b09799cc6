"""Checking a style's fonts, and embedding them in a way that suits their kind."""

from collections.abc import Sequence
from contextlib import suppress

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, findfont, get_font

_FALLBACK = "DejaVu Sans"  # It comes with matplotlib, and has signs that other fonts lack.


def settle_fonts() -> None:
    """Fit the rcParams in force to the fonts that are installed.

    Matplotlib would replace a missing font, and say so only in a log. Here that is an error.
    """
    families = mpl.rcParams["font.family"]
    fonts = _installed("font.family", [FontProperties(family=[name]) for name in families])
    mpl.rcParams["font.family"] = [*(font.get_family()[0] for font in fonts), _FALLBACK]
    if mpl.rcParams["mathtext.fontset"] == "custom":
        for setting in ("mathtext.rm", "mathtext.it", "mathtext.bf"):
            fonts += _installed(setting, [FontProperties(mpl.rcParams[setting])])
    if not all(map(_is_truetype, fonts)):
        # Type 42 holds only TrueType outlines. With any others, matplotlib writes an EPS file that
        # cannot be opened, and a PDF file that misstates its font's format.
        mpl.rcParams["ps.fonttype"] = mpl.rcParams["pdf.fonttype"] = 3


def _installed(setting: str, choices: Sequence[FontProperties]) -> list[FontProperties]:
    found = []
    for font in choices:
        with suppress(ValueError):
            findfont(font, fallback_to_default=False)
            found.append(font)
    if not found:
        # A generic family, such as serif, stands for the list in the setting font.serif.
        families = [family for font in choices for family in font.get_family()]
        lists = {str(name): value for name, value in mpl.rcParams.find_all(r"^font\.").items()}
        names = [name for family in families for name in lists.get(f"font.{family}", [family])]
        raise ValueError(
            f"The style's {setting} asks for {' or '.join(names)}, but no such font is installed. "
            f"If you have just installed one, delete fontlist-*.json in {mpl.get_cachedir()}."
        )
    return found


def _is_truetype(font: FontProperties) -> bool:
    """An OpenType font with PostScript outlines has version 0.5 of the table `maxp`."""
    table = get_font(findfont(font)).get_sfnt_table("maxp")
    return table is not None and table["version"][0] == 1
