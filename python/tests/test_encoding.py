import numpy as np
import pytest
from learners import GAMES, random_states

import trapline
from trapline import arimaa, jungle


def planes(game):
    """The squares of each plane that has any, in the mover's frame, or "all"."""
    names = trapline.Encoding(type(game).__module__.split(".")[-1]).planes
    return {
        name: "all" if plane.all() else {f"{'abcdefgh'[f]}{r + 1}" for r, f in np.argwhere(plane)}
        for name, plane in zip(names, game.observation(), strict=True)
        if plane.any()
    }


def stepped(game, steps):
    for text in steps.split():
        game.push_action(game.parse_action(text))
    return game


def test_jungle_turns_round_for_blue_and_counts_down():
    game = jungle.Game("l6/7/7/7/7/7/7/7/5R1 w", rules="repetition_draw")
    game.push("f1g1")
    seen = planes(game)
    assert (seen["own_lion"], seen["enemy_rat"]) == ({"g1"}, {"a9"})
    assert (seen["dens"], len(seen["water"]), len(seen["traps"])) == ({"d1", "d9"}, 12, 6)
    assert sum(int(name[11:]) for name in seen if name.startswith("plies_left")) == 49
    assert "repeated" not in seen
    assert planes(stepped(game, "a9a8 g1f1 a8a9"))["repeated"] == "all"


def test_arimaa_shows_a_push_and_a_pull_under_way():
    pieces = {"d4": "e", "d3": "C", "a1": "R", "h8": "r"}
    start = arimaa.Position.from_pieces(pieces, side_to_move="silver")
    assert planes(stepped(arimaa.Game(start), "Cd3e")) == {
        "own_elephant": {"d5"}, "own_rabbit": {"h1"}, "enemy_cat": {"e6"}, "enemy_rabbit": {"a8"},
        "start_own_elephant": {"d5"}, "start_own_rabbit": {"h1"},
        "start_enemy_cat": {"d6"}, "start_enemy_rabbit": {"a8"},
        "traps": {"c3", "f3", "c6", "f6"},
        "used_1_step": "all", "push_square": {"d6"}, "followers": {"d5"},
    }  # fmt: skip
    seen = planes(stepped(arimaa.Game(start), "rh8s ed4n"))
    assert (seen["pull_square"], seen["followers"]) == ({"d5"}, {"d6"})
    assert ("used_2_steps" in seen, "used_3_steps" in seen) == (True, False)
    assert planes(arimaa.Game(start))["frozen"] == {"d6"}


def test_arimaa_shows_the_setup():
    seen = planes(stepped(arimaa.Game(), "Ea1 Rb1"))
    assert (seen["setup"], seen["setup_square"], seen["own_elephant"]) == ("all", {"c1"}, {"a1"})


def test_arimaa_shows_what_repetition_forbids():
    game = arimaa.Game(arimaa.Position.opening())
    for text in ["Ee2n", "ed7s", "Ee3s", "ed6n", "Ee2n", "ed7s", "Ee3s"]:
        game.push(text)
    assert planes(game)["repeated"] == "all"
    assert planes(stepped(game.copy(), "ed6n"))["third_time"] == "all"
    assert planes(stepped(game, "ed6s ed5n ed6n"))["third_time"] == "all"
    game.pop()
    seen = planes(stepped(game, "ed6e ee6w ed6e"))
    assert "third_time" not in seen
    assert not any(name.startswith("barred") for name in seen)


def test_arimaa_shows_a_last_step_that_only_repetition_forbids():
    game = arimaa.Game(arimaa.Position.from_pieces({"b4": "E", "a1": "R", "h8": "r", "g6": "c"}))
    for text in (["Eb4n Eb5e", "cg6e ch6s", "Ec5s Ec4w", "ch5n ch6w"] * 2)[:-1]:
        game.push(text)
    seen = planes(stepped(game, "ch5s ch4n ch5n"))
    assert {name: seen[name] for name in seen if "barred" in name} == {"barred_inward": {"h3"}}


@pytest.mark.parametrize("name", GAMES)
def test_equal_observations_have_equal_masks(name):
    """So the planes hold all that decides what is legal. With few pieces, boards recur."""
    pieces = {"a1": "R", "b1": "E", "h8": "r", "b2": "c"}
    start = "l6/7/7/7/7/7/7/7/5R1 w" if name == "jungle" else arimaa.Position.from_pieces(pieces)
    masks, seen = {}, 0
    for seed in range(1000):
        for game in random_states(GAMES[name](start), seed, most=40):
            mask, seen = game.action_mask().tobytes(), seen + 1
            assert masks.setdefault(game.observation(dtype=np.uint8).tobytes(), mask) == mask
    assert len(masks) < 0.9 * seen


@pytest.mark.parametrize("name", GAMES)
def test_masks_and_notation_agree_with_the_actions(name):
    for game in random_states(GAMES[name](), 1, most=120):
        legal = game.legal_actions()
        assert np.flatnonzero(game.action_mask()).tolist() == legal
        assert [game.parse_action(game.action_text(action)) for action in legal] == legal
    replayed = GAMES[name]()
    for move in game.moves:
        for action in replayed.actions_of(move):
            replayed.push_action(action)
    assert replayed.moves == game.moves


@pytest.mark.parametrize("start", [jungle.Position(), arimaa.Position.opening()])
def test_the_mirror_maps_give_the_arrays_of_the_mirrored_game(start):
    name = "jungle" if isinstance(start, jungle.Position) else "arimaa"
    encoding, chance = trapline.Encoding(name), np.random.default_rng(0)
    game, image = GAMES[name](start), GAMES[name](start.mirrored())
    while game.outcome is None:
        assert np.array_equal(encoding.mirror_observation(game.observation()), image.observation())
        assert np.array_equal(encoding.mirror_policy(game.action_mask()), image.action_mask())
        action = chance.choice(game.legal_actions())
        game.push_action(action)
        image.push_action(encoding.mirror_action(action))
    with pytest.raises(trapline.Error, match="no action -1"):
        encoding.mirror_action([0, -1])
    with pytest.raises(trapline.Error, match="must end in"):
        encoding.mirror_policy(game.observation())


@pytest.mark.parametrize("name", GAMES)
def test_out_is_overwritten_and_returned(name):
    game, encoding = GAMES[name](), trapline.Encoding(name)
    assert (game.observation().dtype, game.observation().shape) == (np.float32, encoding.shape)
    rows = np.full((2, *encoding.shape), 7, np.uint8)
    assert game.observation(out=rows[1]).base is rows
    assert np.array_equal(rows[1], game.observation())
    assert (rows[0] == 7).all()
    mask = np.full(encoding.actions, 7, np.int8)
    assert np.array_equal(game.action_mask(out=mask), game.action_mask())


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.zeros((28, 9, 7)), "float32 or uint8, not float64"),
        (np.zeros((28, 9, 7), ">f4"), "float32 or uint8"),
        (np.zeros((28, 63), np.uint8), r"shape \(28, 9, 7\), not \(28, 63\)"),
        (np.zeros((28, 9, 14), np.uint8)[..., ::2], "contiguous"),
        (np.zeros((28, 9, 7), np.uint8, order="F"), "contiguous"),
        (np.zeros(7057, np.uint8)[1:].view(np.float32).reshape(28, 9, 7), "aligned"),
        (np.frombuffer(bytes(1764), np.uint8).reshape(28, 9, 7), "read-only"),
    ],
)
def test_a_wrong_out_is_refused(out, cause):
    with pytest.raises(trapline.Error, match=cause):
        jungle.Game().observation(out=out)
    assert not out.any()
