"""A workbook loses nothing unsaid."""

import datetime
import json
from pathlib import Path

import openpyxl
import pytest

import wordgrid as wg


def workbook(file, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file)
    return file


def said(reading):
    return [(part.kind.name, part.text, part.line) for part in reading.left_out]


def test_a_table_under_a_title_and_a_grid(tmp_path):
    table = [[None, "Pets"], [], [None, "No.", "Word", "Clue"], [None, 1, "cat", 'Says\n"miaow"']]
    table += [[None, 2, "Washington, D.C.", None]]
    reading = wg.read(workbook(tmp_path / "a.xlsx", About=[["Exported"]], Pets=table), "words")
    assert (reading.title, reading.words) == ("Pets", ["cat", "Washington, D.C."])
    assert "1 other sheet ('About')" in reading.note()
    grid = workbook(tmp_path / "b.xlsx", Grid=[[None, "C", "A"], [None, None, "T"]])
    assert wg.Board.read(grid) == wg.Board(["ca", ".t"])
    (tmp_path / "c.xlsx").write_text("cat")
    with pytest.raises(wg.InputError, match=r"c\.xlsx: this is not an Excel workbook"):
        wg.read(tmp_path / "c.xlsx")


def test_all_that_the_sheet_does_not_show_as_a_word_is_said(tmp_path):
    def hide(book):
        book.active.row_dimensions[3].hidden = True

    rows = [["Word", "Clue"], ["cat", "a"], ["dog", "b"], ["=A2&A3", None], ["#N/A", None]]
    rows += [["emu", "c", "stray"]]
    reading = wg.read(workbook(tmp_path / "a.xlsx", hide, Pets=rows), "words")
    assert reading.words == ["cat", "emu"]
    assert {each[:2] for each in said(reading)} >= {
        ("HIDDEN", "dog, b"),
        ("FORMULA", "A4: =A2&A3"),
        ("ERROR", "A5: #N/A"),
        ("CELL", "stray"),
    }


def test_a_hidden_column_and_a_sheet_of_nothing_but_formulas(tmp_path):
    def hide(book):
        book.active.column_dimensions["A"].hidden = True

    reading = wg.read(workbook(tmp_path / "a.xlsx", hide, S=[["old", "cat"], ["older", "dog"]]))
    assert (reading.words, said(reading)[0]) == (["cat", "dog"], ("HIDDEN", "old", 1))
    with pytest.raises(wg.InputError, match="1 formula with no stored value"):
        wg.read(workbook(tmp_path / "b.xlsx", S=[["=Other!A1"]]), "words")


@pytest.mark.slow(after=3)
@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        ("ice_x000D_\ncream", "General", "ice cream"),
        (1066.0, "General", "1066"),
        (7, "000", "007"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (datetime.datetime(2026, 3, 1), "d-mmm", "1-Mar"),
        (datetime.datetime(2026, 7, 4), "[$-409]mmmm\\ d;@", "July 4"),
        (datetime.datetime(2026, 7, 4), "dd/mm/yyyy", "04/07/2026"),
        (datetime.time(21, 5), "h:mm AM/PM", "9:05 PM"),
    ],
)
def test_a_cell_is_read_as_the_sheet_shows_it(tmp_path, value, format, shown):
    def set_format(book):
        book.active["A2"].number_format = format

    file = workbook(tmp_path / "a.xlsx", set_format, S=[["Word", "Clue"], [value, "x"]])
    assert wg.read(file, "words").words == [shown]


def test_the_summary_that_numbers_adds_is_not_the_list(tmp_path):
    summary = [["This document was exported from Numbers."], *[["Sheet 1", "Table 1"]] * 9]
    file = workbook(tmp_path / "a.xlsx", Export_Summary=summary, Sheet_1=[["cat"], ["horse"]])
    assert wg.read(file, "words").words == ["cat", "horse"]


def test_sheets_of_like_size_are_a_question_for_a_list_and_themes_for_puzzles(wordgrid):
    workbook("a.xlsx", Pets=[["Word"], ["cat"], ["dog"]], Sky=[["Word"], ["sun"], ["moon"]])
    status, _, err = wordgrid("solve", "ca/ts", "--words", "a.xlsx")
    assert (status, "1 ('Pets'), 2 ('Sky'). Choose one with --sheet" in err) == (2, True)
    assert (
        wg.read("a.xlsx", sheet="sky").words == wg.read("a.xlsx", sheet=2).words == ["sun", "moon"]
    )
    assert "moon" in wordgrid("puzzle", "a.xlsx", "--sheet", "Sky").out
    for command in ["book"], ["puzzle"], ["puzzle", "--layout", "sheets"]:
        made = map(json.loads, wordgrid(*command, "a.xlsx", "--format", "json").out.splitlines())
        assert [(each["title"], len(each["words"])) for each in made] == [("Pets", 2), ("Sky", 2)]


def test_a_table_of_themes_beside_a_sheet_of_notes(tmp_path):
    table = [["Theme", "Word"], ["Pets", "cat"], ["Pets", "dog"], ["Sky", "sun"]]
    themes = wg.read_themes(workbook(tmp_path / "a.xlsx", Notes=[["To do"]], All=table))
    assert [each.title for each in themes] == ["Pets", "Sky"]
    assert "1 other sheet ('Notes')" in themes.reading.note()


def test_a_file_that_is_not_utf_8_is_told_how_to_save_it(wordgrid):
    Path("a.csv").write_bytes("été\n".encode("cp1252"))
    assert "in Excel: Save As, then CSV UTF-8" in wordgrid("puzzle", "a.csv").err


def test_a_cell_of_one_column_is_one_entry(tmp_path):
    rows = [["Word"], ["cat"], ["ice\ncream"], ["dog"], ["Rock, Paper"]]
    reading = wg.read(workbook(tmp_path / "a.xlsx", S=rows), "words")
    assert reading.words == ["cat", "ice cream", "dog", "Rock, Paper"]


def test_a_sheet_s_number_is_that_of_its_tab_and_a_hidden_one_is_read_only_by_name(tmp_path):
    def hide(book):
        book["Old"].sheet_state, book.active = "hidden", 1

    file = workbook(tmp_path / "a.xlsx", hide, Old=[["emu"]], Blank=[], A=[["cat"]], B=[["fig"]])
    read = [wg.read(file, "words", sheet=each).words for each in (2, 3, "Old")]
    assert read == [["cat"], ["fig"], ["emu"]]
    with pytest.raises(wg.InputError, match=r"in view .* hidden \('Old'\)"):
        wg.read(workbook(tmp_path / "b.xlsx", hide, Old=[["emu"]], Blank=[]), "words")
