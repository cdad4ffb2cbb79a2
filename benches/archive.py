"""The Arimaa games to measure on. Run by itself, it prints positions from them.

TRAPLINE_ARCHIVE names an archive as arimaa.com publishes it, such as allgames202602.tgz, or the
table inside one. Without it, the games are those in TRAPLINE_DATA, or else the engine's own.
"""

import os
import tarfile
import warnings
from itertools import islice
from pathlib import Path

import trapline
from trapline import arimaa

MOST_GAMES = 2000
OWN_GAMES = 30
POSITIONS = 2000


def table(path: Path | None = None) -> list[str]:
    """The header, and then the rows of the first games that read without a fault."""
    if path is None and "TRAPLINE_ARCHIVE" in os.environ:
        path = Path(os.environ["TRAPLINE_ARCHIVE"])
    elif path is None and "TRAPLINE_DATA" in os.environ:
        path = Path(os.environ["TRAPLINE_DATA"]) / "public" / "arimaa_archive.tsv"
    if path is None:
        return ["id\tresult\ttermination\tmovelist", *map(own_game, range(OWN_GAMES))]
    # Only the moves matter, so a name in another encoding may be spoilt.
    header, *rows = content(path).decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\n")
    good = list(islice((row for row in rows if is_sound(header, row)), MOST_GAMES))
    if not good:
        raise SystemExit(f"error: {path} has no games in the form of arimaa.com's archive")
    return [header, *good]


def games(path: Path | None = None) -> list[arimaa.Game]:
    records = trapline.parse_games("\n".join(table(path)))
    return [record.game for record in records if isinstance(record.game, arimaa.Game)]


def content(path: Path) -> bytes:
    try:
        if not tarfile.is_tarfile(path):
            return path.read_bytes()
        with tarfile.open(path) as packed:
            return b"\n".join(file.read() for file in map(packed.extractfile, packed) if file)
    except (OSError, EOFError, tarfile.TarError) as why:
        raise SystemExit(f"error: cannot read {path}: {why}") from None


def is_sound(header: str, row: str) -> bool:
    """Whether the row is a game with turns, under today's rules."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            [record] = trapline.parse_games(f"{header}\n{row}\n")
        except (ValueError, Warning):
            return False
    return "movelist" in header.split("\t") and record.game.ply > 2


def own_game(seed: int) -> str:
    game, entries = arimaa.Game(), []
    while (end := game.outcome) is None:
        label = f"{game.ply // 2 + 1}{'wb'[game.ply % 2]}"
        found = trapline.search(game, nodes=300, level="easy" if game.ply < 6 else None, seed=seed)
        game.push(found.move)
        entries.append(f"{label} {game.last_move}")
    reason = {"goal": "g", "elimination": "e", "immobilization": "m"}[end.reason]
    return "\t".join([str(seed), "w" if end.winner == "gold" else "b", reason, "\\n".join(entries)])


if __name__ == "__main__":
    positions = [it for game in games() for it in game.positions[2:] if it.outcome is None]
    print(*positions[:: len(positions) // POSITIONS | 1], sep="\n")
