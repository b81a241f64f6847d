"""The reader's four laws, on material that is chosen to look like decoration."""

import re
from string import ascii_lowercase

import pytest
from decorations import GRIDS, LISTS
from effort import given_mostly_answered, tried
from hypothesis import assume, given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.reading import Kind, ReadOptions, parse_with
from wordgrid.reading.names import Role, role_of
from wordgrid.reading.themes import parse_themes
from wordgrid.system.errors import Tie

AWKWARD = [
    "word",
    "words",
    "term",
    "page",
    "list",
    "spelling",
    "bee",
    "week",
    "unit",
    "level",
    "title",
    "theme",
    "clue",
    "hint",
    "answer",
    "total",
    "name",
    "date",
    "and",
    "the",
    "of",
    "by",
    "is",
    "are",
    "find",
    "these",
    "hidden",
    "vocabulary",
    "puzzle",
    "set",
    "no",
    "note",
    "question",
    "o",
    "a",
    "i",
    "red",
    "blood",
    "cell",
    "niño",
    "кошка",
    "x-ray",
    "don't",
    "R2D2",
]
NAMES = ["Martin Luther King Jr.", "E. coli", "T. rex", "K. Vale", "A. Reed", "St. Louis", "C-3PO"]
NAMES += ["Apollo 11", "Apollo 13", "7 Up", "3 bears", "3 pigs", "Route 66", "1984", "WWII"]
NAMES += ["Week 12 Spelling", "Page 2", "Hello there world!", "All that glitters is not gold."]

phrases = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map(" ".join)
cased = st.builds(
    lambda text, case: case(text), phrases, st.sampled_from([str, str.title, str.upper])
)
# Lines of lone letters are a grid's.
entries = (cased | st.sampled_from(NAMES)).filter(lambda text: len(text) > 2 * text.count(" ") + 2)
entries = entries.filter(lambda text: not re.match(r"\w \w\b", text))
lists = st.lists(entries, min_size=2, max_size=12, unique=True)
many = tried(4)

NOISE = [
    "\n",
    "\n\n",
    " ",
    "   ",
    "1. ",
    "2. ",
    "3. ",
    "a) ",
    "b) ",
    "• ",
    "# ",
    "c a t\n",
    "---\n",
]
NOISE += [" - ", ": ", ", ", "(n)", "______", "['a']", "Word,Clue\n", "pers\n", *',;\t/|"“”.']
noise = st.lists(entries | st.sampled_from(NOISE), max_size=20).map("".join)


@st.composite
def boards(draw):
    row = st.text("cdefhlmnprst", min_size=(width := draw(st.integers(3, 7))), max_size=width)
    return list(map(list, draw(st.lists(row, min_size=3, max_size=7))))


@st.composite
def texts(draw, forms=tuple(LISTS), grids=tuple(GRIDS)):
    text = LISTS[draw(st.sampled_from(forms))](draw(lists))
    if draw(st.booleans()):
        return text
    title, grid = draw(st.just("") | entries), GRIDS[draw(st.sampled_from(grids))](draw(boards()))
    return draw(st.sampled_from(["\n", "\n\n"])).join([title, grid, text])


def letters(text):
    return sorted(filter(str.isalnum, text.lower()))


def assert_accounted_for(text, reading, words):
    assert "".join(part.source for part in reading.parts) == text
    said = {part.line for part in reading.left_out}
    for part in reading.parts:
        if part.source.strip() and part.kind is not Kind.LITERAL:
            assert part.line == text.count("\n", 0, part.start) + 1
        if part.kind is Kind.MARKER:
            assert not re.search(r"[^\W\d_]{4}", re.sub("(?i).*:|```.*|[ivx]+", "", part.source))
        elif part.kind.nouns:
            assert part.line in said
        elif part.kind in (Kind.ENTRY, Kind.TITLE) and part.source:
            assert letters(part.source) == letters(part.text)
    assert sorted(p.text for p in reading.parts if p.kind is Kind.ENTRY) == sorted(words)
    assert [p.text for p in reading.parts if p.kind is Kind.TITLE] == [reading.title] * bool(
        reading.title
    )


@given_mostly_answered(
    0.2, texts() | noise, st.sampled_from(["board", "words", None]), st.booleans(), times=14
)
def test_1_nothing_vanishes(text, expect, clues):
    reading = wg.parse(text, expect, clues=clues)
    assert_accounted_for(text, reading, reading.words or [])
    if rows := "".join(part.source for part in reading.parts if part.kind is Kind.TILES):
        assert letters(rows) == letters("".join(t or "" for row in reading.rows for t in row.tiles))


@given_mostly_answered(
    0.05, texts() | noise, st.sampled_from([None, "columns", "rows", "pairs", "blocks"])
)
def test_1_nothing_vanishes_from_themes(text, layout):
    themes = parse_themes(text, ReadOptions(layout=layout))
    assert_accounted_for(text, themes.reading, [word for each in themes for word in each.words])


def structure(text, expect):
    try:
        return [(part.kind, len(part.source)) for part in wg.parse(text, expect).parts]
    except wg.InputError:
        return None


