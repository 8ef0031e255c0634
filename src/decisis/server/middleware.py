"""ASGI middleware for every request: authorization, limits, security headers and metrics."""

import time

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from decisis.server.access import authorize
from decisis.server.errors import INTERNAL_ERROR, failure, log_crash, on_http_error
from decisis.server.registry import Registry

_CSP = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'; "
# With Trusted Types the browser stops the page's scripts from parsing any string as HTML.
_PAGE_CSP = f"{_CSP}require-trusted-types-for 'script'".encode()
_SWAGGER_CSP = f"{_CSP}style-src 'self' 'unsafe-inline'".encode()
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class ServiceMiddleware:
    """It refuses a request before reading the body, so a large one costs nothing to refuse."""

    def __init__(self, app: ASGIApp, registry: Registry) -> None:
        self.app, self.tokens = app, registry.tokens
        self.admission, self.metrics = registry.admission, registry.metrics
        self.metrics.in_progress.set_function(lambda: self.admission.in_progress)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request, start, status = Request(scope), time.perf_counter(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                policy = _SWAGGER_CSP if scope["path"] == "/apidocs" else _PAGE_CSP
                extra = [*_HEADERS, (b"content-security-policy", policy)]
                message["headers"] = [*message.get("headers", ()), *extra]
            await send(message)

        try:
            scope["user"] = authorize(request, self.tokens.value if self.tokens else None)
            if request.method == "POST" or scope["path"].startswith("/v1/"):
                with self.admission.admitting(request, receive) as limited_receive:
                    await self.app(scope, limited_receive, send_with_headers)
            else:
                await self.app(scope, receive, send_with_headers)
        except HTTPException as error:
            response = await on_http_error(request, error)
            await response(scope, receive, send_with_headers)
        except Exception as error:
            log_crash(error)
            if not status:  # no response has been started
                await failure(request, 500, INTERNAL_ERROR)(scope, receive, send_with_headers)
        route = getattr(scope.get("route"), "path", "other")
        self.metrics.requests.labels(route, status).inc()
        return self.metrics.seconds.labels(route).observe(time.perf_counter() - start)
