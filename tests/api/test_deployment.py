"""The image, the compose file and orchestrators, as far as they can be tried without Docker."""

import json
import os
import re
import subprocess
import sys

from harness.server import free_port
from mastermind_api.settings import Settings, unknown_settings
from tests.helpers import ROOT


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


def test_the_variables_of_kubernetes_are_not_taken_for_misspelt_settings(monkeypatch):
    for service in ("MASTERMIND", "MASTERMIND_DB"):
        monkeypatch.setenv(f"{service}_PORT", "tcp://127.0.0.1:8000")
        for name in ("SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT_8000_TCP_ADDR"):
            monkeypatch.setenv(f"{service}_{name}", "1")
    assert unknown_settings() == []
    monkeypatch.setenv("MASTERMIND_PORT", "9000")
    assert unknown_settings() == ["MASTERMIND_PORT"]
