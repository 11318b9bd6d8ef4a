"""Uvicorn's HTTP/1.1, mended for clients that offer an upgrade, send too much or read nothing.

httptools takes a request that offers HTTP/2, as Java's do, to end with its headers, and uvicorn
then drops the body. The other parsers keep it, but h11 costs a guess a quarter of its rate, and
zttp is very young.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_MAX_HEAD_BYTES = 64 * 1024
_MAX_UNSENT_BYTES = 16 * 1024
_PATIENCE_SECONDS = 1


class Http11(HttpToolsProtocol):
    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        transport.set_write_buffer_limits(_MAX_UNSENT_BYTES)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._head_bytes += len(data)
        try:
            while data := self._parse_up_to_an_offer(data):
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        except httptools.HttpParserError:
            self._refuse("Invalid HTTP request received.")
        else:
            if self._head_bytes > _MAX_HEAD_BYTES:  # The parser would gather them without end.
                self._refuse("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self._drop_if_unread(0)

    def _drop_if_unread(self, unsent_before: int) -> None:
        """A client that has stopped reading would hold up the stop."""
        if self in self.connections:
            if (unsent := self.transport.get_write_buffer_size()) >= unsent_before > 0:
                self.transport.abort()
            else:
                self.loop.call_later(_PATIENCE_SECONDS, self._drop_if_unread, unsent)

    def _refuse(self, message: str) -> None:
        self.logger.warning(message)
        self.send_400_response(message)

    def _parse_up_to_an_offer(self, data: bytes) -> bytes:
        """What must be parsed afresh: the request without its offer, and all that follows it."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            method, version = self.parser.get_method(), self.parser.get_http_version().encode()
            if method == b"CONNECT":  # An upgrade whatever its headers.
                raise httptools.HttpParserError from None
            start = b"%s %s HTTP/%s" % (method, self.url, version)
            headers = (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
            return b"\r\n".join([start, *headers, b"", data[offer.args[0] :]])
        return b""
