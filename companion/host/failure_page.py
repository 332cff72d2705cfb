"""Saying in the browser why Companion could not start, to someone who has no terminal.

The page is served, because a browser in a sandbox, as Ubuntu's is, cannot read a temporary file.
"""

import threading
from html import escape
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from companion.host.showing import can_open_browser, show_in_browser

_SECONDS_FOR_THE_BROWSER = 60
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Companion could not start</title>
<body style="max-width: 40em; margin: 15vh auto; padding: 24px; background: #14120e;
  color: #f5efe4; font: 17px/1.4 system-ui, sans-serif; overflow-wrap: anywhere">
<h1>Companion could not start</h1>
<p>{cause}</p>
<pre style="white-space: pre-wrap; color: #bfb4a2">{details}</pre>
"""


def show_failure(cause: str, details: str = "") -> None:
    """Open a page that gives the cause, and return once the browser has it or has had its time."""
    if not can_open_browser():
        return
    page = _PAGE.format(cause=escape(cause), details=escape(details)).encode(errors="replace")
    delivered = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page)))
            self.end_headers()
            self.wfile.write(page)
            delivered.set()

        def log_message(self, format: str, *args: object) -> None:
            """Print nothing about requests."""

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True  # a browser may open a spare connection and never use it
        threading.Thread(target=server.serve_forever, daemon=True).start()
        show_in_browser(f"http://127.0.0.1:{server.server_address[1]}/")
        delivered.wait(_SECONDS_FOR_THE_BROWSER)
        server.shutdown()
