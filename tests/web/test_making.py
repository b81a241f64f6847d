"""Books, covers and sheets from the page /puzzle."""

from zipfile import ZipFile

import pdfplumber
import pytest
from PIL import Image
from playwright.sync_api import expect
from test_pages import visit

pytestmark = pytest.mark.slow


def test_a_book_and_its_cover_are_each_downloaded_once(page, tmp_path):
    Image.new("RGB", (300, 450), "teal").save(tmp_path / "art.png")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    visit(page, "/puzzle")
    page.get_by_label("A book").check()
    page.get_by_label("Trim size").fill("5 x 8")
    page.get_by_text("Cover, introduction and copyright").click()
    page.get_by_label("Introduction").fill("# Welcome")
    page.locator("#cover-picture").set_input_files(tmp_path / "art.png")
    expect(page.locator("#caution")).to_contain_text("pixels to the inch")
    expect(page.locator("#summary")).to_contain_text("✓ 3 puzzles on 24 pages")
    for name in "Download PDF", "Download cover":
        with page.expect_download():
            page.get_by_role("button", name=name).dblclick(delay=200)
    expect(page.locator("[aria-disabled=true]")).to_have_count(0)
    book, cover = (pdfplumber.open(each.path()) for each in downloads)
    with book, cover:
        assert book.pages[2].extract_text().startswith("Welcome")
        assert (book.pages[0].width, len(cover.pages[0].images)) == (360, 1)


def test_every_sheet_of_every_theme_is_saved_as_svg(page):
    visit(page, "/puzzle")
    page.get_by_label("Many sheets").check()
    expect(page.locator("#pages img")).to_have_count(6)
    page.get_by_label("Different copies").fill("10")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save SVGs").click()
    with ZipFile(saved.value.path()) as archive:
        assert len(archive.namelist()) == 60
        assert b">Night sky<" in archive.read("sheet-11.svg")


def test_a_size_that_is_too_small_marks_its_own_box(page):
    for make in "sheet", "book":
        visit(page, "/puzzle")
        page.locator(f"[value={make}]").check()
        page.get_by_label("Size, such").fill("4x4")
        expect(page.get_by_label("Size, such")).to_have_attribute("aria-invalid", "true")
    page.forgiven.append("422")
