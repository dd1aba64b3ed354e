"""A real server on loopback, and the real OpenSSH client."""

import os
import re
import subprocess

import psutil

from support.terminal import NOTMAGIC, Terminal

CODE = "open-sesame"


class Server:
    def __init__(self, folder, *options, home=None, command=(NOTMAGIC,)):
        self.folder, self.log = folder, (folder / "server.log").open("a")
        self.environment = {
            **os.environ,
            "NOTMAGIC_HOME": str(home or os.environ["NOTMAGIC_HOME"]),
            "HF_HUB_CACHE": str(folder / "hub"),
        }
        arguments = [*command, "serve", "--port", "0", "--code", CODE, *map(str, options)]
        self.process = subprocess.Popen(
            arguments, stdout=subprocess.PIPE, stderr=self.log, text=True, env=self.environment
        )
        self.announcement = "".join(self.process.stdout.readline() for _ in range(5))
        self.port = int(re.search(r"-p (\d+)", self.announcement)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=10)
        self.log.close()

    @property
    def learners(self):
        (template,) = psutil.Process(self.process.pid).children()
        return template.children()

    def key(self, name):
        file = self.folder / f"key-{name}"
        if not file.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file], check=True)
        return file

    def options(self, name, key=None):
        settings = {
            "Port": self.port, "User": name, "UserKnownHostsFile": self.folder / "known", "HostKeyAlias": "class",
            "StrictHostKeyChecking": "accept-new", "IdentitiesOnly": "yes", "IdentityAgent": "none",
            **({"IdentityFile": self.key(key)} if key else {"PubkeyAuthentication": "no"}),
        }  # fmt: skip
        return ["-F", "/dev/null", *(f'-o{setting}="{value}"' for setting, value in settings.items())]

    def connect(self, name, key=None, *more):
        return Terminal(*self.options(name, key), *more, "127.0.0.1", program="ssh")

    def join(self, name):
        terminal = self.connect(name, name)
        terminal.wait_for("Class code:")
        terminal.press(CODE, "enter")
        terminal.wait_for("The sealed layer")
        return terminal

    def pipe(self, name, key, *more, stdin="", program="ssh"):
        command = [program, *self.options(name, key), "-oBatchMode=yes", *more]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=30)
        return done.returncode, done.stdout + done.stderr
