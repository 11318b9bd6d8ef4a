import os
from typing import Annotated

from typer import Option


def serve(
    host: Annotated[str, Option(help="0.0.0.0 listens on every network.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    workers: Annotated[int, Option(min=1, help="Processes that share the port.")] = 1,
) -> None:
    """Migrate the database, then serve."""
    # It names another program's folder, and prometheus_client would read it on import.
    os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
    from mastermind_api.server.serve import run
    from mastermind_api.settings import load_settings

    run(load_settings(), host, port, workers)
