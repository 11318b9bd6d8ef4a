"""Uvicorn's HTTP/1.1, mended to keep the body of a request that offers an upgrade.

httptools takes a request that offers HTTP/2, as Java's do, to end with its headers, and uvicorn
then drops the body. The other parsers keep it, but h11 costs a guess a quarter of its rate, and
zttp is very young.
"""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class IgnoringUpgrades(HttpToolsProtocol):
    def data_received(self, data: bytes) -> None:
        try:
            while data := self._parse_up_to_an_offer(data):
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        except httptools.HttpParserError:
            self.refuse("Invalid HTTP request received.")

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def refuse(self, message: str) -> None:
        self.logger.warning(message)
        self.send_400_response(message)

    def _parse_up_to_an_offer(self, data: bytes) -> bytes:
        """If a request offers an upgrade, gives it without the offer, and the rest, to parse."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as offer:
            method, version = self.parser.get_method(), self.parser.get_http_version().encode()
            if method == b"CONNECT":  # It always counts as an upgrade, so it would loop.
                raise httptools.HttpParserError from None
            start = b"%s %s HTTP/%s" % (method, self.url, version)
            headers = (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
            return b"\r\n".join([start, *headers, b"", data[offer.args[0] :]])
        return b""
