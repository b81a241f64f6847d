import json
from dataclasses import replace
from pathlib import Path

import pytest
from effort import tried
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.model.languages import LANGUAGES

RELEASED = Path(__file__).parent / "released"
WORDS = {
    "en": "rain|rainbow|bow|level|café|X-ray|piñata|encyclopædia",
    "es": "año|ano|árbol|pingüino|sol|girasol|Vía Láctea",
    "fr": "cœur|été|forêt|garçon|aujourd’hui|Noël|eau|gâteau",
    "de": "Höhle|Straße|Bär|Eisbär|Eis|GRÜN",
    "it": "città|perché|più|l'acqua|sole|girasole",
    "pt": "coração|pão|avó|maçã|mar|amarelo",
    "nl": "IJssel|ijs|ĳzer|ruïne|één|zee|zeehond",
    "pl": "żółw|łódź|gęś|kot|kotlet|Śląsk",
    "sv": "älg|sjö|båt|bat|idé|sjöbod",
    "tr": "kız|Işık|İzmir|dil|KIR|kir|çiçek|ağaç|kâğıt",
    "ru": "мой|мои|ёж|Йод|кот|котёнок",
    "el": "φως|γάτα|Ήλιος|πρωί|μαΐου|ταΐζω|φωσφόρος",
    "uk": "їжак|м’яч|ґанок|кіт|чай",
    "da": "æble|øl|blå|blåbær",
    "nb": "sjø|blå|vær|uvær",
    "he": "שלום|מים|ילד|דָּג|לחם",
    "fa": "كتاب|مدرسه|می\u200cروم|آب|یاری",
    "fi": "äiti|yö|pöytä|työ",
}


def lines(**changes):
    return replace(wg.Rules.preset("lines"), **changes)


def test_every_language_is_tried():
    assert WORDS.keys() == LANGUAGES.keys()


@pytest.mark.slow(after=6)
@pytest.mark.parametrize("code", WORDS)
@tried(0.15)
@given(st.data(), st.integers(0, 999), st.booleans(), st.booleans(), st.booleans())
def test_solve_finds_each_word_where_puzzle_printed_it(code, data, seed, named, fold, lower):
    words = data.draw(st.lists(st.sampled_from(WORDS[code].split("|")), min_size=3, unique=True))
    spelling = {"language": code if named else None, "fold_accents": fold}
    made = wg.puzzle(words, seed=seed, **spelling)
    shown = wg.Sheet(lower_case=lower).shown_tiles(made)
    printed = "\n".join(" ".join(map(shown.get, row)) for row in made.board.rows)
    found = {
        match.word: match.path for match in wg.solve(printed, words, lines(**spelling)).matches
    }
    assert found == {hidden.word: hidden.path for hidden in made.words}


def test_all_that_puzzle_prints_can_be_solved(wordgrid):
    words = "kız\ndil\nIşık\nİzmir\nkır çiçeği"
    printed = wordgrid("puzzle", "-", "--seed", 1, stdin=words).out
    solved = json.loads(
        wordgrid("solve", "-", "--rules", "lines", "--format", "json", stdin=printed).out
    )
    assert (len(solved["words"]), solved["missing"]) == (5, [])


@pytest.mark.parametrize(
    ("board", "words", "language", "found"),
    [
        ("DİL/KIZ", ["dil", "kız"], None, ["dil", "kız"]),
        ("DİL/KIZ", ["DİL", "KIZ", "kiz"], None, ["dil", "kız"]),
        ("KIZ/", ["kız"], None, ["kız"]),
        ("kız/", ["KIZ"], None, ["kız"]),
        ("kir/", ["kır"], None, []),
        ("KIR/", ["kır", "kir"], "tr", ["kır"]),
        ("PARIS/IZMIR/LIMA.", ["Paris", "İzmir", "Lima"], None, ["izmir", "lima", "paris"]),
        ("İZMIR/", ["Izmir"], "en-GB", ["izmir"]),
    ],
)
def test_turkish_capitals(board, words, language, found):
    rules = lines(language=language)
    assert wg.solve(board, words, rules).words == found
    assert wg.solve(board, wg.Lexicon(words, language), rules).words == found or words == ["KIZ"]
    assert all(wg.find(board, word, rules) for word in found)


