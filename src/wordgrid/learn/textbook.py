"""Word Search I and II, as a learner should read them. The visualizer runs this very code.

A board is a list of rows, and a row is a list of tiles. A hole is a cell that is always `USED`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordgrid.learn.depth import room_to_recurse

Board = list[list[str]]
Moves = Sequence[tuple[int, int]]

FOUR: Moves = [(-1, 0), (0, -1), (0, 1), (1, 0)]
EIGHT: Moves = [*FOUR, (-1, -1), (-1, 1), (1, -1), (1, 1)]  # for Boggle, pass these as `moves`
USED = "#"


def cells(board: Board) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(board) for c in range(len(row))]


def neighbours(board: Board, r: int, c: int, moves: Moves) -> list[tuple[int, int]]:
    near = [(r + down, c + right) for down, right in moves]
    return [(r, c) for r, c in near if 0 <= r < len(board) and 0 <= c < len(board[r])]


def exist(board: Board, word: str, moves: Moves = FOUR) -> bool:
    """Word Search I: can `word` be traced? The board itself records which cells are in use."""

    def visit(r: int, c: int, done: int) -> bool:
        tile = board[r][c]
        if tile == USED:
            return False
        if not word.startswith(tile, done):
            return False
        try:
            board[r][c] = USED
            done += len(tile)
            if done == len(word):
                return True
            for r2, c2 in neighbours(board, r, c, moves):
                if visit(r2, c2, done):
                    return True
            return False
        finally:
            board[r][c] = tile

    with room_to_recurse(len(word)):
        return any(visit(r, c, 0) for r, c in cells(board))


def exist_with_visited(board: Board, word: str, moves: Moves = FOUR) -> bool:
    """Word Search I with a visited array. The board is only read, so threads can share it."""
    visited = [[tile == USED for tile in row] for row in board]

    def visit(r: int, c: int, done: int) -> bool:
        if visited[r][c] or not word.startswith(board[r][c], done):
            return False
        done += len(board[r][c])
        if done == len(word):
            return True
        visited[r][c] = True
        for r2, c2 in neighbours(board, r, c, moves):
            if visit(r2, c2, done):
                return True
        visited[r][c] = False
        return False

    with room_to_recurse(len(word)):
        return any(visit(r, c, 0) for r, c in cells(board))


class Trie:
    """A set of words, as a tree of their prefixes. Each node is itself a trie."""

    def __init__(self) -> None:
        self.children: dict[str, Trie] = {}
        self.word: str | None = None

    def insert(self, word: str) -> None:
        node = self
        for letter in word:
            if letter not in node.children:
                node.children[letter] = Trie()
            node = node.children[letter]
        node.word = word

    def follow(self, letters: str) -> "Trie | None":
        node = self
        for letter in letters:
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node

    def search(self, word: str) -> bool:
        node = self.follow(word)
        return node is not None and node.word is not None

    def starts_with(self, prefix: str) -> bool:
        node = self.follow(prefix)
        return node is not None and (node.word is not None or bool(node.children))

    def prune(self, letters: str) -> None:
        """Cut off the nodes along `letters` that no longer lead to any word."""
        child = self.children[letters[0]]
        if len(letters) > 1:  # a tile such as Qu
            child.prune(letters[1:])
        if child.word is None and not child.children:
            del self.children[letters[0]]

    def count_nodes(self) -> int:
        """How many nodes there are, this one included."""
        count, waiting = 0, [self]
        while waiting:
            count += 1
            waiting.extend(waiting.pop().children.values())
        return count


class Swept(NamedTuple):
    words: list[str]
    nodes_before: int
    nodes_after: int


def find_words(
    board: Board, words: Iterable[str], moves: Moves = FOUR, prune: bool = True
) -> Swept:
    """Word Search II: which of `words` can be traced? One sweep follows them all in a trie."""
    trie, found = Trie(), []
    for word in words:
        trie.insert(word)

    def visit(r: int, c: int, parent: Trie) -> None:
        tile = board[r][c]
        if tile == USED:
            return
        node = parent.follow(tile)
        if node is None:
            return
        try:
            board[r][c] = USED
            if node.word is not None:
                found.append(node.word)
                node.word = None
            for r2, c2 in neighbours(board, r, c, moves):
                visit(r2, c2, node)
        finally:
            board[r][c] = tile
        if prune:
            parent.prune(tile)

    nodes_before = trie.count_nodes()
    with room_to_recurse(min(nodes_before, len(cells(board)))):
        for r, c in cells(board):
            visit(r, c, trie)
    return Swept(sorted(found), nodes_before, trie.count_nodes())


class Filtered(NamedTuple):
    kept: list[str]
    dropped: int


def prefilter(board: Board, words: Sequence[str]) -> Filtered:
    """Drop each word that needs more of some letter than the board has.

    That also drops every word that is too long. It counts letters and not cells, since Qu is two.
    """
    supply = Counter("".join(tile for row in board for tile in row if tile != USED))
    on_board = set(supply)
    kept = [
        word
        for word in words
        if on_board.issuperset(word) and all(word.count(x) <= supply[x] for x in set(word))
    ]
    return Filtered(kept, len(words) - len(kept))
