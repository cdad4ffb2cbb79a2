"""The SVG boards that notebooks show."""

import re
from importlib.resources import files
from typing import Any, Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytest

from trapline._drawing import board_svg

Game = Literal["jungle", "arimaa"]

SVG = "{http://www.w3.org/2000/svg}"
GAMES: list[Game] = ["jungle", "arimaa"]


def board(diagram: str) -> dict[str, str]:
    """Read a diagram, which has the highest rank first."""
    return {
        f"{file}{rank}": letter
        for rank, row in enumerate(reversed(diagram.strip().splitlines()), start=1)
        for file, letter in zip("abcdefgh", row.split(), strict=False)
        if letter != "."
    }


START = {
    "jungle": board("""
        l . . . . . t
        . d . . . c .
        r . p . w . e
        . . . . . . .
        . . . . . . .
        . . . . . . .
        E . W . P . R
        . C . . . D .
        T . . . . . L
    """),
    "arimaa": board("""
        r r r r r r r r
        h c d m e d c h
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        H C D M E D C H
        R R R R R R R R
    """),
}
EVERY_MARK: dict[str, Any] = {
    "last_move": [("a2", "a3"), ("a3", "a4"), ("a4", "a5"), ("a5", "b5")],
    "arrows": [("a1", "g7"), ("b2", "b2")],
    "highlights": ["c3", "d4"],
    "frozen": ["a7"],
    "captures": ["c6"],
}


def svg(game: Game, pieces: dict[str, str], **options: Any) -> str:
    """Draw a finished game, unless the options say otherwise."""
    defaults: dict[str, Any] = {"title": "Board", "side_to_move": None}
    return board_svg(game, pieces, **(defaults | options))


def draw(game: Game, pieces: dict[str, str], **options: Any) -> Element:
    """Draw a board and parse it, which fails unless it is well-formed."""
    return ElementTree.fromstring(svg(game, pieces, **options))


def titles(root: Element) -> set[str]:
    """Return the names of everything on a board."""
    return {title.text or "" for title in root.iter(f"{SVG}title")}


def find(root: Element, title: str) -> Element:
    """Return the only group with this title."""
    (group,) = root.findall(f".//{SVG}g[{SVG}title='{title}']")
    return group


def centre(root: Element, title: str) -> tuple[int, int]:
    """Return where a group is drawn. Squares are 100 wide, from the top left."""
    x, y = re.findall(r"-?\d+", find(root, title).attrib["transform"])
    return int(x), int(y)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_is_a_standalone_image(game: Game) -> None:
    root = draw(game, START[game])
    assert root.tag == f"{SVG}svg"
    assert root.get("role") == "img"
    assert root.get("width") == "360"


@pytest.mark.parametrize("game", GAMES)
def test_size_sets_the_width_and_keeps_the_shape(game: Game) -> None:
    root = draw(game, {}, size=500)
    _, _, width, height = map(int, root.attrib["viewBox"].split())
    assert root.get("width") == "500"
    assert int(root.attrib["height"]) == round(500 * height / width)


def test_the_title_is_escaped() -> None:
    title = '</title><b a="1"> & 斗兽棋'
    first = draw("jungle", {}, title=title)[0]
    assert (first.tag, first.text) == (f"{SVG}title", title)


@pytest.mark.parametrize(
    ("game", "letters", "animals", "sides"),
    [
        ("jungle", "RCDWPTLE", "rat cat dog wolf leopard tiger lion elephant", ("red", "blue")),
        ("arimaa", "RCDHME", "rabbit cat dog horse camel elephant", ("gold", "silver")),
    ],
)
def test_a_letter_gives_the_animal_and_its_case_the_side(
    game: Game, letters: str, animals: str, sides: tuple[str, str]
) -> None:
    for letter, animal in zip(letters, animals.split(), strict=True):
        root = draw(game, {"a1": letter, "g7": letter.lower()})
        first, second = f"{sides[0]} {animal} on a1", f"{sides[1]} {animal} on g7"
        assert {name for name in titles(root) if f" {animal} " in name} == {first, second}
        art = files("trapline._drawing") / "pieces" / f"{animal}.svg"
        paths = [p.attrib for p in ElementTree.fromstring(art.read_bytes()).iter(f"{SVG}path")]
        assert paths
        assert [p.attrib for p in find(root, first).iter(f"{SVG}path")] == paths


@pytest.mark.parametrize(
    ("game", "name", "flipped", "expected"),
    [
        ("jungle", "red elephant on b1", False, (150, 850)),
        ("jungle", "red elephant on b1", True, (550, 50)),
        ("arimaa", "gold elephant on b1", False, (150, 750)),
        ("arimaa", "gold elephant on b1", True, (650, 50)),
    ],
)
def test_a_piece_lines_up_with_its_labels_from_either_side(
    game: Game, name: str, flipped: bool, expected: tuple[int, int]
) -> None:
    root = draw(game, {"b1": "E"}, flipped=flipped)
    labels = {text.text: text.attrib for text in root.iter(f"{SVG}text")}
    assert centre(root, name) == expected
    assert int(labels["b"]["x"]) == expected[0]
    assert int(labels["1"]["y"]) == pytest.approx(expected[1], abs=10)


