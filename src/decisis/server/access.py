"""Authentication, roles, and protection against requests from other web sites."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request

from decisis.server.tokens import LOCAL, Caller, Role, hash_token

PAGES = ("/", "/apidocs")
_PUBLIC_PATHS = (*PAGES, "/openapi.json", "/health", "/ping")
_PATHS_FOR_ANY_ROLE = ("/v1/session", "/v1/models", "/v1/activity", "/v1/subjects", "/metrics")
# By the start of a path. All other paths need PREDICT.
_ROLES = {"/v1/review/": Role.REVIEW, "/v1/training": Role.TRAIN, "/v1/manage/": Role.MANAGE}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def authorize(request: Request, callers: Mapping[str, Caller] | None) -> Caller | None:
    """Return the caller, or None for a public path. `callers` is None if tokens are not in use."""
    path, headers = request.scope["path"], request.headers
    # A hostile site can point its own domain at this machine (DNS rebinding).
    if callers is None and not is_loopback(_hostname(headers.get("host", ""))):
        raise HTTPException(403, "Without tokens, the service answers only to localhost.")
    if _from_another_site(headers) and not (request.method == "GET" and path in PAGES):
        raise HTTPException(403, "Pages on other sites may not use this service.")
    if path in _PUBLIC_PATHS or path.startswith("/static/"):
        return None
    if callers is None:
        return LOCAL

    scheme, _, token = headers.get("authorization", "").partition(" ")
    caller = callers.get(hash_token(token.strip())) if scheme.lower() == "bearer" else None
    if caller is None:
        detail = "Send a valid token in the header Authorization: Bearer TOKEN."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    role = next((role for start, role in _ROLES.items() if path.startswith(start)), Role.PREDICT)
    if path not in _PATHS_FOR_ANY_ROLE and role not in caller.roles:
        raise HTTPException(403, f'This token lacks the role "{role}".')
    return caller


def _from_another_site(headers: Headers) -> bool:
    """Browsers send these headers, and no page can forge them."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2] != headers.get("host")


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