# Lettering counts up, a literal has keywords, and names count in a header or before a colon.
BY_SHAPE = [
    name
    for name, form in LISTS.items()
    if re.match(
        r"plain|double|title|worksheet|headings$|commas|gaps|marked [^a-z]*(\{n\})?[^a-z]*$", name
    )
]


@given_mostly_answered(
    0.4,
    texts(BY_SHAPE, ("spaced", "packed", "commas", "numbers")),
    st.permutations(ascii_lowercase),
    st.sampled_from(["board", "words"]),
)
def test_2_shape_decides_and_not_vocabulary(text, others, expect):
    # A lone letter may be a bullet or lettering, q may be half of Qu, and x a size's sign.
    fixed = set("abioqux")
    changed = [letter for letter in ascii_lowercase if letter not in fixed]
    old, new = "".join(changed), "".join(letter for letter in others if letter not in fixed)
    cipher = text.translate(str.maketrans(old + old.upper(), new + new.upper()))
    is_a_table = re.search(r"[,\t]|\S  ", text)  # whose first row may be names
    assume(
        not is_a_table
        or not re.search(
            r"(?i)word|term|answer|voc|clue|hint|question|level|no|list|theme|title|puzzle", text
        )
    )
    assume(not re.search(r"(?im)^page \d", text))  # which is a worksheet's footer
    parts = structure(text, expect)
    is_a_worksheet = any(kind is Kind.TILES for kind, _ in parts or ())
    has_a_label = Role.WORD in map(role_of, text.splitlines())  # such as Word Bank
    assume(not (is_a_worksheet and has_a_label))
    assert structure(cipher, expect) == parts
    wg.parse(text, expect)


