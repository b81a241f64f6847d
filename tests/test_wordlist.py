import pytest

import wordgrid as wg


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "list.txt").write_bytes(text.encode())
        return wg.Lexicon.read(tmp_path / "list.txt")

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "cat\ndog\nemu",
        "\ufeffEMU \r\n\r\n dog\rCat\r\ncat\r\n",
        "cat, dog; emu,",
        "• cat\n - dog\n*\temu",
        '"cat"\t"dog"\n"emu"\t\n',
        "# 3 animals, in no order\ncat\ndog  # or 2\nem\u00adu\u00a0\n",
    ],
)
def test_lists_as_people_write_them(read, text):
    assert list(read(text)) == ["cat", "dog", "emu"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\ncat/S\ndog/SM\nemu", "line 2: 'cat/S' holds digits or /"),
        ("1. cat\n2. dog\n3. emu", r"line 2: '2\. dog'"),
        ("word,count\ncat,10\ndog,9\nemu,1", "line 3: 'dog,9'"),
        ("cat\t10\ndog\t9", "holds digits"),
        ("cat a small feline\ndog a loyal friend", "line 2: .* holds a space"),
        ("cat,a small feline\ndog,a loyal friend", "holds a space"),
        ("# nothing\n", "empty"),
        ('["cat", "dog"]', "JSON"),
        ("c\0a\0t\0", "--encoding"),
    ],
)
def test_what_is_not_a_word_list_is_refused(read, text, cause):
    with pytest.raises(wg.InputError, match=rf"list\.txt: .*{cause}"):
        wg.solve("ca/tx", read(text))


@pytest.mark.parametrize("text", ["cat\ndog\nice cream", "cat, dog, 4x4", "cat\nand/or\ndog"])
def test_a_few_odd_entries_are_harmless(read, text):
    assert wg.solve("ca/tx", read(text)).words == ["cat"]


def test_a_comma_within_quotes_is_part_of_the_entry(read):
    assert list(read('"Washington, D.C."\nOhio')) == ["ohio", "washington, d.c."]
