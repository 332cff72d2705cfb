"""The address by which a served page sends and fetches files. ui/transfers.py says why.

A ticket is the random id under which one file waits on the server, and is the end of its address.
"""

import io
import re

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from companion.engine import limits
from companion.ui.transfers import Transfers

ADDRESS = re.compile(r"/transfers/([0-9a-f]{32})")


def with_transfers(app: ASGIApp, transfers: Transfers) -> ASGIApp:
    """Wrap an app so that it answers at each ticket's address."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        reply = app
        if scope["type"] == "http":
            address = ADDRESS.fullmatch(scope["path"])
            if address:
                reply = await _answer(Request(scope, receive), transfers, ticket=address[1])
                reply.headers["Cache-Control"] = "no-store"
        await reply(scope, receive, send)

    return wrapped


async def _answer(request: Request, transfers: Transfers, ticket: str) -> Response:
    if request.method == "PUT":
        return await _receive_upload(request, transfers, ticket)
    if request.method == "DELETE":  # the page has all of it
        transfers.collect(ticket)
        return Response(status_code=204)
    if ticket not in transfers.files:
        return Response(status_code=404)
    data = transfers.files[ticket]
    if data is None:
        return Response(status_code=204)
    body = b"" if request.method == "HEAD" else data
    return Response(body, media_type="application/octet-stream")


async def _receive_upload(request: Request, transfers: Transfers, ticket: str) -> Response:
    data = io.BytesIO()
    try:
        async for piece in request.stream():
            data.write(piece)
            if data.tell() > limits.UPLOAD_BYTES:
                return PlainTextResponse("That file is too large.", 413)
    except ClientDisconnect:
        return Response(status_code=400)
    transfers.keep(ticket, data.getvalue())
    return Response(status_code=201)
