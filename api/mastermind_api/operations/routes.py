"""Routes for whoever runs the service. They read no token."""

from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from mastermind_api.http.openapi import describe
from mastermind_api.http.routing import Call, new_router
from mastermind_api.metrics import METRICS
from mastermind_api.operations.reads import Readiness
from mastermind_api.wire.operations import Health

router = new_router("operations")


@router.get("/health", openapi_extra={"security": []})
async def get_health() -> Health:
    """200 while the process runs."""
    return Health(status="ok")


@router.get("/ready", openapi_extra=describe(token="unread"))
async def get_readiness(call: Call) -> Health:
    """200 while this worker can read and write the database."""
    await call.service.part(Readiness).check(call.anonymous)
    return Health(status="ok")


@router.get("/metrics", response_class=PlainTextResponse, openapi_extra=describe(token="unread"))
def get_metrics(call: Call) -> PlainTextResponse:
    """Prometheus text, summed over the workers."""
    return PlainTextResponse(call.scope[METRICS].exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
