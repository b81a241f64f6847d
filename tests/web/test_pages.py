import re
from pathlib import Path

import openpyxl
import pdfplumber
import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def visit(page, address):
    page.goto(address)
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


def paste(page, box, text):
    """Into the box of this name, wherever its cursor is."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(f"[name={box}]").press("ControlOrMeta+v")


def expect_entries(page, words):
    cells = page.locator("#entries .word")
    expect(cells).to_have_count(len(words))
    for at, word in enumerate(words):
        expect(cells.nth(at)).to_have_value(word)


def step_through_the_example(page):
    expect(page.locator("#position")).to_have_text("1 of 83")
    expect(page.locator("#trie .node")).to_have_count(2)
    page.keyboard.press("f")
    expect(page.locator("#what")).to_have_text("Found “oath”.")
    expect(page.locator("#code [aria-current]")).to_contain_text("found.append")
    expect(page.locator("#board .stop")).to_have_count(4)
    expect(page.locator("#trie .node.active")).to_have_count(5)
    expect(page.locator("#stack li").first).to_have_text("visit(2, 1, «oat»)")
    expect(page.locator("#found .got")).to_have_text("✓ oath")
    page.keyboard.press("p")
    expect(page.locator("#nodes")).to_have_text("14 nodes")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#nodes")).to_have_text("15 nodes")
    page.keyboard.press("End")
    expect(page.locator("#tally")).to_have_text("2 of 4")
    expect(page.locator("#ending li")).to_contain_text(["cells here", "marks and took", "Pruning"])
    assert [page.locator(f"#trie .{ring}").count() for ring in ("gave", "holds")] == [2, 2]

    for key in "Home", "s", "f", "f":
        page.keyboard.press(key)
    page.get_by_label("Off").click()
    expect(page.locator("#position")).to_have_text("53 of 76")
    expect(page.locator("#what")).to_have_text("Found “eat”.")
    expect(page.locator("#saving")).to_contain_text(re.compile(r"tried: \d+ on, \d+ off"))
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#position")).to_have_text("52 of 76")
    page.get_by_label("Word Search I", exact=True).click()
    expect(page.locator("#code")).to_contain_text("def exist")
    page.keyboard.press("End")
    expect(page.locator("#what")).to_contain_text("Done: true.")
    expect(page.locator("#costs")).not_to_contain_text("trie")
    page.get_by_role("radio", name="8").check()
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    expect(page).to_have_url(re.compile("method=word&neighbours=8"))


def test_the_visualizer(page):
    visit(page, "/learn")
    step_through_the_example(page)


def test_the_exported_page_works_offline(page, wordgrid):
    words = [f"--word={word}" for word in ("oath", "pea", "eat", "rain")]
    wordgrid("explain", "oaan/etae/ihkr/iflv", *words, "-o", "trace.html")
    page.context.set_offline(True)
    visit(page, Path("trace.html").resolve().as_uri())
    step_through_the_example(page)


def test_an_exported_page_keeps_markup_as_text_and_admits_a_cut(page, wordgrid):
    word = "</script>" + MARKUP
    wordgrid("explain", "ab/cd", "--word", word, "--max-steps", 10, "-o", "trace.html")
    visit(page, Path("trace.html").resolve().as_uri())
    expect(page.locator("#found li")).to_have_text(word)
    expect(page.locator("#notice")).to_contain_text("cut")
    expect(page.locator("img")).to_have_count(0)


def test_playing_runs_to_the_end_and_stops(page):
    visit(page, "/learn#board=ab/&words=ab")
    for key in "+++ ":
        page.keyboard.press(key)
    expect(page.locator("#what")).to_have_text("Done: found 1 word.")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.slow
def test_the_visualizer_s_url_holds_its_whole_state(page):
    visit(page, "/learn")
    page.get_by_label("Board, with").fill("qu i/. t")
    paste(page, "words", "quit, <b>")
    expect(page.locator("#found li")).to_have_text(["quit", "<b>"])
    page.get_by_role("button", name="Next find").click()
    expect(page).to_have_url(re.compile(r"step=1\d"))
    page.reload()
    expect(page.locator("#what")).to_have_text("Found “quit”.")
    expect(page.locator("#board .face")).to_have_count(3)


def test_the_solver_draws_paths_filters_and_keeps_its_state(page):
    visit(page, "/")
    page.get_by_label("Board", exact=True).fill("qu i t\n. e s")
    page.get_by_role("button", name="quiet", exact=True).hover()
    expect(page.locator("#caption")).to_have_text("quiet: 2 points")
    expect(page.locator("#board .stop")).to_have_count(4)
    page.get_by_label("qu, row 1").click()
    page.get_by_role("button", name="Its words").click()
    expect(page.get_by_role("button", name="sit", exact=True)).to_have_count(0)
    page.get_by_role("button", name="quit", exact=True).click()
    expect(page).to_have_url(re.compile("word=quit"))
    page.reload()
    expect(page.locator("#caption")).to_have_text("quit: 1 point")
    expect(page.locator("#filter")).to_be_visible()


def test_the_solver_s_board_works_by_keyboard(page):
    visit(page, "/#board=c.t/.a.")
    page.get_by_label("c, row 1").focus()
    for key in "ArrowRight", "ArrowRight", "b":
        page.keyboard.press(key)
    expect(page.locator("#words button")).to_have_text(["cab"])


def test_a_straight_line_puzzle_shows_its_key(page):
    visit(page, "/#board=solarsystem/xrayhalleys&rules=lines")
    page.get_by_label("Word list").select_option("own")
    paste(page, "words", f"Solar System\nX-ray\n{MARKUP}")
    expect(page.locator("#words button")).to_have_text(["Solar System", "X-ray"])
    expect(page.locator("#board .capsule")).to_have_count(2)
    expect(page.locator("#missing")).to_have_text(f"Not found: {MARKUP}")


def test_the_solver_draws_values_and_bonuses_and_puts_the_best_first(page):
    visit(page, "/#board=c:dw+a/?+t%3D5&rules=ruzzle&list=own&words=at,cat,coat")
    expect(page.locator("#board text.value")).to_have_text(["4", "1", "0", "5"])
    expect(page.locator("#board text.bonus")).to_have_text(["DW"])
    expect(page.locator("#words button")).to_have_text(["coat20", "cat20", "at6"])


def test_a_bad_board_shows_its_cause_and_retires_the_old_answer(page):
    visit(page, "/")
    page.get_by_label("Board", exact=True).fill("abc\nde")
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    expect(page.locator("#result")).to_contain_class("stale")


def test_the_puzzle_page_previews_as_you_type_and_downloads(page):
    visit(page, "/puzzle")
    page.get_by_label("Title", exact=True).fill(MARKUP)
    paste(page, "words", "niño\nкот\nX-ray")
    expect(page.locator("#summary")).to_contain_text("3 words")
    expect(page.locator("#pages img")).to_have_count(2)
    page.locator("#pages img").first.evaluate("image => image.decode()")
    page.get_by_role("button", name="Shuffle").click()
    expect(page).not_to_have_url(re.compile("seed=1&"))
    page.get_by_label("Different copies").fill("2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    with pdfplumber.open(download.value.path()) as pdf:
        assert len(pdf.pages) == 4
        assert all(part in pdf.pages[0].extract_text() for part in (MARKUP, "niño", "кот", "X-ray"))


def test_a_word_that_is_still_being_typed_is_in_the_download(page):
    visit(page, "/puzzle")
    page.locator("[name=words]").press_sequentially("Quasar")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PDF").click(delay=300)
    with pdfplumber.open(saved.value.path()) as pdf:
        assert "Quasar" in pdf.pages[0].extract_text()


LEETCODE = 'Input: board = [["o","a"],["t","h"]], words = ["oath","pea"]'


@pytest.mark.slow
def test_a_class_set_with_a_long_entry_is_named_after_its_title_and_truly_described(page):
    visit(
        page, "/puzzle#words=he%0Athe%0Ashe%0AInternational Space Station&count=40&title=A/B: pets?"
    )
    expect(page.locator("#summary")).to_contain_text("he can also be read within another word")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PDF").click()
    assert saved.value.suggested_filename == "A B pets.pdf"
    with pdfplumber.open(saved.value.path()) as pdf:
        assert len(pdf.pages) == 80


@pytest.mark.slow
def test_the_puzzle_page_takes_clues_a_message_and_secrets(page):
    visit(
        page, "/puzzle#clues=on&words=cat - It purrs%0Adog - It barks&message=Good pets&secret=emu"
    )
    expect(page.locator("#summary")).to_contain_text("3 words in")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PDF").click()
    with pdfplumber.open(saved.value.path()) as pdf:
        sheet, key = (each.extract_text() for each in pdf.pages)
    assert ("It purrs (3)" in sheet, "Good pets" in sheet, "Good pets" in key) == (
        True,
        False,
        True,
    )


@pytest.mark.slow
def test_the_puzzle_page_makes_a_book_from_a_workbook(page, tmp_path):
    book = openpyxl.Workbook()
    for row in ("Pets", "Sky"), ("cat", "sun"), ("guinea pig", "moon"):
        book.active.append(row)
    book.save(tmp_path / "themes.xlsx")
    visit(page, "/puzzle")
    page.get_by_label("A book").check()
    expect(page.locator("#summary")).to_contain_text("3 puzzles on")
    page.locator("#file").set_input_files(tmp_path / "themes.xlsx")
    expect(page.locator("#taken")).to_contain_text("2 themes ('Pets', 'Sky')")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download PDF").click()
    with pdfplumber.open(saved.value.path()) as pdf:
        assert (pdf.pages[0].width, pdf.pages[5].extract_text()[:6]) == (432, "2. Sky")


WORKSHEET = "Pets\n\nC A T\nD O G\n\n1. cat\n2. dog\n3. C++"


@pytest.mark.slow
@pytest.mark.parametrize("box", ["board", "words"])
def test_one_paste_into_either_box_of_the_solver_fills_both(page, box):
    visit(page, "/#list=own&words=cat&rules=lines")
    paste(page, box, WORKSHEET)
    expect(page.locator("#words button")).to_have_text(["cat", "dog"])
    expect(page.locator("#board-text")).to_have_value("C A T\nD O G")
    expect_entries(page, ["cat", "dog", "C++"])
    expect(page.locator("#missing")).to_have_text("Not found: C++")


@pytest.mark.slow
@pytest.mark.parametrize("box", ["board", "words"])
def test_one_paste_into_either_box_of_the_visualizer_fills_both(page, box):
    visit(page, "/learn")
    paste(page, box, LEETCODE)
    expect(page.locator("#found li")).to_have_text(["oath", "pea"])
    expect(page.get_by_label("Board, with")).to_have_value("oa/th")


@pytest.mark.slow
@pytest.mark.parametrize("box", ["title", "words"])
def test_one_paste_into_either_box_of_the_puzzle_maker_fills_both(page, box):
    visit(page, "/puzzle")
    paste(page, box, "Week 12\n\na. because\nb. friend")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Week 12")
    expect_entries(page, ["because", "friend"])
    expect(page.locator("#summary")).to_contain_text("2 words")


def test_a_page_offers_a_table_s_columns_and_names_no_flag(page):
    visit(page, "/puzzle")
    paste(page, "words", "English\tItalian\nriver\tfiume\ncloud\tnuvola")
    expect(page.locator("#taken")).to_contain_text("Choose a column")
    page.get_by_role("button", name="Italian").click()
    expect_entries(page, ["fiume", "nuvola"])


def test_the_language_starts_from_the_browser_s_but_a_link_keeps_its_own(browser, at_home):
    page = at_home(browser.new_page(locale="de-AT"))
    visit(page, "/")
    expect(page.get_by_label("Language")).to_have_value("de")
    page.goto("about:blank")
    visit(page, "/#board=hoh/.el&list=own&words=Höhle&fold_accents=on")
    expect(page.locator("#words button")).to_have_text(["Höhle"])
    page.close()


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/", "/play", "/learn", "/puzzle"])
def test_no_page_is_wider_than_a_phone(page, address):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(address, wait_until="networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_the_visualizer_saves_its_offline_file_and_copies_its_link(page, tmp_path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "/learn#board=aB/Cd&words=aBd&method=word")
    page.get_by_role("button", name="Copy link").click()
    assert "tiles=a,B/C,d" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("button", name="Step forward").click(click_count=2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save offline").click()
    download.value.save_as(tmp_path / "trace.html")
    visit(page, (tmp_path / "trace.html").as_uri())
    expect(page.locator("#board text")).to_contain_text(["a", "B", "C", "d"])
    expect(page.locator("#position")).to_contain_text("3 of")


def test_a_pasted_case_chooses_its_problem(page):
    visit(page, "/learn")
    page.locator("[name=board]").fill('board = [["a","B"]], word = "ab"')
    expect(page.get_by_label("Word Search I", exact=True)).to_be_checked()
    expect(page.locator("#board text")).to_contain_text(["a", "B"])
    page.locator("[name=board]").fill('board = [["a","b"]], words = ["ab"]')
    expect(page.get_by_label("Word Search II")).to_be_checked()


def test_a_false_word_gets_no_tick(page, wordgrid):
    Path("mine.py").write_text("def findWords(board, words):\n  return ['ab', 'bc', 'zz']")
    wordgrid("explain", "ab/cd", "--word", "ab,bc,cd", "--code", "mine.py", "-o", "run.html")
    page.goto(Path("run.html").resolve().as_uri())
    expect(page.locator("#found li")).to_have_text(["✓ ab", "✕ bc", "cd", "✕ zz"])
    expect(page.locator("#tally")).to_have_text("1 of 2, 2 false")
    expect(page.locator("#outcome")).to_contain_text("1 missing: cd. 2 extra: bc, zz.")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1366, 641), (390, 844)])
@pytest.mark.parametrize("board", ["oaan/etae/ihkr/iflv", "/".join(["oath" * 3] * 12)])
def test_the_player_the_board_and_the_line_are_all_in_view(page, size, board):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    visit(page, f"/learn#board={board}")
    page.get_by_role("button", name="Skip the build").click()
    expect(page.locator("#kind")).to_contain_text("enter")
    page.get_by_role("button", name="Next find").click()
    for part in "#player", "#board", "#what":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    line = page.locator("#code [aria-current]").bounding_box()
    there = page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('[aria-current]')?.ariaCurrent",
        [line["x"] + 60, line["y"] + 8],
    )
    assert there == "step"
    assert page.locator("#board text").first.bounding_box()["height"] > 12


def test_a_learner_s_run_opens_on_its_fault(page, wordgrid):
    code = (Path(__file__).parents[1] / "learn/watched/in_place.txt").read_text()
    Path("mine.py").write_text(code.replace("board[r][c] = letter", f"pass  # </script>{MARKUP}"))
    wordgrid(
        "explain",
        "caa/aaa/bcd",
        "--word",
        "aab",
        "--code",
        "mine.py",
        "-o",
        "run.html",
    )
    page.goto(Path("run.html").resolve().as_uri())
    expect(page.locator("#what")).to_have_text("A cell is left marked.")
    expect(page.locator("#board .tint.blamed")).to_have_count(1)
    expect(page.locator("#code")).to_contain_text(MARKUP)
    for key in "Home", "m":
        page.keyboard.press(key)
    expect(page.locator("#what")).to_have_text("Mark a at (0,1).")
    expect(page.locator("#code [aria-current]")).to_contain_text('= "#"')
    expect(page.locator("#stack li").first).to_have_text("dfs(r=0, c=1, i=0)")
    expect(page.locator("#variables")).to_contain_text("letter'a'")


def test_word_search_i_says_which_word_it_uses_and_saves_its_capitals(page, tmp_path):
    visit(page, "/learn#board=aB/Cd&words=aBd,Cd&method=word")
    expect(page.locator("#first-only")).to_contain_text("only the first: aBd.")
    page.get_by_role("button", name="Step forward").click()
    page.keyboard.press(" ")
    expect(page.locator("#play")).to_have_text("Pause")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save offline").click()
    download.value.save_as(tmp_path / "trace.html")
    visit(page, (tmp_path / "trace.html").as_uri())
    expect(page.locator("#found li")).to_contain_text(["aBd"])
    expect(page.locator("#first-only")).to_contain_text("aBd")


@pytest.mark.slow
def test_a_hard_board_can_be_saved(page):
    words = ",".join("a" * 9 + letter for letter in "bcdefghijk")
    visit(page, f"/learn#board={'/'.join(['a' * 12] * 12)}&words={words}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save offline").click()
    assert download.value.suggested_filename == "trace.html"
