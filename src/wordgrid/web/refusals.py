"""How each kind of failure is reported: a status, one sentence, and the field that is to blame."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from wordgrid.jobs.api.limits import MAX_BODY_BYTES
from wordgrid.jobs.api.routes import refusal_of
from wordgrid.jobs.replies import Refusal
from wordgrid.system.errors import Failure, SearchTimeout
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
    match error:
        case Busy():
            reply = Refusal(detail="the service is busy; try again soon")
            return json_reply(reply, 503, {"Retry-After": "1"})
        case Failure():
            return json_reply(refusal_of(error), 504 if isinstance(error, SearchTimeout) else 422)
        case RequestValidationError():  # of a file's route, whose options are in its address
            fault = error.errors()[0]
            return json_reply(Refusal(detail=f"{fault['loc'][-1]} is wrong: {fault['msg']}"), 422)
        case HTTPException():
            reply = Refusal(detail=_NOT_SERVED.get(error.status_code, error.detail))
            return json_reply(reply, error.status_code, error.headers)
    raise error
