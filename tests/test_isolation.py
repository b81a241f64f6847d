"""No small file keeps a decoder busy, or fills the memory."""

import io
import os
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import psutil
import pytest

import wordgrid as wg
from wordgrid.system import isolation
from wordgrid.system.clock import Deadline


def pdf(content, forms=()):
    """One page. Each of the forms may draw the next, as /Next Do."""

    def stream(data, more=""):
        packed = zlib.compress(data)
        head = f"<</Length {len(packed)}/Filter/FlateDecode{more}>>stream\n"
        return head.encode() + packed + b"\nendstream"

    def resources(after):
        font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
        return f"/Resources<<{font}/XObject<</Next {after + 1} 0 R>>>>"

    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Contents 4 0 R{resources(4)}>>".encode(),
        stream(content),
        *(
            stream(form, f"/Subtype/Form/BBox[0 0 600 600]{resources(at)}")
            for at, form in enumerate(forms, 5)
        ),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>"


def workbook(part, before, inserted):
    book, plain, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["cat"])
    book.save(plain)
    with ZipFile(plain) as old, ZipFile(changed, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, data.replace(before, inserted + before) if part in name else data)
    return changed.getvalue()


SLOW_TO_DRAW = pdf(b"0 0 m 600 300 l 0 600 l 300 0 l f*\n" * 100_000)
HEAVY = {
    "endless text.pdf": lambda: pdf((b"BT /F 4 Tf (" + b"A" * 30_000 + b") Tj ET\n") * 1000),
    "forms in forms.pdf": lambda: pdf(b"/Next Do", [b"/Next Do\n" * 10] * 12),
    "slow to draw.pdf": lambda: SLOW_TO_DRAW,
    "endless row.xlsx": lambda: workbook("sheet1", b"</row>", b"<c/>" * 11_000_000),
    "long row.xlsx": lambda: workbook("sheet1", b"</row>", b"<c/>" * 9_000_000),
    "styles.xlsx": lambda: workbook("styles", b"</cellXfs>", b"<xf/>" * 2_000_000),
}


@pytest.fixture
def no_child_is_left():
    before = psutil.Process().children()
    yield
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("name", HEAVY)
def test_a_small_file_that_is_heavy_is_refused(tmp_path, monkeypatch, no_child_is_left, name):
    monkeypatch.setattr(isolation, "DECODING_SECONDS", (1, 0))
    (tmp_path / name).write_bytes(HEAVY[name]())
    with pytest.raises(wg.InputError, match="past the limit of"):
        wg.read(tmp_path / name)


def test_the_empty_rows_above_a_far_one_cost_nothing(tmp_path):
    far_row = workbook("sheet1", b"</sheetData>", b'<row r="999999999"><c/></row>')
    (tmp_path / "far.xlsx").write_bytes(far_row)
    assert wg.read(tmp_path / "far.xlsx", "words").words == ["cat"]


def test_decoding_ends_with_the_deadline_around_it(tmp_path, monkeypatch, no_child_is_left):
    monkeypatch.setattr(isolation, "DECODING_SECONDS", (9999, 0))
    (tmp_path / "a.pdf").write_bytes(SLOW_TO_DRAW)
    with Deadline(0.05).enclosing(), pytest.raises(wg.SearchTimeout):
        wg.read(tmp_path / "a.pdf")


def crash(data):
    os.abort()


def test_a_decoder_that_crashes_has_met_a_damaged_file():
    with isolation.isolated(b"abc", "picture") as file:
        assert file.call(bytes.upper) == b"ABC"
        with pytest.raises(wg.InputError, match="this picture is damaged"):
            file.call(crash)


def test_no_code_is_imported_from_beside_the_file(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with isolation.isolated(b"abc", "picture") as file:
        assert file.call(len) == 3
