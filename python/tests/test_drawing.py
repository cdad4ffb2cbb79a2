"""Builders, pictures, and names and moves in words."""

import copy
import pickle
import random
import re
from importlib.resources import files
from typing import Any, Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytest

import trapline
from trapline import Role, Side, arimaa, jungle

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
EVERY_MARK: dict[str, Any] = {"arrows": [("a1", "g7"), ("b2", "b2")], "highlights": ["c3", "d4"]}

# A gold elephant on c4, below a silver rabbit and its trap.
PUSH = "g [.......r..................r.......E.....................R.......]"


def svg(game: Game, pieces: dict[str, str], /, rules: Any = None, **options: Any) -> str:
    return getattr(trapline, game).Builder(pieces, rules=rules).svg(**options)


def played(game: Game, actions: int, start: str | None = None) -> Any:
    """Return a game of so many random actions, or fewer if it ends."""
    result, dice = getattr(trapline, game).Game(start), random.Random(0)
    while result.outcome is None and (actions := actions - 1) >= 0:
        result.push_action(dice.choice(result.legal_actions()))
    return result


def draw(game: Game, pieces: dict[str, str], /, **options: Any) -> Element:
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
        "Jungle",
        "river from b4 to c6",
        "river from e4 to f6",
        "red den on d1",
        "blue den on d9",
        *(f"red trap on {square}" for square in ("c1", "d2", "e1")),
        *(f"blue trap on {square}" for square in ("c9", "d8", "e9")),
    }


def test_arimaa_shows_four_traps() -> None:
    traps = {f"trap on {square}" for square in ("c3", "f3", "c6", "f6")}
    assert titles(draw("arimaa", {})) == {"Arimaa", *traps}


@pytest.mark.parametrize(
    ("dog_over_wolf", "weakest_first"), [(False, "RCDWPTLE"), (True, "RCWDPTLE")]
)
def test_jungle_badges_follow_the_ranking_in_force(dog_over_wolf: bool, weakest_first: str) -> None:
    pieces = {f"a{rank}": letter for rank, letter in enumerate(weakest_first, start=1)}
    root = draw("jungle", pieces, rules=jungle.Rules(dog_over_wolf=dog_over_wolf))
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
        ({"highlights": ["c3", "d4"]}, {"highlight on c3", "highlight on d4"}),
        ({"arrows": [("a1", "g7")]}, {"arrow from a1 to g7"}),
        ({"arrows": [("b2", "b2")]}, {"ring on b2"}),
        ({"arrows": "Ee2n Ee3n"}, {"arrow from e2 to e3", "arrow from e3 to e4"}),
        ({"arrows": arimaa.Step("Ee2n")}, {"arrow from e2 to e3"}),
    ],
)
def test_a_mark_appears_only_on_request(options: dict[str, Any], added: set[str]) -> None:
    plain = titles(draw("arimaa", START["arimaa"]))
    assert titles(draw("arimaa", START["arimaa"], **options)) - plain == added


@pytest.mark.parametrize(("flipped", "y"), [(False, 850), (True, 50)])
def test_the_turn_marker_sits_in_the_margin_at_the_movers_end(flipped: bool, y: int) -> None:
    marker = centre(ElementTree.fromstring(jungle.Game().svg(flipped=flipped)), "red to move")
    assert marker[0] > 700
    assert marker[1] == y


@pytest.mark.parametrize(("flipped", "angle"), [(False, "-45.0"), (True, "135.0")])
def test_an_arrow_points_at_its_target(flipped: bool, angle: str) -> None:
    root = draw("arimaa", {}, arrows=[("a1", "c3")], flipped=flipped)
    assert find(root, "arrow from a1 to c3")[1].get("transform") == f"rotate({angle})"


def test_a_square_visited_twice_is_washed_once() -> None:
    assert arimaa.Position(PUSH).svg(last_move="Ra2n Ra3n").count("move on a3") == 1


