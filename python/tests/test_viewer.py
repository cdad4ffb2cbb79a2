"""`record.show()`, in Chromium: the one that `$CHROMIUM` names, or else the one on the path."""

import os
import shutil

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from nbconvert import HTMLExporter
from playwright.sync_api import expect, sync_playwright

import trapline
from trapline import Record, arimaa, jungle

STUDY = """[Red "Mei"] [Blue "Lin"] {Before.}
1. g3g4 $1 {[%eval 0.35]} ({Or} 1. a3a4 a7a6 (1... g7g6 $14 {[%eval #-3]}) 2. a4a5) (1. c3d3)
1... a7a6 {The rats set out.} 2. g4f4 1-0"""
PUSH = "g [.......r..................r.......E.....................R.......]"
HOSTILE = "</script><img src=x onerror=alert(1)><!-- '\"&amp; $x$ </pre>斗兽棋 \U0001f418"


def study():
    return next(trapline.parse_games(STUDY))


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("there is no chromium on the path, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        # A busy machine must not fail a test.
        expect.set_options(timeout=60_000)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A page that must raise no error, open no dialog and fetch nothing."""
    page, events = browser.new_page(offline=True), []
    page.set_default_timeout(120_000)
    for name in "pageerror", "dialog", "request":
        page.on(name, lambda event: events.append(event))
    yield page
    page.close()
    assert events == []


def pieces(page):
    """Each piece's name under its square, as read off the unflipped board."""
    script = "all => all.map(it => [it.textContent, it.parentNode.transform.baseVal[0].matrix])"
    script += ".map(([name, at]) => [name, at.e, at.f])"
    ranks = 9 if "Jungle" in page.locator(".board svg").get_attribute("aria-label") else 8
    return {
        f"{'abcdefgh'[x // 100]}{ranks - y // 100}": name
        for name, x, y in page.locator(".above title").evaluate_all(script)
        if "to move" not in name
    }


def pieces_after(*moves):
    return {at: it.name_in("en") for at, it in jungle.Game(moves=moves).pieces().items()}


def test_buttons_keys_and_the_list_reach_every_line(page):
    page.set_content(study().show())
    assert page.title() == "Mei (red) against Lin (blue)"
    assert page.locator(".list p").all_inner_texts() == [
        "Before.",
        "1. g3g4!",
        "Or 1. a3a4 1... a7a6",
        "1... g7g6 $14",
        "2. a4a5",
        "1. c3d3",
        "1... a7a6 The rats set out. 2. g4f4",
        "red wins",
    ]
    assert pieces(page) == pieces_after()
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".caption")).to_have_text("1. g3g4! +0.35")
    for key, moves in [
        ("ArrowDown", ["a3a4"]),
        ("End", ["a3a4", "a7a6", "a4a5"]),
        ("ArrowRight", ["a3a4", "a7a6", "a4a5"]),
        ("ArrowLeft", ["a3a4", "a7a6"]),
        ("ArrowUp", ["a3a4", "g7g6"]),
    ]:
        page.keyboard.press(key)
        assert pieces(page) == pieces_after(*moves)
    expect(page.locator(".caption")).to_contain_text("blue wins in 3")

    page.get_by_role("button", name="Start").click()
    page.locator(".caption").get_by_role("button", name="c3d3").click()
    expect(page.locator("[aria-current]")).to_have_text("1. c3d3")
    page.locator(".list").get_by_role("button", name="g4f4").click()
    assert pieces(page) == pieces_after("g3g4", "a7a6", "g4f4")
    page.keyboard.press("f")
    assert pieces(page)["b6"] == "red rat"


def test_arimaa_steps_are_numbered_and_none_hides_another(page):
    moves = ["rc5n rc6x Ec4n Ra1n", "rh8s", "Ec5e Ed5w Ra2n"]
    page.set_content(Record({}, arimaa.Game(PUSH, moves=moves)).show(ply=1))
    assert page.locator(".word").all_text_contents() == ["1rc5n rc6x", "2Ec4n", "3Ra1n"]
    assert pieces(page) == {"a2": "gold rabbit", "c5": "gold elephant", "h8": "silver rabbit"}
    page.get_by_role("button", name="End").click()
    assert page.locator(".step").all_text_contents() == ["1", "2", "3"]
    there, back, _ = (step.bounding_box() for step in page.locator(".step text").all())
    assert there["y"] + there["height"] <= back["y"]

    game = arimaa.Game(PUSH)
    game.push_step("rc5n")
    page.set_content(Record({}, game).show())
    page.get_by_role("button", name="End").click()
    expect(page.locator(".caption")).to_have_text("2g 1rc5n rc6x")


def test_comments_and_tags_stay_text(page):
    root = study().tree()
    root.comment = root.children[1].intro = root.children[0].comment = HOSTILE
    page_text = Record({"Red": HOSTILE, "Note": HOSTILE}, root).show()
    assert page_text.isascii()
    page.set_content(page_text)
    assert page.locator(".comment, dd").all_text_contents().count(HOSTILE) == 5
    assert page.title() == f"{HOSTILE} (red) against blue"
    assert page.locator("img").count() == 0


def test_viewers_work_apart_in_an_exported_notebook(page):
    data, _ = DisplayFormatter().format(study().show())
    assert len(data["text/plain"]) < 80
    output = nbformat.v4.new_output("display_data", data)
    cells = [nbformat.v4.new_code_cell("record.show()", outputs=[output]) for _ in range(2)]
    # The template's own scripts would come from the network.
    exporter = HTMLExporter(mathjax_url="", require_js_url="")
    page.set_content(exporter.from_notebook_node(nbformat.v4.new_notebook(cells=cells))[0])
    page.get_by_role("button", name="End").last.click()
    expect(page.locator(".caption b").filter(has_text=".")).to_have_text(["2."])
    expect(page.locator(".caption").first).to_contain_text("red to move")


def test_an_output_works_once_a_notebook_runs_its_script_and_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 600})
    page.evaluate("html => { document.body.innerHTML = html }", study().show()._repr_html_())
    expect(page.locator("pre")).to_contain_text("1. g3g4 $1")
    page.add_script_tag(content=page.locator("script").text_content())
    expect(page.locator("pre")).to_be_hidden()
    page.get_by_role("button", name="End").click()
    page.evaluate("document.body.append(document.body.firstChild)")
    expect(page.locator("[aria-current]")).to_have_text("2. g4f4")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_game_of_any_length_opens(page):
    game = jungle.Game(rules="no_capture_limit=none")
    for move in ["a1a2", "a9a8", "a2a1", "a8a9"] * 300:
        game.push(move)
    page.set_content(Record({}, game).show(ply=-1))
    expect(page.locator("[aria-current]")).to_have_text("600... a8a9")
    expect(page.locator("[aria-current]")).to_be_in_viewport()
    page.set_content(Record({}, arimaa.Game()).show())
    expect(page.locator(".caption")).to_have_text("Arimaa, gold to move")


def test_wrong_options_are_named():
    with pytest.raises(trapline.Error, match="ply must be from -4 to 3, not 4"):
        study().show(ply=4)
    with pytest.raises(TypeError, match="no option 'colour'"):
        study().show(colour="red")
