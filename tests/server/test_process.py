"""How `mastermind serve` and `backup` start, stop and clean up."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import ifaddr
import pytest

from mastermind_api.db import migration
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_api.server import serve
from tests.harness.server import MASTERMIND, SERVE, environment, wait_for
from tests.helpers import CLOSE, events, raw_connection, serving
from tests.server.test_faults import linux_only, start_guess
from tests.slow import sampled


def test_a_client_that_reads_nothing_does_not_hold_up_a_stop(new_database):
    with serving(new_database("sqlite")) as (server, api), raw_connection(api) as deaf:
        game = api.new_game()
        deaf.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: test\r\n\r\n" * 200)
        deaf.sendall(f"GET /games/{game['id']}/events HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        before = -1
        while (
            answered := server.log.count("GET other")
        ) != before or not answered:  # Until it is stuck.
            before = answered
            time.sleep(0.5)
        assert server.stop() == 0
        assert "timeout graceful shutdown exceeded" not in server.log


def refuses_connections(api):
    try:
        raw_connection(api).close()
    except ConnectionError:
        return True
    return False


def test_the_port_closes_while_workers_drain(new_database):
    with (
        serving(new_database("sqlite"), workers=2) as (server, api),
        start_guess(api, api.new_game()) as connection,
    ):
        server.process.terminate()
        wait_for(lambda: refuses_connections(api) or time.sleep(0.1), 15)
        connection.sendall(b"guess=ABCD")
        assert connection.recv(100).startswith(b"HTTP/1.1 201")


@linux_only
def test_a_worker_that_dies_before_it_answers_its_health_check_is_replaced(new_database):
    # The supervisor's patience is made endless, so that only noticing the death can end its wait.
    patient = "from mastermind_tools import cli; from mastermind_api.server import serve; "
    patient += "serve.HEALTH_CHECK_SECONDS = 9999; cli.main()"
    command = [sys.executable, "-c", patient, "serve"]
    with serving(new_database("sqlite"), workers=2, command=command) as (server, _):
        os.kill(worker := server.children()[0], signal.SIGSTOP)
        time.sleep(1)  # For the supervisor to ask; the test holds if it has not.
        os.kill(worker, signal.SIGKILL)
        assert wait_for(lambda: len(set(server.children()) - {worker}) == 2, 20)


def test_ctrl_break_ends_streams_and_stops_cleanly(new_database):
    """Only Windows has that signal, so another stands in for it."""
    windows = "import signal; signal.SIGBREAK = signal.SIGUSR1; import mastermind_tools.cli as c"
    command = [sys.executable, "-c", f"{windows}; c.main()", "serve"]
    with serving(new_database("sqlite"), command=command) as (server, api):
        with events(api, f"/games/{api.new_game()['id']}") as stream:
            next(stream)
            os.kill(server.process.pid, signal.SIGUSR1)
            assert list(stream) == []
        assert server.process.wait(60) == 0


def test_an_idle_connection_stays_open_longer_than_five_seconds(sqlite_api):
    with raw_connection(sqlite_api) as connection:
        connection.sendall(b"HEAD /health HTTP/1.1\r\nHost: test\r\n\r\n")
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
        connection.settimeout(6)
        with pytest.raises(socket.timeout):
            connection.recv(1)


def test_another_programs_metrics_folder_is_ignored(new_database, monkeypatch, tmp_path):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path / "missing"))
    with serving(new_database("sqlite"), command=SERVE) as (_, api):
        api.new_game()
        assert 'route="/games",status="201"} 1.0' in api.get("/metrics").text
    assert list(tmp_path.iterdir()) == []


@linux_only
def test_the_metrics_folder_is_locked_against_cleaners_and_play_never_needs_it(new_database):
    with serving(new_database("sqlite"), workers=2) as (server, api):
        (folder,) = Path(server._folder.name).glob("mastermind-metrics-*")
        trying = subprocess.run(["flock", "--nonblock", folder, "true"], check=False)
        assert trying.returncode == 1
        shutil.rmtree(folder)
        assert {api.post("/games", headers=CLOSE).status_code for _ in range(20)} == {201}


@linux_only
@pytest.mark.parametrize("how", sampled([signal.SIGTERM], [signal.SIGINT, signal.SIGKILL]))
def test_an_interrupted_backup_leaves_no_file_that_could_pass_for_one(new_database, tmp_path, how):
    migration.migrate(url := parse_url(source := new_database("postgresql")))
    with connect(url, writes=True) as other:
        other.exec_driver_sql("LOCK kept_replies")  # The backup waits there, the games copied.
        command = [*MASTERMIND, "backup", tmp_path / "backup.db"]
        options = {"env": environment(database_url=source), "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, **options) as backup:
            wait_for(lambda: list(tmp_path.glob("*/*-wal")))
            backup.send_signal(how)
        assert backup.returncode != 0
    left = [(path.name[:8], path.stat().st_mode & 0o777) for path in tmp_path.iterdir()]
    assert left == ([(".backup-", 0o700)] if how == signal.SIGKILL else [])


def test_serving_on_every_network_prints_the_addresses_to_give_out(monkeypatch, caplog):
    ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", "169.254.0.9", "192.168.1.20")]
    adapter = ifaddr.Adapter("w", "wifi", [*ips, ifaddr.IP(("2001:db8::1", 0, 0), 64, "")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    with caplog.at_level("INFO", "mastermind"):
        serve._say_addresses_to_give_out(8000, version=4)
    assert caplog.messages == ["Others on wifi can open http://192.168.1.20:8000"]
