"""The ways in which people dress up a board or a word list, each as a function of the clean one."""

import json
from string import ascii_lowercase

ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]


def lines(form, top="", end=""):
    def dressed(words):
        texts = (
            form.format(word, n=at + 1, a=ascii_lowercase[at], i=ROMAN[at])
            for at, word in enumerate(words)
        )
        return top + "\n".join(texts) + end

    return dressed


def in_columns(gap, count, form="{}"):
    def dressed(words):
        texts = [form.format(word, n=at + 1) for at, word in enumerate(words)]
        return "\n".join(gap.join(texts[at : at + count]) for at in range(0, len(texts), count))

    return dressed


def under_headings(first, second, form):
    return lambda words: lines(form, first)(words[:2]) + "\n" + lines(form, second)(words[2:])


LISTS = {
    "plain": lines("{}"),
    "double spaced": lines("{}\n"),
    **{
        f"marked {form}": lines(form + "{}")
        for form in (
            *("{n}. ", "{n}.", "{n})\t", "({n}) ", "[{n}] ", "{n} ", "{n}\t", "{n} - ", "{n}: "),
            *("#{n} ", "1.{n}. ", "{a}. ", "{a}) ", "({a})\t", "{i}. ", "{i})", "  {n}.  "),
            *("• ", "•", "- ", "-", "* ", "+ ", "– ", "➢ ", "☐ ", "\uf0b7\t", "o\t", "🍎 "),
            *("[ ] ", "- [x] ", "→ ", "> ", "● {n}. "),
        )
    },
    **{
        f"quoted {form}": in_columns(", ", 99, form)
        for form in ('"{}"', "'{}'", "“{}”", "‘{}’", "«{}»", "„{}“", "`{}`", "**{}**")
    },
    **{
        f"beside {form}": lines("{}" + form)
        for form in (
            *("\t{n}", " ({n})", ": {n}", " (noun)", " ________"),
            *(" - a thing, or two", " – thing", ": a small thing, mostly", " = chose"),
            "\tthe name of thing {n}",
        )
    },
    "title": lines("{}", "Week 12 Spelling\n\n"),
    "title apart": lines("{}", "At The Farm\n\n"),
    "title, numbered": lines("{n}. {}", "Animals\n"),
    "worksheet": lines("• {}", "Name: ______ Date: ____\nAnimals\nLearn all of these by Friday.\n"),
    "label": lines("{}", "Words:\n"),
    "headings": under_headings("Garden Words\n", "\nBonus\n", "- {}"),
    "headings with colons": under_headings("Easy:\n", "Hard:\n", "{}"),
    "headings in Markdown": under_headings("# Easy\n", "## Hard\n", "* {}"),
    "label on the line": lambda words: "Words: " + ", ".join(words),
    "commas": in_columns(", ", 3),
    "gaps": in_columns("     ", 3),
    "bars": in_columns(" | ", 4),
    "bullets between": in_columns(" • ", 99),
    "numbered columns": in_columns("    ", 3, "{n}. {}"),
    "numbered on one line": in_columns(" ", 99, "{n}. {}"),
    "CSV": lines('{},"A thing, or {n}"', "word,clue\n"),
    "CSV, words last": lines("{n};pets;{}", "My list;;\n\nNo.;Theme;Word\n"),
    "TSV": lines("{}\t{n}", "Palabra\tVeces\n"),
    "Markdown table": lines("| {} | thing {n} |", "| Word | Clue |\n|---|:--|\n"),
    "JSON": json.dumps,
    "JSON, indented": lambda words: json.dumps({"title": "Mine", "words": words}, indent=2),
    "JSON keys": lambda words: json.dumps(dict.fromkeys(words, 1)),
    "JSON records": lambda words: json.dumps([{"word": w, "clue": "a thing"} for w in words]),
    "JSON pairs": lambda words: json.dumps([[word, n] for n, word in enumerate(words)]),
    "Python": lambda words: f"words = {words}",
    "Python, typed": lambda words: f"WORDS: list[str] = {words}  # mine",
    "Python tuple": lambda words: f"words = {tuple(words)}",
    "JavaScript": lambda words: f"const words = {json.dumps(words)[:-1]},];",
    "Java": lambda words: f"String[] words = new String[]{{{json.dumps(words)[1:-1]}}};",
    "curly literal": lambda words: "[" + ", ".join(f"“{word}”" for word in words) + "]",
}


def rows(gap, form="{}", rule=None, top=None):
    def dressed(board):
        width = len(board[0])
        texts = [
            form.format(gap.join(row), n=at + 1, a=ascii_lowercase[at].upper())
            for at, row in enumerate(board)
        ]
        if rule:
            texts = [line for text in texts for line in (rule(width), text)] + [rule(width)]
        return "\n".join([*([top(width)] if top else []), *texts])

    return dressed


def numbers(gap, start=1):
    return lambda width: gap + gap.join(map(str, range(start, start + width)))


def markdown(board):
    first, *others = rows(" | ", "| {} |")(board).split("\n")
    return "\n".join([first, "|" + ":-:|" * len(board[0]), *others])


GRIDS = {
    "spaced": rows(" "),
    "wide": rows("   ", "  {}  "),
    "commas": rows(","),
    "spreadsheet": rows(";", ";{};;"),
    "tabs": rows("\t"),
    "double spaced": rows(" ", "{}\n"),
    "bars": rows("|"),
    "ASCII box": rows(" | ", "| {} |", rule=lambda width: "+---" * width + "+"),
    "drawn box": rows("│", "│{}│", rule=lambda width: "├" + "─┼" * width),
    "frame": rows(" ", "| {} |", top=lambda width: "-" * (2 * width + 3)),
    "brackets": rows("][", "[{}]"),
    "Markdown": markdown,
    "code fence": lambda board: f"```text\n{rows(' ')(board)}\n```",
    "numbers": rows(" ", "{n}  {}", top=numbers(" ")),
    "numbers from 0": rows(" ", "{n} | {}", top=numbers(" ", 0)),
    "numbers on both sides": rows(" ", "{n} {} {n}"),
    "numbers in a spreadsheet": rows(",", "{n},{}", top=numbers(",")),
    "lettered rows": rows(" ", "{a} {}", top=numbers(" ")),
    "lettered columns": rows(" ", "{n}: {}", top=lambda n: " ".join(ascii_lowercase[:n].upper())),
    "size": lambda board: f"{len(board)} {len(board[0])}\n{rows(' ')(board)}",
    "packed": rows(""),
    "packed, numbered": rows("", "{n}. {}"),
    "slashes": lambda board: "/".join(map("".join, board)),
}
LITERAL_GRIDS = {
    "JSON": json.dumps,
    "JSON record": lambda board: json.dumps({"theme": "Mine", "grid": board}),
    "LeetCode": lambda board: f"Input: board = {json.dumps(board)}",
    "Python": lambda board: "board = [\n" + "".join(f"    {row},\n" for row in board) + "]",
    "Python strings": lambda board: f"grid = {list(map(''.join, board))}",
    "printed rows": lambda board: "\n".join(map(str, board)),
    "NumPy": lambda board: str(board).replace("], ", "]\n ").replace(",", ""),
    "Java": lambda board: f"char[][] board = {str(board).replace('[', '{').replace(']', '}')};",
    "Go": lambda board: f"board := [][]byte{str(board).replace('[', '{').replace(']', '}')}",
    "Java's toString": lambda board: str(board).replace("'", ""),
}
