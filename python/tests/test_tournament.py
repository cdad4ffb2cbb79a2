import math
import pickle
from functools import partial

import pytest

import trapline
from trapline import Player

tournament = partial(trapline.tournament, "jungle", games=2, max_moves=20, progress=False)


def first_move(game):
    return game.legal_moves()[0]


def resigns(game):
    return "resign"


def test_a_round_robin_rates_every_player_against_the_first():
    result = tournament(iter([resigns, "normal", Player(first_move, name="hasty")]), max_moves=500)
    assert [(it.name, it.tally.wins) for it in result.ratings] == [
        ("normal", 4),
        ("hasty", 2),
        ("resigns", 0),
    ]
    best, _, anchor = (it.elo for it in result.ratings)
    assert best.low < best.value < best.high == math.inf
    assert (anchor.low, anchor.value, anchor.high) == (0, 0, 0)
    assert [(it.a.name, it.b.name) for it in result.matches][1:] == [
        ("resigns", "hasty"),
        ("normal", "hasty"),
    ]
    assert repr(result).startswith("<TournamentResult of 6 games: 'normal' +")
    assert str(result).splitlines()[1].endswith("100.0%  normal")
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_gauntlet_has_the_games_of_its_matches():
    result = tournament(["easy", "normal", first_move], gauntlet=True, seed=3, parallel=2)
    alone = partial(trapline.match, "jungle", "easy", **tournament.keywords, seed=3)
    games = [it.game for opponent in ("normal", first_move) for it in alone(opponent).games]
    assert [it.game for it in result.games] == games


def test_a_file_resumes_with_one_more_player_but_not_with_another(tmp_path):
    play = partial(tournament, file=tmp_path / "games.jsonl.gz")
    odd = Player("easy", name=' 甲 "1"\n')
    players = [odd, lambda game: first_move(game), lambda game: resigns(game)]
    play(players)
    result = play([*players, "normal"])
    assert [it.resumed for it in result.matches] == [2, 2, 0, 2, 0, 0]
    assert len({it.name for it in result.ratings}) == 4
    with pytest.raises(trapline.Error, match="another player"):
        play([odd, players[2], players[1], "normal"])


def test_progress_counts_all_the_games_and_names_who_forfeits(capsys):
    result = tournament(["easy", "normal", Player(lambda game: "a1", name="lost")], progress=True)
    err = capsys.readouterr().err
    assert "6/6" in err
    assert 'normal against lost: game 2: lost forfeits: illegal move "a1"' in err
    assert (result.ratings[2].forfeits, "lost (4 forfeited)" in str(result)) == (4, True)


@pytest.mark.parametrize("players", ["easy", {"easy", "normal"}, {"a": "easy"}, first_move])
def test_the_players_come_as_a_list(players):
    with pytest.raises(TypeError, match="a list of players"):
        tournament(players)


def test_one_player_is_too_few():
    with pytest.raises(trapline.Error, match="from 2 to 100 players, not 1"):
        tournament(["easy"])
