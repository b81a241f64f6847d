"""wordgrid compile"""

from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, game_named, refuse_to_overwrite
from wordgrid.cli.output import emit_lines
from wordgrid.lexicon.frequencies import everyday_among
from wordgrid.lexicon.storage import LEXICON
from wordgrid.lexicon.word_list import WordList
from wordgrid.system.errors import InputError
from wordgrid.system.files import NEW_TEXT, write_whole


@click.command("compile")
@click.argument("words", metavar="LIST")
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    required=True,
    help="Such as list.wgl, or list.txt for plain text.",
)
@click.option(
    "--rules",
    metavar="NAME|FILE",
    default="boggle",
    help="The rules that the list is for. A list of phrases needs lines.",
)
@click.option(
    "--everyday",
    is_flag=True,
    help="Keep only the words that a daily puzzle may fairly ask for in --language.",
)
@options.of()
def command(words: str, output: Path, rules: str, everyday: bool, inputs: Inputs) -> None:
    """Turn a word list into a file that loads at once.

    LIST is a file of words. Give the result to --words in its place.
    """
    kind = NEW_TEXT if output.suffix.lower() == ".txt" else LEXICON
    refuse_to_overwrite(output, kind, words)
    if everyday and inputs.options.language is None:
        raise InputError("--everyday needs --language, to know whose frequencies to use")
    chosen, game, _ = inputs.chosen([words], game_named(rules))
    if everyday:
        chosen = WordList.of(everyday_among(chosen.entries(), game.writing))
    lexicon = chosen.lexicon(game)
    if kind is LEXICON:
        lexicon.save(output)
    else:
        write_whole(output, "".join(f"{entry}\n" for entry in chosen.entries()).encode(), kind)
    counts = {
        "words": len(lexicon),
        "trie nodes": lexicon.trie_nodes,
        "DAWG nodes": lexicon.dawg_nodes,
    }
    emit_lines(f"{name:<10} {count:>11,}" for name, count in counts.items())
