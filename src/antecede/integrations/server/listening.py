"""Running the application under uvicorn, which by itself waits for ever on a stalled connection."""

import asyncio
import socket
import sys

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from antecede.integrations.server.admission import Limits, Load
from antecede.integrations.server.app import make_app
from antecede.resolver import Resolver

_GRACE = 1  # seconds that requests in hand get after a signal to stop
_SWITCH_INTERVAL = 0.0005  # seconds


def listen(resolver: Resolver, host: str, port: int, limits: Limits) -> None:
    """Serve `resolver` at `host` and `port`, within `limits`, until SIGTERM or SIGINT."""
    load = Load(limits)
    resolver.start_workers()  # threads answer until they are ready

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            load.stop(_GRACE)
            await super().shutdown(sockets)

    # A short text takes Python's lock back after every call into NumPy or the model. Beside a long text it would
    # wait the default 5 ms each time.
    sys.setswitchinterval(_SWITCH_INTERVAL)
    config = uvicorn.Config(
        make_app(resolver, load),
        host=host,
        port=port,
        http=_closing_stalled_connections(limits.client_timeout),
        ws="none",
        access_log=False,  # it would hold query strings, and so perhaps text
        timeout_graceful_shutdown=_GRACE + 1,
    )
    Server(config).run()


def _closing_stalled_connections(patience: float) -> type[H11Protocol]:
    """A protocol that drops a client which, for `patience` seconds, neither ends its headers nor reads its answer."""

    class Protocol(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._watch(None)

        def connection_lost(self, exc: Exception | None) -> None:
            self._watchdog.cancel()
            super().connection_lost(exc)

        def _watch(self, before: object) -> None:
            unsent = self.transport.get_write_buffer_size()
            is_being_handled = self.cycle is not None and not self.cycle.response_complete and not unsent
            state = (self.cycle, is_being_handled, unsent)
            if state == before and not is_being_handled:
                self.transport.abort()
            else:
                self._watchdog: asyncio.TimerHandle = self.loop.call_later(patience, self._watch, state)

    return Protocol
