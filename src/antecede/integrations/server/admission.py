"""Which requests the server takes, and when it gives one up."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SLOWEST_UPLOAD = 5_000  # bytes a second, on average
_BUSY = "the server is busy: try again shortly"
_HEADERS = {408: {"Connection": "close"}, 503: {"Retry-After": "1"}}


@dataclass(frozen=True)
class Limits:
    """How much the server takes on."""

    max_body: int  # bytes
    max_queue: int  # requests that have arrived whole and are not yet answered
    client_timeout: float  # seconds that a client may keep the server waiting


class Refusal(Exception):
    """Ends a request with an HTTP status and a line that says why."""

    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


def problem(status: int, detail: str) -> Response:
    """An error's response. Its JSON is ASCII, since `detail` may quote a lone surrogate from the request."""
    return Response(json.dumps({"detail": detail}), status, _HEADERS.get(status), "application/json")


def problem_line(detail: str) -> bytes:
    """An error that ends a stream of JSON lines."""
    return f"{json.dumps({'detail': detail})}\n".encode()


class Load:
    """What the server has in hand. An unfinished upload counts by its bytes, and takes no place in the queue."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = 0
        self.uploading = 0  # bytes
        self._deadlines: set[asyncio.Timeout] = set()

    @property
    def is_full(self) -> bool:
        """Whether a new request would be refused."""
        return self.requests >= self.limits.max_queue or self.uploading >= self.limits.max_queue * self.limits.max_body

    @asynccontextmanager
    async def until_stopped(self) -> AsyncIterator[None]:
        """A block that `stop` cuts short with a refusal."""
        deadline = asyncio.timeout(None)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                yield
        except TimeoutError:
            raise Refusal(503, "the server is stopping") from None
        finally:
            self._deadlines.discard(deadline)

    def stop(self, grace: float) -> None:
        """Give the requests in hand `grace` seconds to finish."""
        for deadline in self._deadlines:
            deadline.reschedule(asyncio.get_running_loop().time() + grace)


class Admission:
    """ASGI middleware that reads a POST's body within the limits, and cancels its handler if the client leaves."""

    def __init__(self, app: ASGIApp, load: Load) -> None:
        self.app, self.load, self.limits = app, load, load.limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request on, or answer it with a refusal."""
        if scope.get("method") != "POST":
            await self.app(scope, receive, send)
            return
        has_answered = False

        async def answer(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            async with self.load.until_stopped():
                body = await self._read_body(Request(scope, receive))
                await self._handle(scope, body, receive, answer)
        except Refusal as refusal:
            if has_answered:  # a stream of lines, which the refusal ends
                await send({"type": "http.response.body", "body": problem_line(refusal.detail)})
            else:
                await problem(refusal.status, refusal.detail)(scope, receive, send)
        except ClientDisconnect:
            return

    async def _read_body(self, request: Request) -> bytes:
        self._check_room(int(request.headers.get("content-length", 0)))
        clock, patience = asyncio.get_running_loop().time, self.limits.client_timeout
        started, body = clock(), bytearray()
        try:
            async with asyncio.timeout(patience) as deadline:
                async for part in request.stream():
                    if part:
                        self._check_room(len(body) + len(part))
                    body += part
                    self.load.uploading += len(part)
                    # A pause ends the upload, and so does a trickle that never quite pauses.
                    deadline.reschedule(min(clock(), started + len(body) / _SLOWEST_UPLOAD) + patience)
        except TimeoutError:
            raise Refusal(408, "the request's body arrived too slowly") from None
        finally:
            self.load.uploading -= len(body)
        return bytes(body)

    def _check_room(self, size: int) -> None:
        if size > self.limits.max_body:
            raise Refusal(413, f"the request is larger than {self.limits.max_body:,} bytes")
        if self.load.is_full:
            raise Refusal(503, _BUSY)

    async def _handle(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        # The handler hears only of the body. If the client leaves, it is cancelled.
        messages: asyncio.Queue[Message] = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": body})
        self._check_room(len(body))
        self.load.requests += 1
        handler = asyncio.ensure_future(self.app(scope, messages.get, send))
        departure = asyncio.ensure_future(receive())  # after the body, the only message is the disconnection
        try:
            await asyncio.wait([handler, departure], return_when=asyncio.FIRST_COMPLETED)
            if handler.done():
                handler.result()
        finally:
            self.load.requests -= 1
            handler.cancel()
            departure.cancel()
