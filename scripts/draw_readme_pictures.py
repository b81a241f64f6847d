"""Makes the README's pictures from the product itself. It needs the extra `test`, and Chromium."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

import wordgrid as wg

DOCS = Path(__file__).parents[1] / "docs"
WORDGRID = [sys.executable, "-m", "wordgrid"]
DESK, PHONE = {"width": 1100, "height": 620}, {"width": 360, "height": 620}
GROUND, GAP = "#d8dbe2", 14
NO_UNMARKING = """\
class Solution:
    def exist(self, board, word):
        def dfs(r, c, i):
            if i == len(word):
                return True
            if not (0 <= r < len(board) and 0 <= c < len(board[0])):
                return False
            if board[r][c] != word[i]:
                return False
            board[r][c] = "#"
            moves = (0, 1), (1, 0), (0, -1), (-1, 0)
            return any(dfs(r + y, c + x, i + 1) for y, x in moves)

        rows, columns = range(len(board)), range(len(board[0]))
        return any(dfs(r, c, 0) for r in rows for c in columns)
"""


def save(name, *pictures):
    """Side by side, in a palette, which makes the file a third of the size."""
    size = sum(each.width + GAP for each in pictures) + GAP, pictures[0].height + 2 * GAP
    whole, left = Image.new("RGB", size, GROUND), GAP
    for each in pictures:
        whole.paste(each, (left, GAP))
        left += each.width + GAP
    whole.quantize(128, Image.Quantize.FASTOCTREE).save(DOCS / f"{name}.png", optimize=True)


def shot(page):
    page.wait_for_timeout(1200)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def opened(browser, size, address):
    page = browser.new_page(viewport=size)
    page.goto(address)
    return page


def solve(browser, server):
    save("solve", shot(opened(browser, DESK, f"{server}#board=pers/latg/sine/ters")))


def play(browser, folder):
    subprocess.run(
        [
            *WORDGRID,
            "site",
            folder / "site",
            "--title",
            "Garden Words",
            "--days",
            "3",
            "--seed",
            "2",
        ],
        check=True,
    )
    hosting = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1"]
    with subprocess.Popen(hosting, cwd=folder / "site", stdout=subprocess.PIPE, text=True) as host:
        try:
            page = opened(browser, PHONE, re.search(r"http://[\d.:]+", host.stdout.readline())[0])
            pictures, today = [shot(page)], min((folder / "site/days").iterdir())
            words = wg.solve(wg.read(today).board, "everyday", "squaredle").words
            for some in words[::3], words:
                for word in some:
                    page.keyboard.type(f"{word}\n")
                pictures.append(shot(page))
        finally:
            host.terminate()
    save("play", *pictures)


def printed():
    binding = wg.Binding(title="Wild Word Search", subtitle="Puzzles for slow afternoons")
    book = wg.book(wg.builtin_themes("birds", "animals"), binding=binding, seed=3)
    sheet = wg.to_pdf(wg.themed(wg.builtin_themes("halloween"), shape="pumpkin", seed=1))
    pages = [(sheet, 0), (book.cover_to_pdf(), 0), (book.to_pdf(), 4)]
    drawn = [pypdfium2.PdfDocument(data)[number] for data, number in pages]
    save("print", *(page.render(480 / page.get_height()).to_pil() for page in drawn))


def learn(browser, folder):
    (folder / "mine.py").write_text(NO_UNMARKING)
    subprocess.run([*WORDGRID, "explain", "--code", "mine.py", "-o", "bug.html"], cwd=folder)
    save("learn", shot(opened(browser, DESK, (folder / "bug.html").as_uri())))


def main():
    printed()
    serving = [*WORDGRID, "serve", "--port", "0"]
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        subprocess.Popen(serving, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            solve(browser, re.search(r"http://\S+/", server.stderr.readline())[0])
            play(browser, Path(folder))
            learn(browser, Path(folder))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
