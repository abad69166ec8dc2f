"""A small web server that only this machine can reach."""

import mimetypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

from psgen.errors import InputError

HOST = "127.0.0.1"

type Source = Callable[[str], tuple[str, bytes] | None]
"""From a request's path and query, such as `/?seed=2`, to a media type and a body; None is 404."""

# Browsers refuse scripts of another type, and the system's own table may lack or misname these.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


@contextmanager
def serving(source: Path | Source, port: int = 0) -> Iterator[str]:
    """Serve a folder or a function in the background, giving the address. Port 0 is any free one.

    with serving(folder) as address:
        webbrowser.open(address)
    """
    respond = partial(_file_in, source.resolve()) if isinstance(source, Path) else source
    try:
        server = _Server(port, respond)
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} cannot be used ({error}). Choose another.") from None
    with server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, respond: Source) -> None:
        super().__init__((HOST, port), _Handler)
        self.respond = respond


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser left the page
            super().handle()

    def do_GET(self) -> None:
        # Any other name is that of a web page that has pointed its own domain at this machine.
        if self.headers.get("Host", "").partition(":")[0] not in (HOST, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        if (found := self.server.respond(self.path)) is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        media_type, body = found
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""


def _file_in(folder: Path, request: str) -> tuple[str, bytes] | None:
    """No `..` or link leads out of the folder."""
    try:
        path = folder / unquote(urlsplit(request).path).lstrip("/")
        path = (path / "index.html" if path.is_dir() else path).resolve()
        if not path.is_relative_to(folder):
            return None
        known = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        return known or "application/octet-stream", path.read_bytes()
    except OSError, ValueError:
        return None
