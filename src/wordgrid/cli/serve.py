"""wordgrid serve"""

from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import tell
from wordgrid.model.rules import Rules
from wordgrid.system.errors import needing_extra


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    help="0 is any free port.  [default: 8000]",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="0.0.0.0 lets in other machines, with no password.  [default: this machine only]",
)
@click.option(
    "--allow-host",
    metavar="NAME",
    multiple=True,
    help="Another name for the pages, such as a proxy's: words.example.org or '*.lan'.",
)
@click.option(
    "--words",
    metavar="LIST",
    multiple=True,
    help="The list for requests that name none. Repeat it to join lists.  [default: english]",
)
@click.option("--workers", metavar="N", type=int, help="How many threads.  [default: every core]")
@options.of()
def command(
    port: int,
    host: str,
    allow_host: tuple[str, ...],
    words: tuple[str, ...],
    workers: int | None,
    inputs: Inputs,
) -> None:
    """Serve the web pages, such as the game, and a JSON service."""
    with needing_extra("web"):
        from wordgrid.web.app import create_app
        from wordgrid.web.server import address_of, listen, serve

    # Any rules may be asked for, and these refuse the fewest lists.
    chosen, rules, _ = inputs.chosen(words, Rules.preset("lines"))
    # Visitors see the list's name, and should not see where it is kept.
    listed = replace(chosen, name=" + ".join(Path(name).name for name in words) or chosen.name)
    with listen(host, port) as listener:
        app = create_app(listed, workers, [host, *allow_host])
        address = address_of(listener)
        tell(f"Serving {chosen.described(rules)} at {address} (Ctrl-C stops)")
        if not ip_address(urlsplit(address).hostname or "").is_loopback:
            tell(f"A phone on the same network can open that address, and play at {address}play")
        serve(app, listener)
