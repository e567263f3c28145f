"""Started by `hopescope serve`. Stops when its standard input closes."""

import argparse
import contextlib
import json
import os
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import uvicorn

from .app import create_app
from .compiler import compiler_router
from .owner import Owner


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        sys.exit(f"error: Port {port} cannot be used: {reason}. Choose another with --port.")


def stop_with_parent(server: uvicorn.Server) -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    server.should_exit = True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--port", type=int, default=12289)
    parser.add_argument("--open", action="store_true")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--compiler", nargs="+", help="the command line's command, to compile with")
    options = parser.parse_args()

    listener = listen(options.port)
    url = printed = opened = f"http://localhost:{listener.getsockname()[1]}/"
    routers = []
    if options.compiler:
        owner = Owner()
        routers = [owner.router, compiler_router(options.compiler, owner)]
        printed, opened = url + owner.address, url + owner.launch_address
    server = uvicorn.Server(uvicorn.Config(create_app(options.site, routers), log_level="warning"))

    for_programs = json.dumps({"url": url, "owner_url": printed if options.compiler else None})
    for_people = f"HopeScope is at {printed}  (Ctrl-C stops it)"
    print(for_programs if options.json else for_people, flush=True)
    threading.Thread(target=stop_with_parent, args=[server], daemon=True).start()
    if options.open:
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])


main()
