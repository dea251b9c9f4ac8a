"""Serving the page, and reading tables from a URL. All of it stays on this machine's loopback."""

import functools
import http.client
import http.server
import json
import re
import threading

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


def test_tables_are_read_and_copied_from_a_url(morris):
    morris.run("solve", *ACHI)
    morris.run("pack", *ACHI, "--to", "achi.morris")
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=morris.folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{host.server_port}/achi.morris"
        assert morris.json("query", "--db", url, "start") == morris.json("query", *ACHI, "start")
        morris.run("download", "--db", url, "--to", "copy.morris")
        host.shutdown()
    assert (morris.folder / "copy.morris").read_bytes() == (morris.folder / "achi.morris").read_bytes()
