"""The HTTP server."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import BaseModel, Field
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from antecede import __version__
from antecede.document import Document
from antecede.errors import InputError
from antecede.files import encode
from antecede.formats.inputs import Record
from antecede.formats.outputs import Output, json_line
from antecede.resolver import Resolver
from antecede.rewriting.rewriter import Options
from antecede.viewer.page import paste_page


class Text(BaseModel):
    text: str


class ResolveRequest(Text):
    id: str | int | None = None
    mentions: list[tuple[int, int]] | None = Field(None, description="Link exactly these spans.")
    to: Literal["jsonl", "json"] = Field("jsonl", description="The entities, or the whole document with its evidence.")


class RewriteRequest(Text):
    id: str | int | None = None
    threshold: float | None = Field(None, ge=0, le=1)
    nominals: bool = False
    first_and_second_person: bool = False

    def options(self) -> Options:
        return Options(self.threshold, self.nominals, self.first_and_second_person)


class ChunksRequest(RewriteRequest):
    size: int = Field(1000, ge=1)


class Limits:
    """Refuses a request before its body is read: 503 when too many are in hand, 413 when it is too large."""

    def __init__(self, app: ASGIApp, max_body: int, max_queue: int) -> None:
        self.app, self.max_body, self.max_queue = app, max_body, max_queue
        self.in_hand = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        if self.in_hand >= self.max_queue:
            busy = JSONResponse({"detail": "the server is busy: try again shortly"}, 503, {"Retry-After": "1"})
            return await busy(scope, receive, send)
        received = 0

        async def limited() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self.max_body:
                raise HTTPException(413, f"the request is larger than {self.max_body:,} bytes")
            return message

        self.in_hand += 1
        try:
            return await self.app(scope, limited, send)
        finally:
            self.in_hand -= 1


def make_app(resolver: Resolver, max_body: int, max_queue: int) -> FastAPI:
    # FastAPI's documentation pages load scripts from elsewhere, so only /openapi.json is served.
    app = FastAPI(title="Antecede", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Limits, max_body=max_body, max_queue=max_queue)
    workers = ThreadPoolExecutor(resolver.threads, "antecede-server")

    def answer(work: Callable[[], str], media_type: str = "application/json") -> Awaitable[Response]:
        return asyncio.get_running_loop().run_in_executor(
            workers, lambda: Response(encode(work()), media_type=media_type)
        )

    def rendered(request: ResolveRequest | RewriteRequest, output: Output, document: Document) -> str:
        return str(output.render(Record(request.id, request.text, "request"), document, 1))

    @app.exception_handler(InputError)
    def bad_input(_: Request, error: InputError) -> Response:
        return JSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    def bad_request(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
        return JSONResponse({"detail": "; ".join(faults)}, 422)

    @app.get("/", response_class=HTMLResponse, include_in_schema=False)
    async def page() -> str:
        return paste_page()

    @app.get("/health")
    async def health() -> dict[str, Any]:
        """Answers at once, however long the queue."""
        return {"status": "ok", "version": __version__, "engine": resolver.engine.name, "scheme": resolver.scheme}

    @app.post("/resolve")
    async def resolve(request: ResolveRequest) -> Response:
        """The text's entities and their mentions. Offsets count code points."""
        return await answer(
            lambda: rendered(request, Output(request.to), resolver(request.text, mentions=request.mentions))
        )

    @app.post("/rewrite")
    async def rewrite(request: RewriteRequest) -> Response:
        """The text with pronouns replaced, and the edits."""
        return await answer(lambda: rendered(request, Output("rewrite", request.options()), resolver(request.text)))

    @app.post("/chunks")
    async def chunks(request: ChunksRequest) -> Response:
        """Chunks that stand alone."""
        output, record = Output("chunks", request.options(), request.size), Record(request.id, request.text, "request")
        return await answer(
            lambda: json_line({"id": request.id, "chunks": output.data(record, resolver(request.text))})
        )

    @app.post("/view", response_class=HTMLResponse)
    async def view(request: Text) -> Response:
        """The viewer's page for a text."""
        return await answer(lambda: resolver(request.text).to_html(), "text/html")

    return app