def test_a_game_marks_its_last_move_captures_frozen_pieces_and_turn() -> None:
    game = arimaa.Game(PUSH)
    assert {"frozen on c5", "gold to move"} <= titles(ElementTree.fromstring(game.svg()))
    assert "frozen" not in game.svg(badges=False)
    game.push("rc5n Ec4n")
    marks = {"last move from c5 to c6", "last move on c4", "capture on c6", "silver to move"}
    assert marks <= titles(ElementTree.fromstring(game.svg()))

    game = jungle.Game("7/7/7/7/7/L2w3/7/7/7 w")
    game.push("a4d4")
    marks = {"Jungle, red wins by elimination", "last move from a4 to d4", "capture on d4"}
    assert marks <= titles(ElementTree.fromstring(game.svg()))
    assert "to move" not in game.svg()
    assert "rank" not in game.svg(badges=False)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_has_nothing_to_sanitise_or_to_clash_with_another(game: Game) -> None:
    root = ElementTree.fromstring(played(game, 40).svg(**EVERY_MARK))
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
    assert len(played(game, 40).svg(**EVERY_MARK).encode()) < 40_000


def test_a_builder_holds_any_placement_and_builds_a_valid_one():
    builder = jungle.Builder().place("d5", "L").place("b5", jungle.Piece("e"))
    assert (builder.destinations("d5"), builder.rank("b5")) == (["d4", "g5", "d6"], 8)
    with pytest.raises(trapline.InvalidPositionError, match="in water"):
        builder.build()
    builder.remove("b5").place("a9", "l")
    builder.side_to_move, builder.rules = "blue", "leiden"
    assert builder.build() == jungle.Position("l6/7/7/7/3L3/7/7/7/7 b", rules="leiden")
    assert eval(repr(builder)) == builder == jungle.Builder(builder.build())


@pytest.mark.parametrize("game", GAMES)
def test_a_builder_copies_and_pickles(game):
    position = played(game, 70).position
    builder = getattr(trapline, game).Builder(position)
    for twin in (builder.copy(), copy.copy(builder), pickle.loads(pickle.dumps(builder))):
        assert twin == builder
        assert twin.build().move_number == position.move_number
        assert twin.place("d4", "E").place("d5", "E") != builder


@pytest.mark.parametrize(
    "arrows",
    [
        [("g3g4", "red"), ("a1", "a2", "#00F")],
        {jungle.Move("g3g4"): "red", ("a1", "a2"): "#00f"},
    ],
)
def test_arrows_and_highlights_take_colours(arrows):
    root = draw("jungle", {}, arrows=arrows, highlights={"d4": "#123456"})
    assert find(root, "arrow from g3 to g4")[1][0].get("fill") == "#e0141e"
    assert find(root, "arrow from a1 to a2")[1][0].get("fill") == "#00f"
    assert find(root, "highlight on d4")[1].get("stroke") == "#123456"


@pytest.mark.parametrize(
    ("language", "title", "character"),
    [
        ("en", "gold camel on a1", "驼"),
        ("zh-CN", "金方骆驼 a1", "驼"),
        ("zh-Hant", "金方駱駝 a1", "駝"),
    ],
)
def test_characters_stand_for_the_animals(language, title, character):
    piece = find(draw("arimaa", {"a1": "M"}, pieces="characters", language=language), title)
    assert (piece.findtext(f"{SVG}text"), piece.find(f".//{SVG}path")) == (character, None)


@pytest.mark.parametrize("game", GAMES)
def test_the_print_theme_has_only_greys_and_keeps_colours_apart(game):
    arrows = [("a1", "a2", "red"), ("b1", "b2", "green"), ("c1", "c2", "red")]
    still = played(game, 200).svg(theme="print", arrows=arrows, highlights=["d4"])
    for picture in (still, played(game, 40).animation(theme="print")):
        paints = set(re.findall(r'(?:fill|stroke)="(.*?)"', picture)) - {"none"}
        assert len(paints) > 5
        assert all(re.fullmatch(r"#(..)\1\1", paint) for paint in paints)
    root = ElementTree.fromstring(still)
    red, green, red_again = (
        find(root, f"arrow from {start} to {end}")[1][0].get("fill") for start, end, _ in arrows
    )
    assert red == red_again != green


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"arrows": [("a1", "a2", '"><script>')]}, trapline.ParseError, "a colour"),
        ({"arrows": [("a1", "a2", "#fff\n")]}, trapline.ParseError, "a colour"),
        ({"arrows": [("a1", "a2", "red", "blue")]}, trapline.ParseError, "a colour"),
        ({"arrows": [("a1", "h1")]}, trapline.ParseError, "a square"),
        ({"arrows": [()]}, TypeError, "Move"),
        ({"arrows": [arimaa.Move("Ee2n")]}, trapline.WrongGameError, "other game"),
        ({"pieces": "chess"}, trapline.Error, "characters"),
        ({"theme": "dark"}, trapline.Error, "print"),
        ({"language": "fr"}, trapline.ParseError, "zh-Hant"),
        ({"size": 10**6}, trapline.Error, "size"),
        ({"last_move": "g3g4"}, TypeError, "True or False"),
        ({"colour": "red"}, TypeError, "no option 'colour'"),
    ],
)
def test_a_bad_option_names_its_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        jungle.Game().svg(**options)