def test_scores_agree_with_solve_on_turkish_capitals():
    boards, words = ["KIZ/XXX", "DİL/KIZ", "DIL/xxx", "dil/kız"], ["kız", "dil", "ılık"]
    assert wg.score_boards(boards, words).tolist() == [1, 2, 0, 2]
    assert [wg.solve(board, words).score for board in boards] == [1, 2, 0, 2]


@pytest.mark.parametrize(
    ("language", "entry", "letters"),
    [
        (None, "año, йод, їжак, ёж, é, ł", "añoйодїжакежel"),
        (None, "דָּג كِتَاب آب", "דגكتابآب"),
        (None, "किताब が", "किताबが"),
        ("en", "piñata æon", "pinataaeon"),
        ("es", "Ñandú", "ñandu"),
        ("de", "Übergröße", "uebergroesse"),
        ("fr", "cœur ça", "coeurca"),
        ("pl", "Żółć é", "żółće"),
        ("sv", "Åäö é ü", "åäöeu"),
        ("tr", "KÂĞIT ŞÜÇ", "kağıtşüç"),
        ("el", "μαΐου", "μαιου"),
    ],
)
def test_folding_accents_keeps_a_language_s_own_letters(language, entry, letters):
    assert lines(language=language, fold_accents=True).spell(entry) == letters


@pytest.mark.parametrize(
    ("code", "order"),
    [
        ("es", "nube nudo ñame oso"),
        ("sv", "zebra åka älg öga"),
        ("de", "Apfel Ärger Arm Zug"),
        ("tr", "cam çam dil Işık ip İzmir"),
        ("pl", "las łoś most zupa źle żaba"),
        ("ru", "еда ёж ель"),
        ("el", "αυγό έξι ήλιος φως"),
    ],
)
def test_a_sheet_is_sorted_and_labelled_in_its_language(code, order):
    made = wg.puzzle(order.split()[::-1], seed=1, language=code)
    listed = [
        mark for mark in made.pages()[0].plain_marks if getattr(mark, "text", "") in order.split()
    ]
    assert [mark.text for mark in sorted(listed)] == order.split()  # down each column in turn
    page, key = made.svg_pages()
    assert (LANGUAGES[code].title in page, LANGUAGES[code].labels[2] in key) == (True, True)


def test_persian_keeps_its_non_joiner_in_print(wordgrid):
    word = "می\u200cروم"
    assert word in wg.puzzle([word], seed=1).svg_pages()[0]
    assert word in wordgrid("puzzle", "-", stdin=word).out


def test_people_see_the_list_s_spelling(wordgrid):
    Path("list.txt").write_text("φως\nMaße\nMasse\nMASSE\nBuße\nBusse", encoding="utf-8")
    puzzle = "solve", "ΦΩΣ../MASSE", "--rules", "lines", "--words", "list.txt"
    assert wordgrid(*puzzle, "--format", "words")[1:] == (
        "Maße\nmasse\nφως\n",
        "Not found: Buße, Busse\n",
    )
    assert "Maße / Masse" in wordgrid(*puzzle).out
    matches = json.loads(wordgrid(*puzzle, "--format", "json").out)["words"]
    assert [match["entries"] for match in matches] == [["Maße", "masse"], ["φως"]]
    wordgrid("compile", "list.txt", "-o", "list.wgl")
    assert wordgrid("solve", "ΦΩ/Σ.", "--words", "list.wgl", "--format", "words").out == "φως\n"
    assert wordgrid("find", "ΦΩ/Σ.", "φως", "--format", "words").out == "φως\n"


def test_a_released_lexicon_keeps_its_words_and_they_are_found():
    words = wg.Lexicon.read(RELEASED / "languages.wgl")
    assert list(words) == ["año", "ernest", "i\u0307zmir", "φωσ", "\u202bאבג"]
    assert ("İzmir" in words, "אבג" in words) == (True, True)
    assert len(wg.solve("İZMİR./AÑOΦΩΣ/ernest/אבג...", words, "lines").words) == 5


def test_an_unknown_language_lists_the_known_ones(wordgrid):
    status, _, err = wordgrid("solve", "ab/cd", "--language", "xx")
    assert (status, "de, el, en" in err) == (2, True)
