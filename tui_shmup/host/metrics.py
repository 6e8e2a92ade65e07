"""The gateway's Prometheus metrics, and the HTTP server for them and for the readiness check."""

import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

from prometheus_client import Counter, Gauge, disable_created_metrics, make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

PLAYERS = Gauge("tui_shmup_players", "Games on this host, those kept after a drop included.")
MAX_PLAYERS = Gauge("tui_shmup_max_players", "Games that this host takes.")
WATCHERS = Gauge("tui_shmup_watchers", "Clients that have connected only to watch.")
CONNECTIONS = Gauge("tui_shmup_connections", "Open SSH connections.")
READY = Gauge("tui_shmup_ready", "1 if this host takes new players, and 0 if it is full or draining.")
STORE_UP = Gauge("tui_shmup_store_up", "1 while this host can read its stores.")
OUTBOX = Gauge("tui_shmup_outbox_changes", "Changes that wait for their store.", ["queue"])
FRAMES = Counter("tui_shmup_frames", "Frames sent to players.")
LATE_TICKS = Counter("tui_shmup_late_ticks", "Ticks that were played a whole tick or more after their time.")
SENT_BYTES = Counter("tui_shmup_sent_bytes", "Bytes sent on SSH connections, after compression.")
RECEIVED_BYTES = Counter("tui_shmup_received_bytes", "Bytes received on SSH connections.")
REFUSALS = Counter("tui_shmup_refusals", "Connections and sessions that were refused.", ["reason"])

_SHUTDOWN_POLL_SECONDS = 0.1


class _RequestHandler(WSGIRequestHandler):
    timeout = 5  # seconds, so that a silent client does not keep its thread

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _MetricsServer(ThreadingWSGIServer):
    def handle_error(self, request: object, client_address: object) -> None:
        """Keep quiet: HAProxy resets the connection after each check."""


class _Ipv6MetricsServer(_MetricsServer):
    address_family = socket.AF_INET6


@contextmanager
def serve_metrics(host: str, port: int, reason_not_ready: Callable[[], str | None]) -> Iterator[int]:
    """Serve `/metrics` and `/ready` on threads, and yield the port. Raises OSError."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    metrics_app = make_wsgi_app()

    def app(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if path == "/metrics":
            return list(metrics_app(environ, start_response))
        if path != "/ready":
            status, text = "404 Not Found", "There are only /metrics and /ready."
        elif reason := reason_not_ready():
            status, text = "503 Service Unavailable", reason
        else:
            status, text = "200 OK", "ready"
        start_response(status, [("Content-Type", "text/plain")])
        return [f"{text}\n".encode()]

    READY.set_function(lambda: reason_not_ready() is None)
    with make_server(host, port, app, _Ipv6MetricsServer if ":" in host else _MetricsServer, _RequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[_SHUTDOWN_POLL_SECONDS], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