@pytest.mark.parametrize(
    ("game", "first", "second"), [("jungle", "red", "blue"), ("arimaa", "gold", "silver")]
)
def test_the_sides_differ_in_shape(game: Game, first: str, second: str) -> None:
    root = draw(game, {"a1": "E", "a2": "e"})
    assert find(root, f"{first} elephant on a1")[1].tag == f"{SVG}circle"
    assert find(root, f"{second} elephant on a2")[1].tag == f"{SVG}rect"


def test_jungle_shows_rivers_and_whose_traps_and_dens_are_whose() -> None:
    assert titles(draw("jungle", {})) == {
        "Board",
        "river from b4 to c6",
        "river from e4 to f6",
        "red den on d1",
        "blue den on d9",
        *(f"red trap on {square}" for square in ("c1", "d2", "e1")),
        *(f"blue trap on {square}" for square in ("c9", "d8", "e9")),
    }


def test_arimaa_shows_four_traps() -> None:
    traps = {f"trap on {square}" for square in ("c3", "f3", "c6", "f6")}
    assert titles(draw("arimaa", {})) == {"Board", *traps}


@pytest.mark.parametrize(
    ("dog_over_wolf", "weakest_first"), [(False, "RCDWPTLE"), (True, "RCWDPTLE")]
)
def test_jungle_badges_follow_the_ranking_in_force(dog_over_wolf: bool, weakest_first: str) -> None:
    pieces = {f"a{rank}": letter for rank, letter in enumerate(weakest_first, start=1)}
    root = draw("jungle", pieces, dog_over_wolf=dog_over_wolf)
    for rank in range(1, 9):
        assert centre(root, f"rank {rank}") == (50, 950 - 100 * rank)


def test_arimaa_has_no_rank_badges() -> None:
    assert not [name for name in titles(draw("arimaa", START["arimaa"])) if "rank" in name]


@pytest.mark.parametrize(
    ("game", "labels"), [("jungle", "abcdefg123456789"), ("arimaa", "abcdefgh12345678")]
)
def test_only_the_margin_labels_need_a_font(game: Game, labels: str) -> None:
    root = draw(game, START[game], **EVERY_MARK)
    assert [text.text for text in root.iter(f"{SVG}text")] == list(labels)


@pytest.mark.parametrize(
    ("options", "added"),
    [
        ({"side_to_move": 0}, {"gold to move"}),
        ({"side_to_move": 1}, {"silver to move"}),
        ({"highlights": ["c3", "d4"]}, {"highlight on c3", "highlight on d4"}),
        ({"frozen": ["a7"]}, {"frozen on a7"}),
        ({"captures": ["c6"]}, {"capture on c6"}),
        ({"arrows": [("a1", "g7")]}, {"arrow from a1 to g7"}),
        ({"arrows": [("b2", "b2")]}, {"ring on b2"}),
        (
            {"last_move": [("a2", "a3")]},
            {"last move from a2 to a3", "last move on a2", "last move on a3"},
        ),
    ],
)
def test_a_mark_appears_only_on_request(options: dict[str, Any], added: set[str]) -> None:
    plain = titles(draw("arimaa", START["arimaa"]))
    assert titles(draw("arimaa", START["arimaa"], **options)) - plain == added


@pytest.mark.parametrize(("flipped", "y"), [(False, 850), (True, 50)])
def test_the_turn_marker_sits_in_the_margin_at_the_movers_end(flipped: bool, y: int) -> None:
    marker = centre(draw("jungle", {}, side_to_move=0, flipped=flipped), "red to move")
    assert marker[0] > 700
    assert marker[1] == y


@pytest.mark.parametrize(("flipped", "angle"), [(False, "-45.0"), (True, "135.0")])
def test_an_arrow_points_at_its_target(flipped: bool, angle: str) -> None:
    root = draw("arimaa", {}, arrows=[("a1", "c3")], flipped=flipped)
    assert find(root, "arrow from a1 to c3")[1].get("transform") == f"rotate({angle})"


def test_a_square_visited_twice_is_washed_once() -> None:
    assert svg("arimaa", {}, last_move=[("a2", "a3"), ("a3", "a4")]).count("move on a3") == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_board_has_nothing_to_sanitise_or_to_clash_with_another(game: Game) -> None:
    root = draw(game, START[game], side_to_move=0, **EVERY_MARK)
    plain = {"svg", "title", "g", "path", "polygon", "rect", "circle", "text"}
    for element in root.iter():
        assert element.tag.removeprefix(SVG) in plain
        assert not {"id", "class", "style", "href"} & set(element.attrib)
        assert not any("url(" in value for value in element.attrib.values())


@pytest.mark.parametrize("game", GAMES)
def test_the_order_of_the_pieces_does_not_change_the_output(game: Game) -> None:
    assert svg(game, START[game]) == svg(game, dict(reversed(START[game].items())))


@pytest.mark.parametrize("game", GAMES)
def test_a_full_board_with_every_mark_is_under_40_kb(game: Game) -> None:
    assert len(svg(game, START[game], side_to_move=0, **EVERY_MARK).encode()) < 40_000
