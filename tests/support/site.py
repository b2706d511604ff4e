"""A web server on loopback, whose replies a test scripts."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.replies = {}
        """By path: bytes, or (status, headers), or a list whose last one repeats."""
        self.requests = []
        """The path with its query, and the Authorization header, of each."""

    def reply_to(self, target):
        reply = self.replies.get(target, self.replies.get(target.partition("?")[0]))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if isinstance(reply, bytes):
            return 200, {}, reply
        return (*(reply or (404, {})), b"")[:3]


@contextmanager
def running_site():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append((self.path, self.headers["Authorization"]))
            status, headers, body = site.reply_to(self.path)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        site = Site(server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield site
        finally:
            server.shutdown()
