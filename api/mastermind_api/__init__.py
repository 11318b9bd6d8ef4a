"""Mastermind as a REST service. The public modules are `app` and `client`."""

__all__: list[str] = []
