"""What must hold of any page in a browser. A `tab` is Playwright's page."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
on_each_screen = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
# A name without spaces, which must not widen a heading, a table or a link.
LONG = "accelerometer_of_the_outer_bearing_north"
# The width of the text on an A4 sheet, in CSS pixels.
SHEET = {"viewport": {"width": 700, "height": 1000}}


def matching(tab, condition):
    """The start of each visible element `it` for which a JavaScript condition holds."""
    return tab.locator("body *").evaluate_all(
        f"""all => all.filter(it => it.checkVisibility() && ({condition}))
                      .map(it => it.outerHTML.slice(0, 80))"""
    )


def floating(tab):
    """What stays put as the page scrolls, and so covers its text and prints on every sheet."""
    return matching(tab, "['fixed', 'sticky'].includes(getComputedStyle(it).position)")


def check_first_screen(tab, selector):
    box = tab.locator(selector).first.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] <= tab.viewport_size["height"]


def check_width(tab):
    """Nothing widens the page, even with every section unfolded, and every picture shows."""
    tab.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    assert not matching(tab, "it.matches('img') && !it.naturalWidth")


def check_links(tab):
    """Each link within the page has its target, and each link to a file has its file."""
    broken = "it.matches('a[href^=\"#\"]') && !document.getElementById(decodeURI(it.hash.slice(1)))"
    tab.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")
    assert not matching(tab, broken)
    for address in tab.locator("a:not([download])").evaluate_all("all => all.map(it => it.href)"):
        if address.startswith("file:"):
            assert Path(url2pathname(urlsplit(address).path)).is_file()


def downloaded(tab, name):
    """The bytes that a click on the link `name` saves under that name."""
    with tab.expect_download() as started:
        tab.get_by_role("link", name=name, exact=True).click()
    assert started.value.suggested_filename == name
    return started.value.path().read_bytes()


def check_print(tab):
    """A sheet cannot be unfolded, scrolled or clicked."""
    tab.emulate_media(media="print")
    assert not floating(tab)
    folded = "details p:not(.files)"
    assert tab.locator(f"{folded}:visible").count() == tab.locator(folded).count() > 0
    assert not matching(tab, "it.clientWidth && it.scrollWidth > it.clientWidth + 1")
    assert "enlarge" not in tab.inner_text("body")
    assert tab.locator("figure img:visible").count() == tab.locator("figure img").count() > 0
