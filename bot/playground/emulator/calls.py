"""The record of one request from the bot."""

from dataclasses import dataclass

from .params import Params


@dataclass(eq=False, slots=True)
class Call:
    """`status` is None while the call is open, and 0 if the connection was cut instead of a reply.

    `stalled` is the time that flood control held the call; an injected hang does not count.
    """

    received: float
    method: str
    chat_id: int | None
    params: Params
    answered: float | None = None
    status: int | None = None
    error: str = ""
    stalled: float = 0.0
    # It came in the response to a webhook request.
    in_response: bool = False
