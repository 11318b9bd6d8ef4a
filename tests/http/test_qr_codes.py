import io
import json
from xml.etree import ElementTree

import pytest
import segno

from tests.helpers import problem


@pytest.mark.parametrize("text", ["7", "http://192.168.1.20:8000/#link=secret", "<b>李" * 125])
def test_any_text_is_drawn_and_never_logged(sqlite_api, shared_server, text):
    svg = sqlite_api.post("/qr-codes", data={"text": text}).raise_for_status().json()["svg"]
    segno.make_qr(text, encoding="utf-8").save(expected := io.BytesIO(), kind="svg")
    dark = [ElementTree.fromstring(one)[-1].get("d") for one in (svg, expected.getvalue())]
    assert dark[0] == dark[1]
    assert "link=secret" not in shared_server("sqlite").log


def test_the_longest_text_of_the_widest_characters_fits(sqlite_api):
    assert sqlite_api.post("/qr-codes", json={"text": "🔴" * 500}).status_code == 200


@pytest.mark.parametrize("body", [{}, {"text": ""}, {"text": "x" * 501}, {"text": "\ud800"}])
def test_a_text_that_cannot_be_drawn_is_refused(sqlite_api, body):
    problem(sqlite_api.post("/qr-codes", content=json.dumps(body)), 422, "invalid-request", "text")
