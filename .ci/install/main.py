"""A user's program: it plays, draws and stores a game, and steps a batch."""

from importlib import resources

import trapline
from trapline import arimaa

game = arimaa.Game(arimaa.Position.opening())
game.push(trapline.search(game, level="easy").move)
assert "<svg" in game.svg()
trapline.write_games("game.pgn", [game])
assert [record.game for record in trapline.read_games("game.pgn")] == [game]

env = trapline.VecEnv("jungle", 4)
assert env.step(env.sample_actions()).player.tolist() == [1, 1, 1, 1]
assert all((resources.files(trapline) / name).is_file() for name in ("py.typed", "jungle.pyi"))
