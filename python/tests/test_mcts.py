import _thread
import copy
import gc
import pickle
import threading
import weakref

import numpy as np
import pytest
from learners import DEN_IN_ONE, GAMES, opinionated, same_arrays, uniform

import trapline
from trapline import Mcts, arimaa, jungle


def batch(name, size=5):
    env = trapline.VecEnv(name, size)
    for _ in range(41):
        env.step(env.sample_actions())
    return env.games


@pytest.mark.parametrize("name", GAMES)
def test_each_round_is_one_call_for_all_the_games(name):
    calls, games = [], batch(name)

    def evaluate(observations, masks):
        calls.append((observations, masks))
        return uniform(observations, masks)

    found = Mcts(evaluate, simulations=20, dtype=np.uint8).search(games)
    assert (len(calls), calls[0][0].dtype, games) == (21, np.uint8, batch(name))
    assert np.array_equal(calls[0][0], [game.observation() for game in games])
    assert np.array_equal(calls[0][1], [game.action_mask() for game in games])
    assert found.visits.sum(1).tolist() == [20] * 5
    assert np.allclose(found.policy, found.visits / 20)
    assert not found.visits[~calls[0][1]].any()
    assert (found.visits[range(5), found.action] == found.visits.max(1)).all()


@pytest.mark.parametrize("side", ["gold", "silver"])
def test_values_are_signed_by_who_acts(side):
    """Only gold's elephant on e5 is worth anything, and the network says so to whoever acts."""
    names = trapline.Encoding("arimaa").planes
    own, enemy = names.index("own_elephant"), names.index("enemy_elephant")

    def evaluate(observations, masks):
        return np.zeros(masks.shape), observations[:, own, 4, 4] - observations[:, enemy, 3, 4]

    pieces = {"e3": "E", "a1": "R", "h8": "r"}
    position = arimaa.Position.from_pieces(pieces)
    game = arimaa.Game(position if side == "gold" else position.flipped())
    search = Mcts(evaluate, simulations=600)
    while game.ply == 0:
        found = search.search(game)
        game.push_action(found.action[0])
    assert game.pieces().keys() & {"e5" if side == "gold" else "e4"}
    assert found.value[0] > 0.5


def test_a_win_is_proven_whatever_the_network_says():
    game = jungle.Game(DEN_IN_ONE)
    win = game.parse_action("d8d9")

    def blind(observations, masks):
        return np.where(np.arange(252) == win, -np.inf, np.zeros(masks.shape)), -np.ones(len(masks))

    found = Mcts(blind, simulations=3, temperature=5).search([game] * 9)
    assert (set(found.action), set(found.value), set(found.proven)) == ({win}, {1}, {True})
    assert set(found.policy[:, win]) == {1}


def test_rollouts_find_a_goal_of_several_steps():
    game = arimaa.Game(arimaa.Position.from_pieces({"b5": "R", "h8": "r", "h1": "E"}))
    search = Mcts(simulations=500)
    while game.ply == 0:
        game.push_action(search.search(game).action[0])
    assert str(game.outcome) == "gold wins by goal"


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("reuse", [True, False])
def test_a_tree_is_kept_for_a_game_that_has_gone_on(name, reuse):
    search, games = Mcts(opinionated, simulations=50, reuse=reuse), batch(name)
    first = search.search(games)
    for game, action in zip(games, first.action, strict=True):
        game.push_action(action)
    kept = first.visits[range(5), first.action] - 1
    assert kept.all()
    assert (search.search(games[::-1]).visits.sum(1)[::-1] == 50 + reuse * kept).all()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        (lambda logits, values: (-logits, values), False),
        (lambda logits, values: (logits, values + 0.05), False),
        (lambda logits, values: (logits * 1.0001 + 3, values + 0.0001), True),
    ],
)
def test_a_kept_tree_is_dropped_once_the_network_has_changed(name, change, is_kept):
    changes = [lambda *answer: answer]

    def evaluate(observations, masks):
        return changes[-1](*opinionated(observations, masks))

    search, games = Mcts(evaluate, simulations=50), batch(name)
    for game, action in zip(games, search.search(games).action, strict=True):
        game.push_action(action)
    changes.append(change)
    found, afresh = search.search(games), Mcts(evaluate, simulations=50).search(games)
    assert (found.visits.sum(1) > 50).all() if is_kept else same_arrays(found, afresh)


def test_rollouts_keep_their_tree():
    search, games = Mcts(simulations=200), batch("arimaa")
    for game, action in zip(games, search.search(games).action, strict=True):
        game.push_action(action)
    assert (search.search(games).visits.sum(1) > 200).all()


def test_an_object_that_holds_a_search_of_its_own_method_is_collected():
    class Agent:
        def __init__(self):
            self.search = Mcts(self.evaluate, simulations=2)
            self.search.search(jungle.Game())

        def evaluate(self, observations, masks):
            return uniform(observations, masks)

    agent = weakref.ref(Agent())
    gc.collect()
    assert agent() is None


def test_noise_and_temperature_follow_the_seed():
    def actions(**options):
        return (
            Mcts(opinionated, simulations=30, **options)
            .search([jungle.Game()] * 40)
            .action.tolist()
        )

    assert len(set(actions())) == len(set(actions(temperature=1, temperature_moves=0))) == 1
    for chance in {"noise": 0.9}, {"temperature": 1}:
        assert len(set(actions(**chance))) > 3
        assert actions(**chance) == actions(**chance) != actions(**chance, seed=1)