@tried(14)
@given(lists, st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_3_a_plain_list_is_itself(words, line_end):
    # Two lines do not show that they are double spaced.
    assume(len(words) > 2 or line_end != "\n\n")
    reading = wg.parse(line_end.join(words), "words")
    assert (reading.words, reading.note()) == (words, "")


@many
@given(lists, st.sampled_from(["{n}. {}", "• {}", "{n})\t{}", "{}, "]))
def test_3_markers_and_separators_change_no_entry(words, form):
    text = "\n".join(form.format(word, n=at) for at, word in enumerate(words, 1))
    assert wg.parse(text, "words").words == words


@many
@given(lists, st.sampled_from(["{n}. {} - {}", "{}\t{}", "• {}: {}"]))
def test_3_clues_are_read_as_the_same_list_is_without_them(words, form):
    clues = {word: f"It is the thing at place {at}, or near." for at, word in enumerate(words)}
    text = "\n".join(form.format(*pair, n=at) for at, pair in enumerate(clues.items(), 1))
    assert wg.parse(text, "words", clues=True).clues == clues
    assert wg.parse(text, "words").words == words


AWKWARD_LINES = ["# Pets", "Hard words:", "**Bonus**", "Title: Mine", "Name: ____", "", "---"]
AWKWARD_LINES += ["1. rake", "2) seed", "• hose", "a. fork", "b. spade", "1 fish", "2 fish", "-ing"]
AWKWARD_LINES += [
    "cat - a pet, or two",
    "emu (n.)",
    "dog\tperro",
    '"Oslo, Norway"',
    "20,000 Leagues",
]
AWKWARD_LINES += [
    "Washington, D.C.",
    "Up: A Film",
    "New  York",
    "route 66",
    "Learn these by Friday.",
]
MORE = [f"zz{word}" for word in wg.Lexicon.builtin("common")][:1600]


@given_mostly_answered(
    0.6,
    st.lists(st.sampled_from(AWKWARD_LINES) | entries, min_size=2, max_size=8),
    st.sampled_from([1, 2, 30, 199, 200, len(MORE)]),
    st.sampled_from([None, "entries", "headings"]),
    st.data(),
    refusal=Tie,
)
def test_more_plain_entries_change_how_no_other_line_is_read(lines, count, unmarked, data):
    def fates(texts):
        # A puzzle keeps the names too.
        reading = wg.parse("\n".join(texts), "words", unmarked=unmarked, names=True)
        found = [*(reading.words or ()), *((part.kind, part.text) for part in reading.left_out)]
        return [each for each in [reading.title, *found] if "zz" not in str(each)]

    # They join a block of plain entries, so that no title or blank line gains or loses its place.
    lines.insert(at := data.draw(st.integers(0, len(lines))), "zzone\nzztwo")
    assert fates([*lines[: at + 1], *MORE[:count], *lines[at + 1 :]]) == fates(lines)


@pytest.mark.parametrize("restored", [[], MORE[3:4], MORE[900:901]])
def test_each_unmarked_line_of_a_long_list_is_left_out_by_itself(restored):
    options = ReadOptions(expect="words", unmarked="headings", restore=restored)
    reading = parse_with("\n".join([*MORE, "1. rake"]), options)
    assert reading.words == [*restored, "rake"]
    others = [(Kind.HEADING, word) for word in MORE[1:] if word not in restored]
    assert [(part.kind, part.text) for part in reading.left_out] == others


@pytest.mark.parametrize("border", ["=====", "~~~", "+++", "───", "——", "┄┄┄"])
@pytest.mark.parametrize("at", [0, 2, 3, 4, 900])
def test_a_border_in_a_long_list_loses_no_word(border, at):
    reading = wg.parse("\n".join([*MORE[:at], border, *MORE[at:]]), "words")
    assert [word for word in reading.words if word != border] == MORE


@pytest.mark.parametrize("label", ["Word", "WORDS", "Word Bank"])
def test_2_a_name_above_a_worksheet_s_list_is_its_label(label):
    reading = wg.parse(f"c a t\nd o g\ne m u\n{label}\ncat\ndog", "board")
    assert (reading.words, [part.text for part in reading.left_out]) == (["cat", "dog"], [label])


@many
@given(boards(), st.sampled_from(["", " "]), st.sampled_from([0, -1]), st.data())
def test_4_a_faulty_row_at_the_edge_is_never_a_title_or_a_word(rows, gap, edge, data):
    lines = [gap.join(row) for row in rows]
    assert wg.parse("\n".join(lines), "board").board == wg.Board(rows)
    row, at = lines[edge], data.draw(st.integers(1, len(lines[edge]) - 1))
    slips = [row + gap + "e", row[: -1 - len(gap)], f"{row[:at]}%{row[at + 1 :]}"]
    slips += [row.replace(" ", "") if gap else f"{row[:at]} {row[at:]}"]
    lines[edge] = data.draw(st.sampled_from(slips))
    with pytest.raises(wg.InputError):
        wg.parse("\n".join(lines), "board")


@many
@given(
    lists.filter(lambda words: len(words) > 3),
    st.sampled_from(["Washington, D.C.", "Paris, France", "Me, Myself, and I"]),
    st.integers(0, 12),
    st.sampled_from(["{}", "{n}. {}", "• {}"]),
)
def test_4_a_list_s_one_comma_is_a_question(words, entry, at, form):
    words.insert(at, entry)
    text = "\n".join(form.format(word, n=n) for n, word in enumerate(words, 1))
    with pytest.raises(Tie):
        wg.parse(text, "words")
    assert entry in wg.parse(text, "words", column=1).words


@pytest.mark.parametrize(
    ("plain", "marked", "with_the_plain", "alone"),
    [
        (["Luke", "John", "Acts"], "1 Kings\n2 Kings", ["1 Kings", "2 Kings"], ["Kings"] * 2),
        (["cat", "polar bear", "dog", "emu"], "* hard words", ["hard words"], ["hard words"]),
        (MORE, "1. Read them\n2. Copy them", *[["Read them", "Copy them"]] * 2),
    ],
    ids=["bare numbers", "a footnote", "a long list"],
)
def test_4_a_plain_list_beside_marked_lines_is_a_question(plain, marked, with_the_plain, alone):
    text = "\n".join([*plain, marked])
    with pytest.raises(Tie) as question:
        wg.parse(text, "words")
    assert list(question.value.choices) == ["entries", "headings"]
    assert wg.parse(text, "words", unmarked="entries", names=True).words == plain + with_the_plain
    assert wg.parse(text, "words", unmarked="headings").words == alone


def test_4_headings_of_one_word_among_marked_lines_are_no_question():
    text = "Animals\nMammals\n1. cat\nBirds\n2. owl\nFish\n3. carp"
    assert wg.parse(text, "words").words == ["cat", "owl", "carp"]


TITLES = ["beach", "shed", "sky", "farm", "zoo"]
LAYOUTS = {
    "rows": lambda themes: "\n".join(",".join([title, *words]) for title, words in themes),
    "columns": lambda themes: "\n".join(
        map(",".join, zip(*([title, *words] for title, words in themes), strict=True))
    ),
    "pairs": lambda themes: "\n".join(f"{t},{word}" for t, words in themes for word in words),
    "blocks": lambda themes: "\n\n".join("\n".join([title, *words]) for title, words in themes),
}


@many
@given(
    st.lists(
        st.sampled_from(list(wg.Lexicon.builtin("common"))[900::999]), unique=True, min_size=20
    ),
    st.integers(2, 5),
    st.integers(2, 4),
    st.sampled_from(list(LAYOUTS)),
    st.sampled_from([str, str.title, str.upper]),
    st.sampled_from([str, str.title, str.upper]),
)
def test_4_themes_are_read_rightly_or_their_layout_is_asked(
    words, count, size, layout, title_case, word_case
):
    words = list(map(word_case, words))
    themes = [(title_case(TITLES[n]), words[n * size :][:size]) for n in range(count)]
    text = LAYOUTS[layout](themes)
    assert [each[:2] for each in parse_themes(text, ReadOptions(layout=layout))] == themes
    try:
        assert [each[:2] for each in parse_themes(text)] == themes
    except Tie as question:
        assert layout in question.choices
        assert layout == "blocks" or not (title_case is str.title and word_case is str)
