"""The image, the compose file and orchestrators, as far as they can be tried without Docker."""

import json
import os
import re
import subprocess
import sys

import pytest
import yaml
from starlette.testclient import TestClient

from mastermind_api.app import create_app
from mastermind_api.http import admission, container
from mastermind_api.server import serve
from mastermind_api.settings import Settings, unknown_settings
from tests.harness.server import free_port
from tests.helpers import ROOT

DATABASE_URL = "MASTERMIND_DATABASE_URL"


def test_the_health_check_asks_the_server_and_not_a_proxy(shared_server):
    (command,) = re.findall(r'CMD (\["python".*)', (ROOT / "Dockerfile").read_text())
    dead = str(free_port())
    proxied = {"http_proxy": f"http://127.0.0.1:{dead}", "no_proxy": "", "NO_PROXY": ""}

    def healthy(port):
        check = [sys.executable, *json.loads(command.replace("8000", port))[1:]]
        return not subprocess.run(check, env=os.environ | proxied, capture_output=True).returncode

    assert healthy(shared_server("sqlite").url.rpartition(":")[2])
    assert not healthy(dead)


def test_compose_passes_every_setting_on():
    passed = re.findall(r"MASTERMIND_(\w+):", (ROOT / "docker-compose.yml").read_text())
    assert set(passed) == {name.upper() for name in Settings.model_fields}


def test_each_service_can_be_pointed_at_a_restored_database_and_is_rebuilt():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    manual = (ROOT / "docs/operations.md").read_text()
    for name in ("mastermind", "mastermind-postgres"):
        (variable,) = re.findall(r"\$\{(\w+):-", services[name]["environment"][DATABASE_URL])
        assert re.search(rf"echo {variable}=\S+ >> .env", manual)
        assert services[name]["pull_policy"] == "build"


@pytest.fixture
def in_a_container(tmp_path, monkeypatch):
    """The compose file's settings, behind a gateway at 172.18.0.1."""
    gateway = int.from_bytes(bytes([172, 18, 0, 1]), sys.byteorder)
    routes = ["Iface Destination Gateway", "eth0 000012AC 00000000", f"eth0 00000000 {gateway:08X}"]
    (tmp_path / "route").write_text("\n".join(routes))
    monkeypatch.setattr(container, "_ROUTES", tmp_path / "route")
    monkeypatch.setattr(admission, "DEFAULT_RATE", "1/hour")
    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["mastermind"]
    published = service["environment"]["MASTERMIND_PUBLISHED_PORT"]
    assert service["ports"] == [published]
    monkeypatch.setenv("MASTERMIND_PUBLISHED_PORT", published)


@pytest.mark.parametrize(
    ("peer", "settings", "is_this_machine"),
    [
        ("172.18.0.1", {}, True),
        ("172.18.0.3", {}, False),
        ("172.18.0.1", {"published_port": "8000:8000"}, False),
    ],
)
def test_through_a_port_on_loopback_the_gateway_is_this_machine(
    in_a_container, new_database, peer, settings, is_this_machine
):
    app = create_app(Settings(database_url=new_database("sqlite"), **settings))
    proxied = [{"X-Forwarded-For": f"203.0.113.{number}"} for number in (1, 2, 2)]
    with TestClient(app, client=(peer, 0)) as api:
        statuses = [api.get("/games/x", headers=one).status_code for one in (*proxied, {}, {})]
    assert statuses == ([404, 404, 429, 404, 404] if is_this_machine else [404] + [429] * 4)


@pytest.mark.parametrize(
    ("settings", "address"),
    [({}, "127.0.0.1:8000"), ({"published_port": "80:8000"}, "localhost:80")],
)
def test_the_address_that_is_printed_is_the_hosts(in_a_container, caplog, settings, address):
    with caplog.at_level("INFO", "mastermind"):
        serve._say_where(Settings(**settings), "0.0.0.0", ("0.0.0.0", 8000), "a.db")
    assert caplog.messages == [f"Serving on http://{address}, with the games in a.db"]


def test_the_manuals_restore_writes_a_private_file_and_overwrites_none(tmp_path):
    """It runs the container's part here. The server's own user writes the file, and so owns it."""
    manual = (ROOT / "docs/operations.md").read_text()
    (step,) = re.findall(r"docker compose run --rm -T mastermind (sh .*)", manual)

    def restore(content):
        (tmp_path / "backup.db").write_text(content)
        script = step.replace("/data", str(tmp_path))
        return subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True).returncode

    assert (restore("first"), restore("second") > 0) == (0, True)
    restored = tmp_path / "restored.db"
    assert (restored.read_text(), restored.stat().st_mode & 0o777) == ("first", 0o600)


def test_the_variables_of_kubernetes_are_not_taken_for_misspelt_settings(monkeypatch):
    for service in ("MASTERMIND", "MASTERMIND_DB"):
        monkeypatch.setenv(f"{service}_PORT", "tcp://127.0.0.1:8000")
        for name in ("SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT_8000_TCP_ADDR"):
            monkeypatch.setenv(f"{service}_{name}", "1")
    assert unknown_settings() == []
    monkeypatch.setenv("MASTERMIND_PORT", "9000")
    assert unknown_settings() == ["MASTERMIND_PORT"]
