"""make bench, or make bench ONLY="keys start" for some of its parts."""

import os
import sys
import tempfile
from importlib import import_module

PARTS = ("start", "keys", "memory", "commands", "networks", "words", "transformer", "gpt", "tables", "classroom")

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        name, *arguments = part.split(":")
        with tempfile.TemporaryDirectory() as home:
            os.environ["NOTMAGIC_HOME"] = home
            print(f"\n{name}", flush=True)
            import_module(f"benchmarks.{name}").main(*arguments)
