"""The server's routes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response, StreamingResponse

from antecede import __version__
from antecede.arrays import Span
from antecede.document import Document
from antecede.errors import InputError
from antecede.formats.inputs import Record
from antecede.formats.outputs import Output
from antecede.integrations.server import schema
from antecede.integrations.server.admission import Admission, Load, problem, problem_line
from antecede.integrations.server.answering import Job, chunks_line
from antecede.integrations.server.gathering import Gathering
from antecede.integrations.server.lanes import Checkpoint, Lanes
from antecede.integrations.server.viewing import Viewing
from antecede.resolver import Progress, Resolver
from antecede.viewer.page import as_json, paste_page
from antecede.writing import encode

_FAULTS_SHOWN = 5
_PROGRESS_INTERVAL = 0.25  # seconds
_PROBLEMS = {
    400: "The body cannot be decoded.",
    408: "The body arrived too slowly.",
    413: "The body is too large.",
    422: "A field is unknown, missing or wrong.",
    503: "The server is busy or stopping.",
}


def make_app(resolver: Resolver, load: Load) -> FastAPI:
    """The ASGI application that answers with `resolver`, and takes requests while `load` has room."""
    # FastAPI's documentation pages load scripts from elsewhere, so only /openapi.json is served.
    app = FastAPI(title="Antecede", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Admission, load=load)
    lanes, viewing = Lanes(resolver.threads), Viewing(resolver)
    app.include_router(_text_routes(Gathering(resolver, lanes)))
    app.include_router(_view_routes(viewing, lanes))

    @app.exception_handler(InputError)
    async def bad_input(_: Request, error: InputError) -> Response:
        return problem(422, str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_request(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return problem(422, "send a JSON object, with the header Content-Type: application/json")
        return problem(422, "; ".join(map(_describe, error.errors()[:_FAULTS_SHOWN])))

    @app.get("/", response_class=HTMLResponse, include_in_schema=False)
    async def page() -> str:
        return paste_page({"models": viewing.models(), "scheme": resolver.scheme, "max_body": load.limits.max_body})

    @app.get("/health", responses={503: {"model": schema.Health, "description": "A request would be refused now."}})
    async def health(response: Response) -> schema.Health:
        """Whether a request would be taken now. Answers at once, however long the queue."""
        if load.is_full:
            response.status_code = 503
        return schema.Health(
            status="busy" if load.is_full else "ok",
            version=__version__,
            engine=resolver.engine.name,
            scheme=resolver.scheme,
            requests=load.requests,
        )

    return app


def _describe(fault: dict[str, Any]) -> str:
    message = "unknown field" if fault["type"] == "extra_forbidden" else fault["msg"]
    return f"{'.'.join(map(str, fault['loc']))}: {message}"


async def _refuse_query(request: Request) -> None:
    if request.query_params:
        raise InputError("options go in the JSON body, not in the URL")


def _router() -> APIRouter:
    problems: dict[int | str, dict[str, Any]] = {
        status: {"model": schema.Problem, "description": description} for status, description in _PROBLEMS.items()
    }
    return APIRouter(responses=problems, dependencies=[Depends(_refuse_query)])


def _text_routes(gathering: Gathering) -> APIRouter:
    router = _router()

    async def answer(
        request: schema.TextRequest,
        render: Callable[[Record, Document], object],
        mentions: list[Span] | None = None,
    ) -> Response:
        knowledge = request.model_dump(include={"known", "narrator"}, exclude_none=True)
        job = Job(Record(request.id, request.text, "request"), mentions, knowledge, render)
        return Response(await gathering.answer(job), media_type="application/json")

    @router.post("/resolve", response_model=schema.Summary | schema.WholeDocument)
    async def resolve(request: schema.ResolveRequest) -> Response:
        """The text's entities and their mentions. Offsets count code points."""
        output = Output(request.to)
        return await answer(request, output.render, request.mentions)

    @router.post("/rewrite", response_model=schema.Rewritten)
    async def rewrite(request: schema.RewriteRequest) -> Response:
        """The text with pronouns replaced, and the edits."""
        output = Output("rewrite", request.options())
        return await answer(request, output.render)

    @router.post("/chunks", response_model=schema.Chunks)
    async def chunks(request: schema.ChunksRequest) -> Response:
        """Chunks that stand alone."""
        output = Output("chunks", request.options(), request.size, title=request.title)
        return await answer(request, partial(chunks_line, output))

    return router


def _view_routes(viewing: Viewing, lanes: Lanes) -> APIRouter:
    router = _router()
    # A response class with a media type would lend that type to the errors, which are JSON.
    html = {"content": {"text/html": {"schema": {"type": "string"}}}}

    @router.post("/view", response_class=Response, responses={200: html})
    async def view(request: schema.ViewRequest) -> Response:
        """The viewer's page for a text."""
        page = await lanes.run(len(request.text), partial(viewing.page, request))
        return Response(page, media_type="text/html")

    # Only the served page calls this, and the form of its data changes with the scripts that read it.
    @router.post("/view/data", include_in_schema=False)
    async def view_data(request: schema.ViewRequest) -> Response:
        lines = _with_progress(lanes, len(request.text), lambda progress: as_json(viewing.data(request, progress)))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    return router


async def _with_progress(lanes: Lanes, length: int, work: Callable[[Progress], str]) -> AsyncIterator[bytes]:
    """Lines of JSON: how far the work has come, a few times a second, and then its result or its error."""
    state = [0, 1]

    def reporting(checkpoint: Checkpoint) -> str:
        def progress(read: int, windows: int) -> None:
            checkpoint()
            state[:] = read, windows

        return work(progress)

    task = asyncio.ensure_future(lanes.run(length, reporting))
    try:
        while not (await asyncio.wait([task], timeout=_PROGRESS_INTERVAL))[0]:
            yield encode(as_json({"progress": state}) + "\n")
        yield encode(task.result() + "\n")
    except InputError as error:
        yield problem_line(str(error))
    finally:
        task.cancel()
