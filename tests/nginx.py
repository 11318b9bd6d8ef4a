"""A real nginx, set up with the block in the manual."""

import re
import subprocess
from contextlib import contextmanager

from tests.harness.server import answers, free_port, wait_for
from tests.helpers import ROOT

LOGIN = "ada:open-sesame"
CONNECTIONS = 64
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {{ worker_connections {connections}; }}
http {{
    access_log access.log;
    {folders}
    proxy_cache_path cache keys_zone=replies:1m;
    server {{
        listen 127.0.0.1:{port};
        proxy_cache replies;
        proxy_cache_valid 200 1m;
        auth_basic games;
        auth_basic_user_file logins;
        {block}
    }}
}}
"""


@contextmanager
def proxying(nginx, server, folder):
    (block,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.S)
    kinds, port = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"), free_port()
    config = CONFIG.format(
        folders="".join(f"{kind}_temp_path {kind};" for kind in kinds),
        port=port,
        connections=CONNECTIONS,
        block=block.replace("http://127.0.0.1:8000", server.url).replace("/var/log/nginx/", ""),
    )
    (folder / "nginx.conf").write_text(config)
    (folder / "logins").write_text(LOGIN.replace(":", ":{PLAIN}"))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            url = f"http://{LOGIN}@127.0.0.1:{port}/mastermind"
            wait_for(lambda: answers(f"{url}/health"))
            yield url
        finally:
            process.terminate()
