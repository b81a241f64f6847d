"""A word search that is played on a screen, from a file and from a link."""

import pytest
from playwright.sync_api import expect
from test_game import phone, swipe  # noqa: F401

import wordgrid as wg
from wordgrid.model.languages import LANGUAGES
from wordgrid.render.screen import link_to

PETS = ["cat", "guinea pig", "rabbit"]


def tile(page, made, cell):
    row, column = cell
    box, board = page.locator("#tiles").bounding_box(), made.board
    x = box["x"] + (column + 0.5) * box["width"] / board.width
    return x, box["y"] + (row + 0.5) * box["height"] / board.height


def drag(page, made, cells):
    page.mouse.move(*tile(page, made, cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*tile(page, made, cell))
    page.mouse.up()


def opened(page, made, tmp_path, sheet=None):
    (file := tmp_path / "puzzle.html").write_text(wg.to_html(made, sheet), encoding="utf-8")
    page.goto(file.as_uri())
    expect(page.locator("#tiles")).to_be_visible()
    return file


def test_a_file_is_small_and_is_played_by_dragging_tapping_and_keys(page, tmp_path):
    made = wg.puzzle(PETS, seed=1, difficulty="hard", message="Well done")
    file = opened(page, made, tmp_path, wg.Sheet("<b>Pets</b></script>"))
    assert file.stat().st_size < 80_000
    expect(page.locator("h1")).to_have_text("<b>Pets</b></script>")
    cat, pig, rabbit = (word.path for word in made.words)
    drag(page, made, [pig[0], pig[2]])
    expect(page.locator("#tally")).to_have_text("Words: 0/3")
    drag(page, made, [cat[-1], cat[0]])
    for end in pig[0], pig[-1]:
        page.mouse.click(*tile(page, made, end))
    page.reload()
    expect(page.locator("#list s")).to_have_text(["cat", "guinea pig"])
    expect(page.locator("#rings polyline")).to_have_count(2)

    (row, column), (last_row, last_column) = rabbit[0], rabbit[-1]
    page.get_by_label(f"row {row + 1}, column {column + 1}").focus()
    page.keyboard.press("Space")
    for _ in range(abs(last_row - row)):
        page.keyboard.press("ArrowDown" if last_row > row else "ArrowUp")
    for _ in range(abs(last_column - column)):
        page.keyboard.press("ArrowRight" if last_column > column else "ArrowLeft")
    page.keyboard.press("Space")
    expect(page.locator("#message")).to_contain_text("Well done")


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("words", "options"),
    [
        (PETS, {"bends": True}),
        (PETS, {"shape": "star", "secret": ["mouse"]}),
        (PETS, {"clues": dict(zip(PETS, ["It purrs", "It squeaks", "It hops"], strict=True))}),
        (["חתול", "כלב"], {"language": "he"}),
        (["Straße", "Äpfel"], {"language": "de"}),
        (["किताब", "पानी"], {}),
    ],
)
def test_every_kind_can_be_finished_from_its_link(page, words, options):
    made = wg.puzzle(words, seed=1, **options)
    page.goto(f"/{link_to(made, wg.Sheet(), '')}")
    expect(page.locator("#tiles")).to_be_visible()
    assert ("rabbit" in page.locator("#list").inner_text()) == (
        words is PETS and "clues" not in options
    )
    assert "mouse" not in page.locator("#list").inner_text()
    for word in made.words:
        expect(page.locator("#ending")).to_be_hidden()
        drag(page, made, word.path)
    expect(page.locator("#well-done")).to_have_text(
        LANGUAGES[options.get("language", "en")].game["complete"]
    )


@pytest.mark.slow
def test_a_finger_finds_a_word_on_a_phone(phone, tmp_path):  # noqa: F811
    (made,) = wg.themed(wg.builtin_themes("space", difficulty="hard"), difficulty="hard", seed=1)
    opened(phone, made, tmp_path)
    expect(phone.locator("#tiles")).to_be_in_viewport(ratio=1)
    swipe(phone, made.words[0].path[:: len(made.words[0].path) - 1], made.board.width)
    expect(phone.locator("#list s")).to_have_text([made.words[0].entry])


@pytest.mark.slow
def test_a_link_that_is_cut_off_says_so(page):
    page.goto(f"/{link_to(wg.puzzle(PETS), wg.Sheet(), '')[:-9]}")
    expect(page.get_by_role("alert")).to_contain_text("cut off")


def test_a_theme_fills_the_table_and_gives_a_link_to_play(page):
    page.goto("/puzzle")
    page.get_by_label("Words from a theme").select_option("halloween")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Halloween")
    expect(page.get_by_role("button", name="Copy its link")).to_be_enabled()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Play on a screen").click()
    expect(popup.value.locator("h1")).to_have_text("Halloween")
    expect(popup.value.locator("#list li")).to_have_count(16)
    page.get_by_label("Difficulty").select_option("easy")
    expect(page.get_by_text("10 words in")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(("locale", "paper"), [("en-US", "letter"), ("fr", "a4"), ("en-GB", "a4")])
def test_the_paper_follows_the_browser_s_region(browser, at_home, locale, paper):
    with browser.new_context(locale=locale) as context:
        page = at_home(context.new_page())
        page.goto("/puzzle")
        expect(page.locator("[name=paper]")).to_have_value(paper)


@pytest.mark.slow
def test_a_difficulty_leaves_a_theme_alone_once_it_has_been_edited(page):
    page.goto("/puzzle")
    page.get_by_label("Words from a theme").select_option("pets")
    expect(page.get_by_text("16 words in")).to_be_visible()
    page.get_by_label("Words or phrases to add").fill("axolotl")
    page.keyboard.press("Enter")
    expect(page.get_by_text("17 words in")).to_be_visible()
    page.get_by_label("Difficulty").select_option("easy")
    page.get_by_label("Words or phrases to add").fill("newt")
    page.keyboard.press("Enter")
    expect(page.get_by_text("18 words in")).to_be_visible()
