"""The command. Under --lan, the socket is moved to loopback, and the network's address is made up."""

import os
import re
import socket
import subprocess
import sys
from types import SimpleNamespace

import cv2
import httpx
import numpy as np
import pytest

from scanner.cli import run, serve
from scanner.web import app, network
from scanner.web.guard import Access


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))


@pytest.fixture
def started(monkeypatch, capsys):
    """Runs the command up to where it would serve, and gives what it asked for and printed."""
    listen, seen = network.listen, SimpleNamespace(address="192.0.2.7")

    def on_loopback(host, port):
        seen.host = host
        return listen(network.LOOPBACK, 0)

    monkeypatch.setattr(network, "listen", on_loopback)
    monkeypatch.setattr(network, "lan_address", lambda: seen.address)
    monkeypatch.setattr(network, "server_for", lambda _: SimpleNamespace(run=lambda sockets: None))
    monkeypatch.setattr(app, "create_app", lambda access, *_: setattr(seen, "access", access))

    def start(*args, address=seen.address):
        seen.address = address
        code, printed = run(["serve", *args]), capsys.readouterr()
        return SimpleNamespace(**vars(seen), code=code, lines=printed.out.splitlines(), said=printed.err)

    return start


def decoded(lines):
    light = [[sign in "█" + half for sign in line] for line in lines for half in "▀▄"]
    pixels = np.kron(np.pad(light, 4, constant_values=True), np.full((8, 8), 255)).astype(np.uint8)
    return cv2.QRCodeDetector().detectAndDecode(pixels)[0]


def test_the_command_serves_the_page_at_the_address_that_it_prints():
    command = [sys.executable, "-m", "scanner", "serve", "--port", "0", "--token", "a-lasting-bookmark"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/a-lasting-bookmark/", address)
            assert "<title>Shadescan</title>" in httpx.get(address, trust_env=False, timeout=30).text
        finally:
            server.terminate()


def test_by_default_it_listens_on_loopback_with_no_token(started):
    served = started()
    assert (served.host, served.access, len(served.lines)) == ("127.0.0.1", Access(), 1)


def test_lan_needs_a_new_token_each_time(started):
    first, second = started("--lan"), started("--lan")
    assert (first.host, first.access.lan) == ("0.0.0.0", True)
    assert re.fullmatch(rf"http://192\.0\.2\.7:\d+/{first.access.token}/", first.lines[0])
    assert len(first.access.token) == 24
    assert first.access.token != second.access.token
    assert first.lines[2:] == network.qr_lines(first.lines[0])


def test_the_qr_code_holds_the_address():
    address = "http://192.0.2.7:8642/0123456789abcdef01234567/"
    assert decoded(network.qr_lines(address)) == address


def test_lan_without_a_network_says_so(started):
    served = started("--lan", address=None)
    assert "No network" in served.said
    assert len(served.lines) == 1


def test_a_host_may_be_written_as_an_address_bar_shows_it(started):
    served = started("--allow-host", "https://Laptop.example.net:8443/", "--allow-host", "box")
    assert served.access.hosts == {"laptop.example.net", "box"}


@pytest.mark.parametrize("args", [["--token", "a/b"], ["--lan", "--token", ""], ["--allow-host", "*"]])
def test_wrong_usage(started, args):
    served = started(*args)
    assert served.code == 2
    assert args[-2] in served.said


def test_a_missing_extra_is_named(started, monkeypatch):
    monkeypatch.setitem(sys.modules, serve.WEB_PACKAGES[0], None)
    served = started()
    assert served.code == 4
    assert "shadescan[web]" in served.said


def test_a_port_in_use_is_named(capsys):
    with network.listen(network.LOOPBACK, 0) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--port", str(port)]) == 4
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_finding_the_address_sends_nothing():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as peer:
        peer.bind((network.LOOPBACK, 0))
        peer.setblocking(False)
        assert network.lan_address(peer.getsockname()) == network.LOOPBACK
        with pytest.raises(BlockingIOError):
            peer.recv(1)
