"""The service as an ASGI app, to run alone or to mount in another."""

from mastermind_api.app.assembly import App
from mastermind_api.settings import Settings, load_settings

__all__ = ["Settings", "create_app"]


def create_app(settings: Settings | None = None) -> App:
    """With no settings, those of the environment. An app that mounts it must run its `lifespan`."""
    return App(load_settings() if settings is None else settings)
