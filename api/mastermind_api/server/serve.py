"""`mastermind serve`: take the port, migrate, then run the workers."""

import logging
import signal
import socket
from ipaddress import ip_address
from typing import Any

import ifaddr
import uvicorn
from uvicorn.supervisors import Multiprocess

from mastermind_api.db import migration
from mastermind_api.db.urls import label, parse_url
from mastermind_api.errors import SetupError
from mastermind_api.http import container
from mastermind_api.server import logs, metrics_folder
from mastermind_api.server.protocol import Http11
from mastermind_api.settings import Settings, unknown_settings
from mastermind_api.signals import STOP_SIGNALS

HEALTH_CHECK_SECONDS = 30
_GRACE_SECONDS = 20
_IDLE_SECONDS = 75  # Longer than load balancers' usual 60, so that they close first.
_MIN_ADMIN_TOKEN = 16

log = logging.getLogger("mastermind")


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    url = parse_url(settings.database_url)
    config = uvicorn.Config(
        "mastermind_api.server.worker:Worker",
        factory=True,
        workers=workers,
        lifespan="on",
        http=Http11,
        ws="none",
        log_config=logs.config(),
        access_log=False,  # It prints paths, which hold game ids.
        server_header=False,
        proxy_headers=False,  # The app reads them, as it does when it is embedded.
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=HEALTH_CHECK_SECONDS,
    )
    _warn_about(settings)
    with _listen(host, port) as listener, metrics_folder.prepared(workers):
        log.info("%s", migration.migrate(url))
        _say_where(settings, host, listener.getsockname(), label(url))
        if workers == 1:
            _run_here(config, listener)
        else:
            _Workers(config, sockets=[listener]).run()


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        for process in self.processes:
            # Close our copy of the worker's end of the pipe, or a check on a dead worker hangs.
            process.child_conn.close()
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            metrics_folder.forget(pid)

    def terminate_all(self) -> None:
        for listener in self.sockets:  # Close ours too, so that new connections are refused.
            listener.close()
        super().terminate_all()


def _run_here(config: uvicorn.Config, listener: socket.socket) -> None:
    server = uvicorn.Server(config)
    # Uvicorn raises the signal again after a clean stop. This handler keeps the exit status 0.
    for number in STOP_SIGNALS:
        signal.signal(number, server.handle_exit)
    server.run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise SetupError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _say_where(settings: Settings, host: str, bound: tuple[Any, ...], database: str) -> None:
    published = container.published_at(settings)
    shown_host, port = published or (f"[{host}]" if ":" in host else host, bound[1])
    address = f"http://{shown_host or 'localhost'}:{port}"
    log.info("Serving on %s, with the games in %s", address, database)
    # Nobody can open a container's own addresses.
    if not published and ip_address(bound[0]).is_unspecified:
        _say_addresses_to_give_out(bound[1], 6 if ":" in host else 4)


def _say_addresses_to_give_out(port: int, version: int) -> None:
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            ip = ip_address(assigned.ip if isinstance(assigned.ip, str) else assigned.ip[0])
            if ip.version == version and not (ip.is_loopback or ip.is_link_local):
                host = f"[{ip}]" if version == 6 else ip
                log.info("Others on %s can open http://%s:%d", adapter.nice_name, host, port)


def _warn_about(settings: Settings) -> None:
    for name in unknown_settings():
        log.warning("%s is no setting, and is ignored", name)
    if 0 < len(settings.admin_token) < _MIN_ADMIN_TOKEN:
        log.warning("MASTERMIND_ADMIN_TOKEN is short enough to be guessed")
