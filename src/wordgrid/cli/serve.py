"""wordgrid serve"""

import socket
from dataclasses import replace
from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import tell
from wordgrid.errors import InputError, needing_extra
from wordgrid.rules import Rules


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
@options.word_list()
@options.workers
@options.inputs()
def command(port: int, host: str, words: str | None, workers: int | None, inputs: Inputs) -> None:
    """Serve the web pages and the JSON service."""
    with needing_extra("web"):
        import uvicorn

        from wordgrid.web.app import create_app

    # Any rules may be asked for, and these refuse the fewest lists.
    chosen, rules = inputs.words(
        words, (), replace(Rules.preset("lines"), language=inputs.language)
    )
    # Visitors see the list's name, and should not see where it is kept.
    app = create_app(replace(chosen, name=Path(chosen.name).name), workers)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # the second is a name that cannot be a host's
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0].lower()
        raise InputError(f"cannot listen on {host} port {port}: {cause}. Try another") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    tell(f"Serving {chosen.described(rules)} at {address} (Ctrl-C stops)")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
