"""Presses on a server of one job whose scene `slow` takes a while. Prints what its clients get.

Usage: crowd.py URL PID
"""

import os
import signal
import socket
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor

URL = sys.argv[1]
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def status(path):
    try:
        with OPENER.open(URL + path) as reply:
            reply.read()
            return str(reply.status)
    except urllib.error.HTTPError as refusal:
        return f"{refusal.code} after {refusal.headers['Retry-After']}"


# Each has begun a request, and never ends it.
port = urllib.parse.urlsplit(URL).port
idlers = [socket.create_connection(("127.0.0.1", port)) for _ in range(99)]
for idler in idlers:
    idler.send(b"GET /healthz HTTP/1.1\r\n")
print(status("slow.png?n=1"))

with ThreadPoolExecutor(80) as pool:
    replies = [pool.submit(status, f"slow.gif?n={number}") for number in range(80)]
    # Once one is turned away, the queue is full of requests in hand.
    while not any(reply.done() and reply.result() != "200" for reply in replies):
        assert not all(reply.done() for reply in replies)
        time.sleep(0.01)
    os.kill(int(sys.argv[2]), signal.SIGTERM)
    statuses = [reply.result() for reply in replies]
print(sorted(set(statuses)), statuses.count("200") >= 33)
