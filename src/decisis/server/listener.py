"""Binding the service's socket, and running Uvicorn on it."""

import asyncio
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from decisis.errors import DecisisError, InputError
from decisis.server.access import is_loopback
from decisis.server.admission import SILENCE_SECONDS

SHUTDOWN_SECONDS = 30  # how long requests in progress may take once the service is stopped


class _ImpatientProtocol(HttpToolsProtocol):
    """Drops a client that completes no request's headers, or reads nothing of its answer.

    Uvicorn's own timeout covers only the silence that directly follows an answer.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check_progress(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def _check_progress(self, before: object) -> None:
        unsent = self.transport.get_write_buffer_size()
        awaits_client = unsent or self.cycle is None or self.cycle.response_complete
        now = (self.cycle, unsent) if awaits_client else None
        if now and now == before:
            self.transport.abort()
        else:
            self._next_check = self.loop.call_later(SILENCE_SECONDS, self._check_progress, now)


@dataclass(frozen=True)
class Listener:
    """A bound socket. Binding comes before loading, so that a busy port is reported at once."""

    socket: socket.socket
    url: str
    certificate: Path | None
    key: Path | None

    @classmethod
    def bind(
        cls, host: str, port: int, has_tokens: bool, certificate: Path | None, key: Path | None
    ) -> "Listener":
        if not (is_loopback(host) or has_tokens):
            cause = f'Other machines could reach "{host}", so it needs tokens.'
            raise InputError(cause, "no-token-file", "tokens", "Name a token file with {}.")
        if certificate or key:
            _check_certificate(certificate, key)
        bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        try:
            if hasattr(socket, "SO_REUSEPORT"):  # not on Windows, where it lets others take a port
                bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            bound.bind((host, port))
        except OSError as error:
            bound.close()
            cause = f"Cannot listen on {host}, port {port} ({error.strerror})."
            raise DecisisError(cause, "unavailable", "port", "Try another {}.") from error
        name = f"[{host}]" if ":" in host else host
        url = f"{'https' if certificate else 'http'}://{name}:{bound.getsockname()[1]}"
        return cls(bound, url, certificate, key)

    def server(self, app: FastAPI) -> uvicorn.Server:
        """Start accepting connections. They wait until the caller runs `server.run([socket])`."""
        self.socket.listen()
        config = uvicorn.Config(
            app,
            access_log=False,  # a careless client could put a document in a URL
            log_level="warning",
            server_header=False,
            http=_ImpatientProtocol,
            ws="none",
            ssl_certfile=self.certificate,
            ssl_keyfile=self.key,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        return uvicorn.Server(config)


def _check_certificate(certificate: Path | None, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate or "", key)
    except OSError as error:
        cause = f"Cannot load a PEM certificate and its key ({error.strerror})."
        missing = "tls_certificate" if not certificate else None if key else "tls_key"
        raise InputError(cause, "bad-setting", missing, "Name the other file with {}.") from error
