"""Drives the Chromium on the PATH, headless and off the network, over the WebDriver protocol."""

import contextlib
import json
import os
import shutil
import urllib.error
import urllib.request

from servers import DIRECT, free_addresses, server

TAB, ENTER, END, LEFT, RIGHT, DOWN = "\ue004", "\ue007", "\ue010", "\ue012", "\ue014", "\ue015"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # Chromium has no sandbox for root, and will not start unless told so.
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def post(url, /, **body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with DIRECT.open(request, timeout=60) as response:
            return json.load(response)["value"]
    except urllib.error.HTTPError as error:
        raise AssertionError(json.load(error)["value"]["message"]) from None


@contextlib.contextmanager
def chromium():
    (address,) = free_addresses(1)
    with server(["chromedriver", f"--port={address.split(':')[1]}"], {}, f"http://{address}/status"):
        options = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": FLAGS},
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        session = post(f"http://{address}/session", capabilities={"alwaysMatch": options})["sessionId"]
        url = f"http://{address}/session/{session}"
        try:
            yield Browser(url)
        finally:
            DIRECT.open(urllib.request.Request(url, method="DELETE"), timeout=60).close()


class Browser:
    """Each action returns once the page has drawn its effect."""

    def __init__(self, session):
        self.session = session

    def send(self, command, **body):
        return post(f"{self.session}/{command}", **body)

    def act(self, command, **body):
        self.send(command, **body)
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def evaluate(self, expression, *arguments):
        return self.send("execute/sync", script=f"return {expression}", args=arguments)

    def open(self, url):
        self.act("url", url=url)

    def click(self, selector, text=""):
        found = self.evaluate(
            "[...document.querySelectorAll(arguments[0])].find((e) => e.innerText.includes(arguments[1]))", selector, text
        )
        assert found, f"There is no {selector} with the text '{text}'."
        self.act(f"element/{next(iter(found.values()))}/click")

    def press(self, keys):
        strokes = [{"type": stroke, "value": key} for key in keys for stroke in ("keyDown", "keyUp")]
        self.act("actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def texts(self, selector):
        texts = self.evaluate("[...document.querySelectorAll(arguments[0])].map((e) => e.innerText)", selector)
        return [" ".join(text.split()) for text in texts]

    def emulate(self, width=1280, height=800, scheme="light"):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params=metrics)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.send("goog/cdp/execute", cmd="Emulation.setEmulatedMedia", params=media)

    def console(self):
        """What the page has logged since the last call, such as errors and what its policy refused."""
        return [entry["message"] for entry in self.send("se/log", type="browser")]
