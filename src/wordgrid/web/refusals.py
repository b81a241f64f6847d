"""How each kind of failure is reported: a status, one sentence, and the field that is to blame."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from wordgrid.jobs.api.limits import MAX_BODY_BYTES
from wordgrid.jobs.api.routes import ADVICE
from wordgrid.jobs.pasting import choice_in
from wordgrid.jobs.replies import Refusal
from wordgrid.system.errors import Failure, SearchTimeout, quote
from wordgrid.web.queue import Busy

REFUSED = Failure, RequestValidationError, HTTPException, Busy
PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        408: "The body took too long to arrive.",
        413: f"The body is past the limit of {MAX_BODY_BYTES:,} bytes.",
        422: "The input is bad, or past a limit.",
        503: "The service is busy.",
        504: "Time ran out before the answer was known.",
    }.items()
}
_NOT_SERVED = {404: "there is nothing at this address", 405: "this address takes another method"}


def json_reply(
    value: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    headers = {**(headers or {}), "X-Content-Type-Options": "nosniff"}
    return Response(json.dumps(value, separators=(",", ":")), status, headers, "application/json")


def refusal(error: Exception) -> Response:
    status, field, headers = 422, "", None
    match error:
        case Busy():
            status, detail = 503, "the service is busy; try again soon"
            headers = {"Retry-After": "1"}
        case SearchTimeout():
            status, detail = 504, error.cause
        case Failure():
            detail, field = error.worded(ADVICE), error.field
        case RequestValidationError():
            detail, field = _invalid(error.errors())
        case HTTPException(__cause__=Exception()):  # such as bytes that are not UTF-8
            detail = "the body is not JSON that can be read"
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, dict(error.headers or {})
            detail = _NOT_SERVED.get(status, detail)
        case _:
            raise error
    known = {"detail": detail, "field": field, "choice": choice_in(error)}
    return json_reply({name: value for name, value in known.items() if value}, status, headers)


def _invalid(faults: Sequence[Any]) -> tuple[str, str]:
    """Unlike FastAPI's own report, this does not send the whole input back."""
    if faults[0]["type"] == "json_invalid":
        return f"the body is not valid JSON, from character {faults[0]['loc'][1] + 1:,}", ""
    if len(faults[0]["loc"]) < 2:
        return "the body must be a JSON object, with the content type application/json", ""
    field = str(faults[0]["loc"][1])
    # Of the forms that a field may take, the one that got furthest is the one that was meant.
    fault = max((each for each in faults if each["loc"][1] == field), key=_indices)
    if fault["type"] == "extra_forbidden":
        return f"this request has no field called {quote(field)}", ""
    name = field + "".join(f"[{index}]" for index in _indices(fault)[1])
    if fault["type"] == "missing":
        return f"the request must give {name}", field
    _, should, demand = fault["msg"].partition(" should ")
    return f"{name} must {demand}" if should else f"{name} is wrong: {fault['msg']}", field


def _indices(fault: Any) -> tuple[bool, list[int]]:
    indices = [part for part in fault["loc"] if isinstance(part, int)]
    return fault["type"] != "string_type" or bool(indices), indices
