"""Assembling the FastAPI application: routes, static files, error handlers and middleware."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from anyio import to_thread
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from decisis import __version__
from decisis.errors import DecisisError
from decisis.server import errors
from decisis.server.bodies import JsonResponse
from decisis.server.health import Probes
from decisis.server.middleware import ServiceMiddleware
from decisis.server.registry import Registry
from decisis.server.routes import (
    distiller,
    documents,
    indexes,
    management,
    monitoring,
    predict,
    releases,
    review,
    service,
    subject_editing,
    subjects,
    tables,
    training,
    uploads,
)

STATIC = Path(__file__).with_name("static")
POLL_SECONDS = 1  # how often the model and token files are checked for changes

# Windows takes these from system settings that can be wrong, and browsers then refuse the files.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": errors.Failure, "description": "The request is refused or cannot be used."},
    "503": {"model": errors.Failure, "description": "The queue is full, or a database is down."},
}
_ROUTES = (
    *(predict, documents, tables, distiller, indexes),
    *(review, subjects, subject_editing, releases),
    *(uploads, training, management, service, monitoring),
)


def build_app(registry: Registry) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Each request in the queue can have a thread, so those that wait for a lock block no other.
        to_thread.current_default_thread_limiter().total_tokens += registry.limits.max_queue
        polling = asyncio.create_task(_poll_files(registry))
        yield
        polling.cancel()

    app = FastAPI(
        title="Decisis",
        summary="Subject labels for court decisions, and judgment prediction for criminal cases.",
        version=__version__,
        lifespan=lifespan,
        default_response_class=JsonResponse,
        responses=_FAILURES,
        exception_handlers={
            HTTPException: errors.on_http_error,
            DecisisError: errors.on_library_error,
            RequestValidationError: errors.on_invalid_request,
        },
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        # Its telemetry would export exception messages, and those can quote a document.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.registry, app.state.probes = registry, Probes(registry)
    for routes in _ROUTES:
        app.include_router(routes.router)
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"))
    app.add_route("/apidocs", lambda _: FileResponse(STATIC / "apidocs.html"))
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_swagger", "resources")]))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(ServiceMiddleware, registry)

    if registry.tokens:
        schema = app.openapi()  # FastAPI caches this dict, so changes to it are served
        schema["security"] = [{"token": []}]
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app


async def _poll_files(registry: Registry) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        try:
            await asyncio.to_thread(registry.refresh)
        except Exception as error:
            errors.log_crash(error)
