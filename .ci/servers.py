"""Runs servers and samples on loopback for a check, and always stops them."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

HOST = "127.0.0.1"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("OTEL_", "MLFLOW_", "JAEGER_", "ANTHROPIC_"))
}


def expect(what, actual, expected):
    if actual != expected:
        raise AssertionError(f"{what}:\n  expected {expected}\n  but was  {actual}")


def eventually(check, seconds=60):
    """Returns what check does, once it stops failing. Servers store in the background."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except (AssertionError, OSError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


def fetch(url):
    with DIRECT.open(url, timeout=30) as response:
        return response.read()


def free_addresses(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server((HOST, 0))) for _ in range(count)]
        return [f"{HOST}:{each.getsockname()[1]}" for each in sockets]


@contextlib.contextmanager
def process_group(command, variables, **options):
    """Runs a command, and then stops it and all that it has forked."""
    process = subprocess.Popen(
        command,
        env=ENVIRONMENT | variables,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
        **options,
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(15)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextlib.contextmanager
def server(command, variables, url):
    """Runs a server in a folder of its own until it answers. Shows its log if anything fails."""
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w") as log:
        with process_group(command, variables, cwd=folder, stdout=log, stderr=log) as process:

            def answers():
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} exited with {process.returncode}")
                fetch(url)

            try:
                eventually(answers, seconds=240)
                yield
            except Exception:
                print(Path(log.name).read_text()[-3000:], file=sys.stderr)
                raise


def exit_on_signals():
    # As an exception, so that the servers are stopped.
    for stop in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
        signal.signal(stop, lambda number, frame: sys.exit(128 + number))
