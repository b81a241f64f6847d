"""Boards a second, from strings and from an array, beside a peer and on two threads.

The peer is danvk/hybrid-boggle's C++ scorer if `cpp_boggle` can be imported, and otherwise plain
recursive Python on a hundredth of the boards.
"""

from functools import partial
from importlib.util import find_spec
from math import isqrt

from boards import BEST, as_array, workloads
from measure import arguments, best_times, header, row

import wordgrid as wg


def hybrid_boggle(word_file):
    import cpp_boggle

    trie = cpp_boggle.Trie.create_from_file(str(word_file))
    scorers = {16: cpp_boggle.Boggler44, 25: cpp_boggle.Boggler55}
    return lambda boards: list(map(scorers[len(boards[0])](trie).score, boards))


def recursive_python(words):
    points, root = wg.Rules.preset("boggle").score, {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[None] = word

    def score(board):
        side, found = isqrt(len(board)), set()
        free = {divmod(at, side): "qu" if tile == "q" else tile for at, tile in enumerate(board)}

        def visit(r, c, node):
            tile = free[r, c]
            for letter in tile:
                if (node := node.get(letter)) is None:
                    return
            found.add(node.get(None, ""))
            del free[r, c]
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    if (r + dr, c + dc) in free:
                        visit(r + dr, c + dc, node)
            free[r, c] = tile

        for r, c in list(free):
            visit(r, c, root)
        return sum(points(len(word)) for word in found)

    return lambda boards: list(map(score, boards))


def whole_boards(words, name, peer, share):
    header("boards", name, "strings", "ratio", "array", "ratio", "two threads", "ratio to one")
    for kind, boards in workloads().items():
        sample, array = boards[::share], as_array(boards)
        if peer(sample) != wg.score_boards(array[::share], words).tolist():
            raise SystemExit(f"{name} gives other scores for {kind}")
        theirs, *ours = best_times(
            partial(peer, sample),
            partial(wg.score_boards, boards, words, workers=1),
            partial(wg.score_boards, array, words, workers=1),
            partial(wg.score_boards, array, words, workers=2),
        )
        theirs = len(sample) / theirs
        strings, one, two = (len(boards) / time for time in ours)
        cells = [kind, f"{theirs:,.0f}"]
        for rate, base in (strings, theirs), (one, theirs), (two, one):
            cells += [f"{rate:,.0f}", f"{rate / base:.1f}×"]
        row(*cells)


def changes(words, name, peer):
    header("every change of", name, "`score_changes`", "ratio")
    for size, board in BEST.items():
        letters, scores = wg.score_changes(board, words)
        boards = [board[:at] + new + board[at + 1 :] for at in range(len(board)) for new in letters]
        if peer(boards) != scores.ravel().tolist():
            raise SystemExit(f"{name} gives other scores for the {size}")
        theirs, ours = best_times(
            partial(peer, boards), partial(wg.score_changes, board, words), rounds=20
        )
        row(
            f"the best {size}",
            f"{theirs * 1e3:.1f} ms",
            f"{ours * 1e3:.2f} ms",
            f"{theirs / ours:.1f}×",
        )


def main():
    word_file = arguments(__doc__).parse_args().words
    words = wg.Lexicon.read(word_file)
    if find_spec("cpp_boggle"):
        name, peer, share = "hybrid-boggle", hybrid_boggle(word_file), 1
    else:
        name, peer, share = "recursive Python", recursive_python(words), 100

    whole_boards(words, name, peer, share)
    changes(words, name, peer)


if __name__ == "__main__":
    main()
