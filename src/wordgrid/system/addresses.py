"""The address at which a user publishes something. wordgrid never connects to it."""

import re

from wordgrid.system.errors import InputError, quote


def check_address(url: str | None) -> None:
    if url is not None and not re.fullmatch(r"https?://[^\s/#]+[^\s#]*", url):
        raise InputError(f"an address is such as https://example.org/game/, not {quote(url)}")