class Tensor:
    """Like PyTorch's, it is an array only once it has no gradient."""

    def __init__(self, array):
        self.array = array

    def detach(self):
        return self

    cpu = detach

    def float(self):
        return self.array


@pytest.mark.parametrize(
    "form",
    [
        lambda logits, values, masks: (logits.astype(np.float16), values.astype(np.float16)),
        lambda logits, values, masks: (logits, values[:, None]),
        lambda logits, values, masks: (np.where(masks, logits, -np.inf), values),
        lambda logits, values, masks: (np.where(masks, logits, np.finfo(float).min), values),
        lambda logits, values, masks: (np.asfortranarray(logits, "f4"), values.repeat(2)[::2]),
        lambda logits, values, masks: [logits.tolist(), values.tolist()],
        lambda logits, values, masks: (Tensor(logits), Tensor(values.squeeze())),
    ],
)
@pytest.mark.parametrize("size", [1, 3])
def test_it_takes_what_networks_return(form, size):
    def exact(observations, masks):
        logits, values = opinionated(observations, masks)
        return logits, np.round(values * 8) / 8

    games = batch("jungle", size)
    found = Mcts(lambda *given: form(*exact(*given), given[1]), simulations=20).search(games)
    assert same_arrays(found, Mcts(exact, simulations=20).search(games))


@pytest.mark.parametrize(
    ("form", "error", "cause"),
    [
        (lambda logits, values: 1 / 0, ZeroDivisionError, "division"),
        (lambda logits, values: None, TypeError, r"a pair \(logits, values\), not None"),
        (lambda logits, values: (values, logits), trapline.Error, r"\(2, 252\), not \(2,\)"),
        (lambda logits, values: (logits.T, values), trapline.Error, r"not \(252, 2\)"),
        (lambda logits, values: (logits, values[:1]), trapline.Error, "values of shape"),
        (lambda logits, values: (logits, ["a", "b"]), TypeError, "values that are numbers"),
        (
            lambda logits, values: (logits, [0, np.nan]),
            trapline.Error,
            "row 1 .* value that is NaN",
        ),
        (lambda logits, values: (logits + np.nan, values), trapline.Error, "logit that is NaN"),
        (lambda logits, values: (logits - np.inf, values), trapline.Error, "every legal action"),
    ],
)
def test_a_wrong_answer_is_an_error_and_the_search_survives_it(form, error, cause):
    forms = [lambda *answer: answer] * 3 + [form]
    search = Mcts(
        lambda *given: forms.pop(0)(*uniform(*given)) if forms else uniform(*given), simulations=9
    )
    with pytest.raises(error, match=cause):
        search.search([jungle.Game()] * 2)
    assert search.search([jungle.Game()] * 2).visits.sum() == 18


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Mcts(simulations=0), trapline.Error, "simulations"),
        (lambda: Mcts(noise=float("nan")), trapline.Error, "noise must be from 0 to 1"),
        (lambda: Mcts(temperature="hot"), TypeError, "temperature"),
        (lambda: Mcts("network"), TypeError, "evaluate must be a function"),
        (lambda: Mcts().search([]), trapline.Error, "no games"),
        (lambda: Mcts().search([jungle.Game(), arimaa.Game()]), trapline.WrongGameError, "arimaa"),
        (lambda: Mcts().search(jungle.Game("3C3/7/7/7/7/7/7/7/l6 b")), trapline.Error, "0 is over"),
    ],
)
def test_wrong_arguments_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_call_from_within_evaluate_is_refused():
    search = Mcts(lambda *_: search.search(jungle.Game()))
    with pytest.raises(trapline.Error, match="busy"):
        search.search(jungle.Game())


def test_a_copy_goes_on_as_the_original_does():
    search, games = Mcts(opinionated, simulations=20, noise=0.5, seed=4), batch("jungle")
    search.search(games)
    twins = copy.deepcopy(search), pickle.loads(pickle.dumps(search))
    found = search.search(games)
    assert all(same_arrays(twin.search(games), found) for twin in twins)
    assert repr(twins[1]) == "Mcts(opinionated, simulations=20, noise=0.5, seed=4)"


def test_a_long_search_shows_progress_and_stops_on_ctrl_c(capsys, monkeypatch):
    monkeypatch.setattr("trapline._learning.mcts._QUIET", 1e-9)
    timer = threading.Timer(1, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        Mcts(simulations=10_000_000).search([arimaa.Game()] * 4)
    assert "/10000000" in capsys.readouterr().err


@pytest.mark.parametrize("name", GAMES)
def test_in_a_match_it_is_batched_across_games(name):
    sizes = []

    def evaluate(observations, masks):
        sizes.append(len(masks))
        return opinionated(observations, masks)

    def play(**options):
        player = Mcts(evaluate, simulations=4, noise=0.25)
        result = trapline.match(
            name, player, "easy", games=6, max_moves=8, progress=False, **options
        )
        assert (result.a.name, result.a.forfeits) == ("mcts(evaluate)", 0)
        return [game.game for game in result.games]

    together = play()
    assert max(sizes) == 6
    assert together == play(parallel=1)


def test_rollouts_beat_easy():
    # Under the standard limit nearly every rollout is drawn, and tells nothing.
    options = {"games": 20, "rules": "no_capture_limit=200", "progress": False}
    result = trapline.match("jungle", Mcts(simulations=100), "easy", **options)
    assert result.a.tally.wins >= result.a.tally.losses + 8


def test_an_error_of_evaluate_ends_a_match():
    with pytest.raises(ZeroDivisionError):
        trapline.match("jungle", Mcts(lambda *_: 1 / 0), "easy", games=4, progress=False)
