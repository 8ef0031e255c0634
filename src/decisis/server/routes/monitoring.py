"""Routes for a load balancer and for Prometheus."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse

from decisis.learning.answers import FrozenModel
from decisis.server.registry import RegistryDep

router = APIRouter(tags=["Service"])


class Health(FrozenModel):
    """A degraded service still predicts. `problems` says what else fails."""

    status: Literal["ok", "degraded"]
    problems: tuple[str, ...] = ()


@router.get("/health", response_model_exclude_defaults=True)
async def health(request: Request, registry: RegistryDep) -> Health:
    """503 whenever a prediction would be refused: the queue is full, or no token is valid."""
    registry.admission.check_room()
    if registry.tokens and not registry.tokens.value:
        raise HTTPException(503, "The service has no valid token. Check its token file.")
    problems = await request.app.state.probes.problems()
    return Health(status="degraded" if problems else "ok", problems=tuple(problems))


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(registry: RegistryDep) -> Response:
    """For Prometheus."""
    registry.metrics.models.clear()
    for name, file in registry.models.items():
        registry.metrics.models.labels(name, file.value.version).set(1)
    return Response(generate_latest(registry.metrics.registry), media_type=CONTENT_TYPE_LATEST)
