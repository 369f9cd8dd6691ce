"""A server of the tests' own, on a free port of the loopback."""
import http.client
import http.server
import json
import os
import socket
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

from support import PROGRAM, run

# No test depends on how long anything takes. This only ends one that would hang.
PATIENCE = 300

# Days of work in little memory.
ENDLESS = "/api/simulate/werewolf?players=18&trials=1000000000000000"


def until(condition):
    """Waits for the condition to hold, and returns its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def status_of(process):
    """The fields of /proc/PID/stat from the state on, or none once the process has ended."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []
    return [] if fields[:1] == ["Z"] else fields


def ask_under_node(questions):
    """The replies of the site's library. A question is an address, and the path of a file or None."""
    lines = "\n".join(json.dumps({"address": address, "file": file and str(file)})
                      for address, file in questions)
    said = run(os.environ["ODDSMITH_NODE"], Path(__file__).with_name("ask_site.mjs"),
               os.environ["ODDSMITH_SITE"], input=lines)
    return [json.loads(line) for line in said.splitlines()]


class Site(http.server.ThreadingHTTPServer):
    """A plain static server, which has the folder that ODDSMITH_SITE names as a subfolder."""

    def __init__(self, folder=None):
        folder = folder or Path(os.environ["ODDSMITH_SITE"])

        class Files(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *request):
                super().__init__(*request, directory=folder.parent)

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Files)
        self.address = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        threading.Thread(target=self.serve_forever).start()

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.shutdown()
        self.server_close()


class Server:
    def __init__(self, *options, program=PROGRAM, before=None):
        if "--time-limit" not in options:
            options += ("--time-limit", str(PATIENCE))
        self.process = subprocess.Popen([program, "serve", "--port", "0", *options], cwd="/", text=True,
                                        stdout=subprocess.PIPE, preexec_fn=before)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.process.terminate()
        self.process.communicate()

    def start(self, target, body=None, method=None, headers=None):
        """Sends a request, and leaves its reply unread."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method or ("GET" if body is None else "POST"), target, body, headers or {})
        return connection

    def request(self, *request, **options):
        connection = self.start(*request, **options)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, *request, **options):
        response = self.request(*request, **options)
        return response.status, json.loads(response.body)

    def raw(self, request):
        """The first line of the reply to these bytes."""
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
            connection.sendall(request)
            with connection.makefile("rb") as reply:
                return reply.readline()

    def stall(self, length, sent):
        """Starts an upload of that length, and sends what of its first bytes the connection takes at once."""
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        connection.sendall(b"POST /api/matrix HTTP/1.1\r\nHost: localhost\r\n"
                           b"Content-Length: %d\r\n\r\n" % length)
        connection.send(b" " * sent)
        return connection

    def peak_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def workers(self):
        return {int(path.name): status for path in Path("/proc").glob("[0-9]*")
                if (status := status_of(path.name)) and int(status[1]) == self.process.pid}

    def busy_workers(self):
        """Those that have had a third of a second of processor time, and are at work still."""
        def ticks(status):
            return int(status[11]) + int(status[12])
        before = self.workers()
        time.sleep(0.05)
        return [worker for worker, status in self.workers().items()
                if ticks(status) > max(33, ticks(before.get(worker, status)))]
