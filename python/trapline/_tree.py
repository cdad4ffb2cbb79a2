"""A game with its variations."""

from typing import Any, TypeAlias

from . import _native, arimaa, jungle
from ._errors import Error

_Move: TypeAlias = arimaa.Move | jungle.Move
_Notes: TypeAlias = tuple[str | None, str | None, bytes, int | None]
# The row of a node's parent, the node's move, and its notes.
_Row: TypeAlias = tuple[int, str | None, _Notes]


class Node:
    """A move in the tree of a game, or its start. `record.tree()` gives the start.

    >>> import trapline
    >>> root = trapline.Record({}, trapline.jungle.Game()).tree()
    >>> rat, elephant = root.add("g3g4"), root.add("a3a4")
    >>> elephant.comment = "Slower."
    >>> [str(child.move) for child in root.children]
    ['g3g4', 'a3a4']
    """

    __slots__ = ("_id", "_tree", "comment", "intro", "marks", "score")

    comment: str
    """The comment after the move, or "". The root's introduces the game."""
    intro: str
    """The comment before the first move of a variation, or ""."""
    marks: list[int]
    """PGN's numbers for marks: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`."""
    score: int | None
    """An engine's score after the move, for the first player, in hundredths. A win that is forced
    in `n` plies is `30_000 - n`, and a loss minus that."""

    def __init__(self, tree: "Tree", number: int) -> None:
        if not isinstance(tree, Tree):
            raise TypeError("a Node comes from record.tree() or node.add()")
        comment, intro, marks, self.score = tree.native.notes(number)
        self.comment, self.intro, self.marks = comment or "", intro or "", list(marks)
        self._tree, self._id = tree, number

    @property
    def move(self) -> _Move | None:
        """The move that leads here. The root has none."""
        played = self._tree.native.played(self._id)
        return None if played is None else self._tree.move_type(played)

    @property
    def parent(self) -> "Node | None":
        """The node before this one. The root has none."""
        parent = self._tree.native.parent(self._id)
        return None if parent is None else self._tree.node(parent)

    @property
    def children(self) -> "list[Node]":
        """A new list of the moves from here. The first goes on with this node's line."""
        return [self._tree.node(child) for child in self._tree.native.children(self._id)]

    def add(self, move: _Move | str) -> "Node":
        """The child that plays a move. If no child reaches the same position, a new one goes last.

        Raises:
            ParseError: The text is not a move.
            IllegalMoveError: The move is illegal here.
        """
        if not isinstance(move, str | self._tree.move_type):
            # The game has the words for a move of the other game, or for any other value.
            self.game().push(move)  # type: ignore[arg-type]
        return self._tree.node(self._tree.native.add(self._id, str(move), False))

    def promote(self) -> None:
        """Make this node its parent's first child."""
        self._tree.native.promote(self._id)

    def remove(self) -> None:
        """Take this node, and all that follows it, out of the tree."""
        if self.parent is None:
            raise Error("the root cannot be removed")
        self._tree.native.remove(self._id)
        self._tree.removed[self._id] = None

    def game(self) -> arimaa.Game | jungle.Game:
        """A new game, played from the start up to here."""
        return self._tree.native.game(self._id)

    def __repr__(self) -> str:
        count = len(self._tree.native.children(self._id))
        return (
            f"<Node {self.move or 'at the start'}, {count} {'child' if count == 1 else 'children'}>"
        )

    def __copy__(self) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._tree, self._id)


class Tree:
    """What the nodes of one tree share. The native tree has the moves, and the nodes the notes."""

    def __init__(self, native: _native.Tree) -> None:
        self.native = native
        self.move_type: type[_Move] = (
            jungle.Move if isinstance(native.game(0), jungle.Game) else arimaa.Move
        )
        self.nodes: dict[int, Node] = {}
        self.removed: dict[int, None] = {}
        # After a pickle, each node's number under the one that it had before.
        self.renumbered: dict[int, int] = {}

    def node(self, number: int) -> Node:
        if number not in self.nodes:
            self.nodes[number] = Node(self, number)
        return self.nodes[number]

    def with_notes(self) -> _native.Tree:
        """The native tree, with the notes that the nodes have now."""
        for number, node in self.nodes.items():
            try:
                notes = node.comment or None, node.intro or None, list(node.marks), node.score
                self.native.set_notes(number, notes)
            except (TypeError, OverflowError) as error:
                kinds = "str comments, marks from 0 to 255, and a 32-bit int or None as its score"
                raise TypeError(f"{node!r} must have {kinds}") from error
        return self.native

    def rows(self) -> dict[int, _Row]:
        """A flat row for each node, parents first, so that nothing recurses to a game's depth."""
        tree, waiting = self.with_notes(), [*self.removed, 0]
        rows: dict[int, _Row] = {}
        places: dict[int | None, int] = {None: 0}
        while waiting:
            node = waiting.pop()
            places[node] = len(rows)
            rows[node] = places[tree.parent(node)], tree.played(node), tree.notes(node)
            waiting += reversed(tree.children(node))
        return rows

    def __getstate__(self) -> tuple[object, dict[int, _Row], list[int]]:
        return self.native.game(0), self.rows(), list(self.removed)

    def __setstate__(self, state: tuple[Any, dict[int, _Row], list[int]]) -> None:
        start, rows, removed = state
        Tree.__init__(self, _native.Tree.of_game(start))
        for old, (parent, played, notes) in rows.items():
            if played is not None and parent >= len(self.renumbered):
                raise Error("a stored node comes before its parent")
            new = 0 if played is None else self.native.add(parent, played, True)
            self.native.set_notes(new, notes)
            self.renumbered[old] = new
        for old in removed:
            _restored(self, old).remove()


def _restored(tree: Tree, number: int) -> Node:
    return tree.node(tree.renumbered[number])
