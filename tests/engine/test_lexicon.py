import pickle
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import HAN

import wordgrid as wg
from wordgrid.lexicon import storage
from wordgrid.lexicon.word_list import WordList

word_sets = st.sets(st.text("abc", min_size=1, max_size=6)) | st.sets(
    st.text(HAN, min_size=1, max_size=3), min_size=40, max_size=90
)
WORDS = ["bat", "bats", "cat", "cats", "niño"]
BYTES = storage.to_bytes(wg.Lexicon(WORDS).graph)


def prefixes(words):
    return {word[:end] for word in words for end in range(len(word) + 1)}


@given(word_sets, word_sets)
def test_a_lexicon_is_the_set_of_its_words(words, others):
    lexicon, starts = wg.Lexicon([*words, *words]), prefixes(words)
    assert list(lexicon) == sorted(words)
    assert len(lexicon) == len(words)
    for probe in starts | others:
        assert (probe in lexicon) == (probe in words)
        assert lexicon.has_prefix(probe) == (probe in starts)
    assert pickle.loads(pickle.dumps(lexicon)) == lexicon


@given(word_sets)
def test_the_graph_is_the_smallest_possible(words):
    starts, lexicon = prefixes(words) | {""}, wg.Lexicon(words)
    endings = {frozenset(w[len(p) :] for w in words if w.startswith(p)) for p in starts}
    assert (lexicon.trie_nodes, lexicon.dawg_nodes) == (len(starts), len(endings))


@pytest.mark.parametrize(("name", "size"), [("english", 254_662), ("common", 65_184)])
def test_built_in_lists(name, size):
    lexicon = wg.Lexicon.builtin(name)
    assert len(lexicon) == size
    assert {"color", "colour", "quiet"} <= set(lexicon)
    assert lexicon.graph.alphabet == "abcdefghijklmnopqrstuvwxyz"
    assert lexicon.dawg_nodes < lexicon.trie_nodes
    assert wg.Lexicon(lexicon) == lexicon


def test_saving_and_reading(tmp_path):
    wg.Lexicon(WORDS).save(tmp_path / "any name")
    assert list(wg.Lexicon.read(tmp_path / "any name")) == WORDS
    assert [file.name for file in tmp_path.iterdir()] == ["any name"]


def test_a_version_1_file_still_opens():
    assert list(wg.Lexicon.read(Path(__file__).parent / "version-1.wgl")) == WORDS


def read(tmp_path, data):
    (tmp_path / "list.wgl").write_bytes(data)
    return wg.Lexicon.read(tmp_path / "list.wgl")


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def test_every_truncation_is_refused(tmp_path):
    for size in range(1, len(BYTES)):
        with pytest.raises(wg.InputError, match=r"list\.wgl: the lexicon is truncated"):
            read(tmp_path, BYTES[:size])


def test_every_changed_byte_is_refused(tmp_path):
    for at in range(len(BYTES)):
        with pytest.raises(wg.InputError, match=r"list\.wgl: the lexicon is"):
            read(tmp_path, BYTES[:at] + bytes([BYTES[at] ^ 0x41]) + BYTES[at + 1 :])


def test_a_newer_version_is_refused(tmp_path):
    with pytest.raises(wg.InputError, match=r"newer format \(version 2"):
        read(tmp_path, sealed(BYTES[:8] + b"\2" + BYTES[9:-4]))


def test_damage_behind_a_good_checksum_cannot_crash_a_search():
    refused = 0
    for at in range(12, len(BYTES) - 4):
        for value in (0, 1, 2, 5, 9, 255):
            try:
                graph = storage.from_bytes(sealed(BYTES[:at] + bytes([value]) + BYTES[at + 1 : -4]))
            except wg.InputError:
                refused += 1
                continue
            lexicon = wg.Lexicon([])._adopt(graph)
            assert list(lexicon) == sorted(set(lexicon))
            assert wg.solve("cb/at/xs", lexicon).score == wg.score_boards(["cb/at/xs"], lexicon)[0]
    assert refused > len(BYTES)


def test_a_word_past_the_limit_is_refused():
    with pytest.raises(wg.InputError, match="limit of 10,000 letters"):
        wg.Lexicon(["a" * 10_001])


def test_a_long_list_keeps_its_spellings_from_one_board_to_the_next():
    entries = ["Cat", *("x" * count for count in range(3, 2000)), "CAT", "cát", "Dog"]
    listed, rules = WordList("", entries), wg.Rules.preset("boggle")
    assert listed.spellings(rules, ["cat"]) == {"cat": ["Cat"]}
    assert listed.spellings(rules, ["dog", "xxx"]) == {"xxx": ["xxx"], "dog": ["Dog"]}
    assert listed.spellings(replace(rules, fold_accents=True), ["cat"]) == {"cat": ["Cat", "cát"]}
    assert listed.spellings(rules, []) == {}


@pytest.mark.parametrize("name", ["english", "common", "everyday"])
def test_the_built_in_lists_have_borrowed_and_recent_words(name):
    words = ["cafe", "cliche", "fiance", "entree", "matinee", "app", "apps", "intro", "wifi"]
    assert [word for word in words if word not in wg.Lexicon.builtin(name)] == []
