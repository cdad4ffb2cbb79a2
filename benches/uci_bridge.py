"""Makes a UCI engine of the Jungle engine in xmiao76/claude_cc_jungle_web, for `trapline match`.

Usage: python3 benches/uci_bridge.py PATH/TO/jungle protocol

That engine's squares are `column,row`, counted from 0 at a9. It takes one limit for a search, and
does not listen while it searches.
"""

import subprocess
import sys
from typing import IO

FILES = "abcdefg"
RANKS = 9
# Its letters for the pieces run from A to H, in the order of their ranks.
PIECES = str.maketrans("RCDWPTLErcdwptle", "ABCDEFGHabcdefgh", "/")
EMPTY_SQUARES = str.maketrans({str(count): "." * count for count in range(1, 8)})


def to_peer(move: str) -> str:
    squares = (move[0], move[1]), (move[2], move[3])
    return ",".join(f"{FILES.index(file)},{RANKS - int(rank)}" for file, rank in squares)


def from_peer(move: str) -> str:
    if move == "none":
        return "0000"
    numbers = [int(number) for number in move.split(",")]
    return "".join(f"{FILES[column]}{RANKS - row}" for column, row in (numbers[:2], numbers[2:]))


def position(words: list[str]) -> str:
    cut = words.index("moves") if "moves" in words else len(words)
    start, moves = words[:cut], words[cut + 1 :]
    if start == ["startpos"]:
        return " ".join(["position startpos moves", *map(to_peer, moves)])
    # The peer takes moves only from the start position, so they are made here.
    _, ranks, side, quiet, *_ = [*start, "0"]
    board, plies = list(ranks.translate(PIECES).translate(EMPTY_SQUARES)), int(quiet)
    for move in moves:
        column, row, to_column, to_row = map(int, to_peer(move).split(","))
        origin, target = len(FILES) * row + column, len(FILES) * to_row + to_column
        plies = plies + 1 if board[target] == "." else 0
        board[origin], board[target] = ".", board[origin]
    blue_moves = (side == "b") == (len(moves) % 2 == 0)
    return f"position board {''.join(board)} {'K' if blue_moves else 'B'} {plies}"


def relay(answers: IO[str], last: str) -> None:
    """Passes the peer's lines on, up to one that starts with `last`."""
    for line in answers:
        word, _, rest = line.strip().partition(" ")
        if word == "error":
            sys.exit(f"the peer says: {rest}")
        print(f"bestmove {from_peer(rest)}" if word == "bestmove" else line.strip(), flush=True)
        if word == last:
            return
    sys.exit("the peer has exited")


def translate(orders: IO[str], answers: IO[str]) -> None:
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name bridged Jungle engine\nuciok", flush=True)
            case ["isready"]:
                print("isready", file=orders)
                relay(answers, "readyok")
            case ["ucinewgame"]:
                print("newgame", file=orders)
            case ["position", *words]:
                print(position(words), file=orders)
            case ["go", "movetime" | "nodes" | "depth" as limit, amount]:
                print("go", limit, amount, file=orders)
                relay(answers, "bestmove")
            case ["go", *_]:
                sys.exit("the peer takes exactly one of movetime, nodes and depth")
            case ["setoption", *_]:
                sys.exit("the peer has no options")
            case ["quit"]:
                return


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    pipe = subprocess.PIPE
    with subprocess.Popen(sys.argv[1:], stdin=pipe, stdout=pipe, text=True, bufsize=1) as peer:
        assert peer.stdin
        assert peer.stdout
        translate(peer.stdin, peer.stdout)


if __name__ == "__main__":
    main()
