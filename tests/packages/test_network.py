"""Serving the page, and reading tables from a URL. All of it stays on this machine's loopback."""

import contextlib
import functools
import http.client
import http.server
import json
import re
import shutil
import ssl
import subprocess
import threading

import pytest
from conftest import PROGRAM

ACHI = ("--game", "achi")


def get(port, target):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", target)
    with connection.getresponse() as reply:
        text = reply.read().decode()
    connection.close()
    return reply.status, text


def test_the_server_answers_and_names_no_path(morris):
    server = morris.start("serve", *ACHI, "--port", "0", "--db", "秘密 folder")
    port = int(re.search(rb":(\d+)/", server.stdout.readline())[1])
    assert "<html" in get(port, "/")[1]
    status, missing = get(port, "/api/query?position=start")
    assert status != 200 and "--db DIR" in missing and "folder" not in missing

    morris.run("solve", *ACHI, "--db", "秘密 folder")
    answer = json.loads(get(port, "/api/query?position=start")[1])
    assert answer["value"] == morris.json("query", *ACHI, "--db", "秘密 folder", "start")["value"]

    (morris.folder / "秘密 folder" / "nine-holes").mkdir()
    (morris.folder / "秘密 folder" / "nine-holes" / "0-0-3-3.wins").write_bytes(b"damaged")
    status, damaged = get(port, "/api/query?game=nine-holes&position=start")
    assert status != 200 and "0-0-3-3.wins" in damaged and "folder" not in damaged
    assert "running already" in morris.run("serve", "--port", str(port), status=4)


@contextlib.contextmanager
def hosting(morris, encryption=None):
    """Gives the URL of a bundle."""
    morris.run("solve", *ACHI)
    morris.run("pack", *ACHI, "--to", "achi.morris")
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=morris.folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        if encryption:
            host.socket = encryption.wrap_socket(host.socket, server_side=True)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"{'https' if encryption else 'http'}://127.0.0.1:{host.server_port}/achi.morris"
        finally:
            host.shutdown()


def test_tables_are_read_and_copied_from_a_url(morris):
    with hosting(morris) as url:
        assert morris.json("query", "--db", url, "start") == morris.json("query", *ACHI, "start")
        morris.run("download", "--db", url, "--to", "copy.morris")
    assert (morris.folder / "copy.morris").read_bytes() == (morris.folder / "achi.morris").read_bytes()


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
def test_https_needs_a_certificate_that_is_trusted(morris):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out host.pem -subj /CN=127.0.0.1"
    subprocess.run(["openssl", *request.split()], cwd=morris.folder, check=True, capture_output=True)
    encryption = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    encryption.load_cert_chain(morris.folder / "host.pem", morris.folder / "key.pem")
    with hosting(morris, encryption) as url:
        assert "certificate" in morris.run("query", "--db", url, "start", status=4)
        # Only a program with libcurl built in chooses for itself whom to trust.
        if b"/etc/pki/tls" in PROGRAM.read_bytes():
            morris.environment["SSL_CERT_FILE"] = "host.pem"
            assert morris.json("query", "--db", url, "start") == morris.json("query", *ACHI, "start")
