"""wordgrid compile"""

from pathlib import Path

import click

from wordgrid.cli import inputs, options
from wordgrid.cli.output import emit_lines
from wordgrid.rules import Rules


@click.command("compile")
@click.argument("words", metavar="LIST")
@click.option("-o", "--output", type=options.FILE, required=True, help="Such as list.wgl.")
@click.option(
    "--rules",
    metavar="NAME",
    default="boggle",
    help="The rules that the list is for. A list of phrases needs lines.",
)
@options.encoding
def command(words: str, output: Path, rules: str, encoding: str) -> None:
    """Turn a word list into a file that loads at once.

    LIST is a file of words. Give the result to --words in its place.
    """
    inputs.refuse_to_overwrite(output, words)
    lexicon = inputs.words_from(words, (), encoding).lexicon
    lexicon.require_usable(Rules.preset(rules))
    lexicon.save(output)
    counts = {
        "words": len(lexicon),
        "trie nodes": lexicon.trie_nodes,
        "DAWG nodes": lexicon.dawg_nodes,
    }
    emit_lines(f"{name:<10} {count:>11,}" for name, count in counts.items())
