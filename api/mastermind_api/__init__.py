"""Mastermind as a REST service. The public module is `mastermind_api.client`."""

__all__: list[str] = []
