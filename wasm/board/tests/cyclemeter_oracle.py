"""Meters a list of calls with tools/cyclemeter.py. Memory lasts from one to the next."""

import json
import sys

from tools.cyclemeter import Meter


def main():
    request = json.load(sys.stdin)
    meter = Meter(request["elf"], request["cpu"])
    results = [meter.call(*call.split()) for call in request["calls"]]
    fields = ("cycles", "instructions", "returned")
    json.dump([{name: getattr(result, name) for name in fields} for result in results], sys.stdout)


if __name__ == "__main__":
    main()
