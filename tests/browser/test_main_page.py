"""The main page in a browser."""

import pytest
from in_browser import (
    DESKTOP,
    LONG,
    PHONE,
    SHEET,
    check_first_screen,
    check_links,
    check_print,
    check_width,
    downloaded,
    floating,
    on_each_screen,
)
from main_page import copy_gallery, main_page

pytestmark = pytest.mark.browser

RUNS = {
    "default": {},
    "draft": {"effort": 0.01, "studies": {LONG: {"prior": "laplace"}}},
    "changed": {
        "effort": 0.5,
        "paper": {"fig1": {"N": 128}, "fig4": {"N": 8}, "fig5": {"kappa0": 0.3}},
        "thesis": {"fig1_2": {"K": 2, "N": 6}, "fig4_1": {"sizes": [{"N": 20, "M": 500}]}},
    },
}
on_each_run = pytest.mark.parametrize("run", RUNS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = copy_gallery(tmp_path_factory.mktemp("main") / "figures")
    (folder / "studies" / LONG).mkdir(parents=True)
    (folder / "studies" / LONG / "index.html").touch()
    for run, settings in RUNS.items():
        (folder / f"{run}.html").write_text(main_page(folder, **settings), encoding="utf-8")
    return folder


@on_each_run
@on_each_screen
def test_it_opens_on_its_conclusion_and_fits_the_screen(visit, folder, run, screen):
    tab = visit(folder / f"{run}.html", screen)
    check_first_screen(tab, "#conclusion p")
    check_width(tab)
    check_links(tab)


@on_each_screen
def test_nothing_floats_over_the_text(visit, folder, screen):
    tab = visit(folder / "default.html", screen)
    tab.locator("#misprints").scroll_into_view_if_needed()
    assert not floating(tab)


@on_each_run
def test_it_prints_whole(visit, folder, run):
    check_print(visit(folder / f"{run}.html", SHEET))


@on_each_screen
def test_a_link_unfolds_its_claim_and_a_download_is_the_file(visit, folder, screen):
    tab = visit(folder / "default.html", screen)
    card = tab.locator("#paper-delta0-laplace")
    assert not card.is_visible()
    tab.click("#conclusion a[href='#paper-delta0-laplace']")
    card.wait_for()
    check_first_screen(tab, "#paper-delta0-laplace .statement")
    for path in ("claims.csv", "thesis/fig1_2.csv"):
        assert downloaded(tab, (folder / path).name) == (folder / path).read_bytes()


def enlarge(tab):
    """Click a tall figure, and give how far down the page the reader was."""
    picture = tab.locator("[id='thesis/fig4_1'] img")
    picture.scroll_into_view_if_needed()
    place = tab.evaluate("scrollY")
    picture.click()
    large = tab.locator("dialog img")
    assert large.get_attribute("alt") == picture.get_attribute("alt")
    assert large.bounding_box()["width"] > 1.5 * picture.bounding_box()["width"]
    return place


@pytest.mark.parametrize(
    ("screen", "key"),
    [(PHONE, "ArrowRight"), (PHONE, "PageDown"), (DESKTOP, "ArrowDown"), (DESKTOP, "PageDown")],
)
def test_keys_move_an_enlarged_figure_and_not_the_page(visit, folder, screen, key):
    tab = visit(folder / "default.html", screen)
    place = enlarge(tab)
    tab.keyboard.press(key)
    tab.wait_for_function("it => it.scrollLeft + it.scrollTop", arg=tab.query_selector("dialog"))
    assert tab.evaluate("scrollY") == place


@on_each_screen
@pytest.mark.parametrize("way", ["Back", "Escape", "Close"])
def test_closing_a_figure_returns_to_the_same_place(visit, folder, screen, way):
    tab = visit(folder / "default.html", screen)
    place = enlarge(tab)
    {
        "Back": tab.go_back,
        "Escape": lambda: tab.keyboard.press("Escape"),
        "Close": tab.get_by_role("button", name="Close").click,
    }[way]()
    tab.wait_for_function("!document.querySelector('dialog[open]') && !history.state")
    assert (tab.url, tab.evaluate("scrollY")) == ((folder / "default.html").as_uri(), place)
    # The figure leaves no step behind in the history.
    tab.go_back()
    assert tab.url == "about:blank"