def pieces_shown(root, moment):
    """Return each piece that an animation shows at this part of its length, with its place."""

    def value(animate):
        times = map(float, animate.get("keyTimes").split(";"))
        values = animate.get("values").split(";")
        return [value for time, value in zip(times, values, strict=True) if time <= moment][-1]

    shown = set()
    for group in root.findall(f"{SVG}g"):
        switch = group.find(f"{SVG}animate")
        piece = group if switch is None else group.find(f"{SVG}g")
        name = "" if piece is None else piece.findtext(f"{SVG}title", "")
        if len(name.split()) == 2 and (switch is None or value(switch) == "inline"):
            slide = piece.find(f"{SVG}animateTransform")
            place = piece.get("transform") if slide is None else value(slide)
            shown.add((name, tuple(map(int, re.findall(r"\d+", place)))))
    return shown


def pieces_of(game):
    root = ElementTree.fromstring(game.svg())
    names = {at: piece.name_in("en") for at, piece in game.pieces().items()}
    return {(name, centre(root, f"{name} on {at}")) for at, name in names.items()}


@pytest.mark.parametrize(
    ("game", "actions", "start"),
    [
        ("jungle", 60, "7/7/7/7/7/7/rCdWpTl/EcDwPtL/7 w"),
        ("arimaa", 190, None),
        ("arimaa", 20, None),
    ],
)
def test_an_animation_shows_the_board_after_every_step(game, actions, start):
    whole = played(game, actions, start)
    replayed = type(whole)(start)
    expected = [pieces_of(replayed)]
    for move in whole.moves:
        for step in getattr(move, "steps", [])[:-1]:
            replayed.push_step(step)
            expected.append(pieces_of(replayed))
        replayed = type(whole)(replayed.position.play(move))
        expected.append(pieces_of(replayed))
    if game == "arimaa" and whole.turn.so_far:
        for step in whole.turn.steps[:-1]:
            replayed.push_step(step)
            expected.append(pieces_of(replayed))
        expected.append(pieces_of(whole))
    assert actions == 20 or len(expected[-1]) < len(expected[2])

    root = ElementTree.fromstring(whole.animation(seconds=0.5))
    beats = len(expected) + 2
    assert {element.get("dur") for element in root.iter()} == {None, f"{beats / 2:.3f}s"}
    for beat, pieces in enumerate(expected):
        assert pieces_shown(root, (beat + 0.7) / beats) == pieces, beat


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_an_animation_needs_a_sensible_pace(seconds):
    with pytest.raises(trapline.Error, match="seconds"):
        jungle.Game().animation(seconds=seconds)


def test_names_and_moves_come_in_three_languages():
    assert {word.name_in("en") for word in (*Side, *Role)} == {*Side, *Role}
    assert (Side.RED.name_in("zh-Hant"), Role.CAMEL.character()) == ("紅方", "驼")
    assert jungle.Position().describe("g3g4") == "The red rat moves from g3 to g4."
    assert arimaa.Game(PUSH).describe("Ra1n", language="zh-Hant") == "金方兔從 a1 走到 a2。"
    with pytest.raises(trapline.IllegalMoveError, match="g3g5 is illegal"):
        jungle.Game().describe("g3g5")
    with pytest.raises(trapline.Error, match="only Chinese"):
        Role.CAT.character(language="en")
