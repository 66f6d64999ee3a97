"""The book's saving in Firefox, which gives each file on a disk a storage of its own."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "marionette.port": 0,
    "remote.prefs.recommended": False,  # these would relax the very rules under test
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.preonboarding.enabled": False,
}
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not on the PATH")


class Firefox:
    """Enough of Marionette, Firefox's remote control: each message is LENGTH:JSON."""

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.receive()
        self.send("WebDriver:NewSession")
        self.send("WebDriver:SetTimeouts", implicit=20_000)

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **arguments):
        message = json.dumps([0, 1, command, arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def open(self, path):
        self.send("WebDriver:Navigate", url=path.as_uri())

    def find(self, xpath):
        """Wait for an element, and fail if it does not come."""
        found = self.send("WebDriver:FindElement", using="xpath", value=xpath)
        return next(iter(found["value"].values()))


@contextmanager
def firefox(profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    port = profile / "MarionetteActivePort"
    process = subprocess.Popen([FIREFOX, "--headless", "--marionette", "--profile", profile])
    try:
        for _ in range(600):
            if port.exists() and port.read_bytes():
                break
            time.sleep(0.1)
        with socket.create_connection(("127.0.0.1", int(port.read_bytes())), 90) as connection:
            window = Firefox(connection)
            yield window
            window.send("Marionette:Quit")
        process.wait(60)
    finally:
        process.kill()


def test_answers_reach_other_pages_and_outlive_a_restart(book, tmp_path):
    chapter, progress = book / "notebooks/02_confusion_matrices.html", book / "book/progress.html"
    with firefox(tmp_path) as window:
        window.open(chapter)
        box = window.find("//*[@id='stop-clown_accuracy']//input")
        window.send("WebDriver:ElementSendKeys", id=box, text="84.3\ue007")
        window.open(progress)
        window.find("//td[.='1 of 3']")

    with firefox(tmp_path) as window:
        window.open(chapter)
        window.find("//*[@id='stop-clown_accuracy']//*[@data-verdict='right']")
        window.open(progress)
        window.find("//td[.='1 of 3']")
        window.send("WebDriver:ElementClick", id=window.find("//button[.='Start afresh']"))
        window.send("WebDriver:AcceptAlert")
        window.find("//strong[starts-with(., '0 of')]")
        window.open(chapter)
        window.find("//span[.='0 of 3 STOPs done']")
