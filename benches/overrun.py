"""How far a timed search passes its limit, from Python. Run it with `make bench-python`."""

import time

import trapline
from trapline import arimaa, jungle

SEARCHES = 100


def overruns(
    new_game: type[jungle.Game | arimaa.Game], seconds: float, threads: int
) -> list[float]:
    """Each call makes and frees a table, so this includes the system's time for that."""
    game, found = new_game(), list[float]()
    while len(found) < SEARCHES:
        started = time.perf_counter()
        result = trapline.search(game, seconds=seconds, threads=threads, seed=len(found))
        found.append(time.perf_counter() - started - seconds)
        game.push(str(result.move))
        if game.outcome is not None:
            game = new_game()
    return found


def main() -> None:
    print("| game | limit | threads | worst overrun, ms |\n|---|--:|--:|--:|")
    for name, new_game in (("Jungle", jungle.Game), ("Arimaa", arimaa.Game)):
        for seconds, threads in ((0.001, 1), (0.05, 1), (0.05, 2)):
            worst = max(overruns(new_game, seconds, threads))
            print(f"| {name} | {seconds * 1000:.0f} ms | {threads} | {worst * 1000:.1f} |")


if __name__ == "__main__":
    main()
