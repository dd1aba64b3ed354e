"""The command line. Each command is imported only when it runs, so that the others stay quick."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from notmagic.engine.errors import NotmagicError
from notmagic.lessons import host
from notmagic.tui.glyphs import printable
from notmagic.tui.version import VERSION

BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NotmagicError(f"{message} (see {self.prog} --help)")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a whole number from {low} to {high:,}")
        return int(text)

    return read


def _decimal(low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not (re.fullmatch(r"[0-9]*[.,]?[0-9]+", text) and low <= (number := float(text.replace(",", "."))) <= high):
            raise argparse.ArgumentTypeError(f"{text[:30]!r} is not a number from {low} to {high:,}")
        return number

    return read


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="notmagic",
        description="Learn how neural networks work by doing each part by hand. With no command, plays the game.",
    )
    parser.add_argument("--version", action="version", version=f"notmagic {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, runs: str, about: str, *options: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(runs=runs)
        for option in options:
            _SHARED[option](added, option)
        return added

    play = command("play", "play.play", "play the course, or one level", "--plain", "--ascii", "--seed", "--pack")
    play.add_argument("level", nargs="?", metavar="LEVEL")
    command("list", "levels.list_levels", "list the levels and your stars", "--json", "--pack")
    solution = command("solution", "headless.solution", "print a level's reference moves", "--seed", "--pack")
    solution.add_argument("level", metavar="LEVEL")
    check = command("check", "headless.check", "play levels with no screen, to test them", "--json", "--pack")
    check.add_argument("levels", nargs="*", metavar="LEVEL")
    check.add_argument("--seeds", type=whole_number(1, 10_000), default=5, metavar="N", help="puzzles to try (5)")

    lab = command("lab", "train.lab", "build and train any network", "--without", "--plain", "--ascii")
    lab.add_argument("file", nargs="?", metavar="FILE", help="a table: CSV, TSV or xlsx")
    lab.add_argument("--target", metavar="COLUMN", help="the column to predict")
    lab.add_argument("--code", help="restore a set-up")
    train = command("train", "train.train", "train a network on a table, and score it", "--without", "--seed", "--json")
    train.add_argument("file", metavar="FILE", help="a table: CSV, TSV or xlsx")
    train.add_argument("--target", metavar="COLUMN", help="the column to predict (required)")
    train.add_argument(
        "--task", choices=("classification", "regression"), help="worked out from the column if left out"
    )
    train.add_argument("--export", metavar="FILE", help="save the network as a Python file that runs by itself")
    command("atlas", "words.atlas", "explore the map of words", "--text", "--plain", "--ascii")
    questions = command("words", "words.words", "ask the map of words").add_subparsers(dest="question", required=True)
    for name, count, about in (
        ("near", 1, "the nearest words to one"),
        ("distance", 2, "how far apart two words are, from 0 to 2"),
        ("analogy", 3, "the first is to the second as the third is to what?"),
        ("complete", "+", "the nearest words to the last word of a text"),
    ):
        question = questions.add_parser(name, help=about, description=about)
        question.add_argument("words", nargs=count, metavar="WORD")
        question.add_argument("--count", type=whole_number(1, 1000), default=10, metavar="N", help="words to list (10)")
        for option in ("--text", "--json"):
            _SHARED[option](question, option)

    command("prompt", "gpt.prompt", "look inside a language model", "--model", "--plain", "--ascii")
    gpt = command("gpt", "gpt.gpt", "GPT-2's odds for the next token", "--model", "--json", "--seed")
    gpt.add_argument("text", nargs="?", metavar="TEXT")
    gpt.add_argument("--count", type=whole_number(1, 100_000), default=10, metavar="N", help="tokens to list (10)")
    gpt.add_argument("--generate", type=whole_number(0, 10_000), default=0, metavar="N", help="write N more tokens")
    gpt.add_argument(
        "--temperature", type=_decimal(0, 100), default=0.8, metavar="T", help="0 always picks the top (0.8)"
    )
    gpt.add_argument(
        "--top-k", type=whole_number(1, 100_000), default=40, metavar="K", help="pick among the top K (40)"
    )
    gpt.add_argument("--fetch", action="store_true", help="download the model if need be, without asking")

    serve = command("serve", "classroom.serve", "run a class over SSH", "--pack")
    serve.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (this computer only; 0.0.0.0 for all)"
    )
    serve.add_argument("--port", type=whole_number(0, 65535), default=2222, metavar="N", help="(2222)")
    serve.add_argument("--code", help="what a new learner must give (made and kept for you, if left out)")
    serve.add_argument("--max-learners", type=whole_number(1, 2000), default=120, metavar="N", help="at once (120)")
    serve.add_argument(
        "--idle-minutes",
        type=_decimal(0.01, 10_000),
        default=30,
        metavar="N",
        help="before a quiet learner is let go (30)",
    )
    report = command(
        "report", "classroom.report", "how the class is getting on", "--pack"
    ).add_mutually_exclusive_group()
    report.add_argument("--json", action="store_true", help="print JSON")
    report.add_argument("--csv", action="store_true", help="print CSV")
    command("reset-login", "classroom.reset_login", "let a learner set a new key or password").add_argument(
        "name", metavar="NAME"
    )
    remove = command("remove-learner", "classroom.remove_learner", "take a name out of the class")
    remove.add_argument("name", metavar="NAME")
    command(
        "learner", "classroom.learner", "play as a member of the class, under your own sshd", "--pack"
    ).add_argument("name", metavar="NAME")
    command("new-pack", "levels.start_pack", "start a lesson pack from the example").add_argument(
        "folder", metavar="DIR"
    )

    actions = command("progress", "", "export, import or reset saved progress").add_subparsers(required=True)
    export = actions.add_parser("export", help="write progress as JSON")
    export.add_argument("file", nargs="?", default="-", metavar="FILE", help="standard output if left out")
    export.set_defaults(runs="progress.export")
    merge = actions.add_parser("import", help="add an export to your progress")
    merge.add_argument("file", nargs="?", default="-", metavar="FILE", help="standard input if left out")
    merge.set_defaults(runs="progress.merge")
    reset = actions.add_parser("reset", help="start again, keeping a copy of your progress")
    reset.add_argument("--yes", action="store_true", help="do not ask first")
    reset.set_defaults(runs="progress.reset")
    return parser


def _flag(about: str) -> Callable[[argparse.ArgumentParser, str], object]:
    return lambda parser, name: parser.add_argument(name, action="store_true", help=about)


_SHARED: dict[str, Callable[[argparse.ArgumentParser, str], object]] = {
    "--plain": _flag("lines of text in place of the full screen; chosen by itself in a pipe"),
    "--ascii": _flag("ASCII only; chosen by itself when the locale is not UTF-8"),
    "--text": lambda parser, name: parser.add_argument(name, metavar="FILE", help="make the map from your own text"),
    "--model": lambda parser, name: parser.add_argument(
        name, metavar="NAME|DIR", help="a GPT-2 on the hub or in a folder"
    ),
    "--pack": lambda parser, name: parser.add_argument(
        name, metavar="DIR", help="a lesson pack, in place of the course"
    ),
    "--without": lambda parser, name: parser.add_argument(
        name, action="append", default=[], metavar="COLUMN", help="leave a column out; may be repeated"
    ),
    "--json": _flag("print JSON"),
    "--seed": lambda parser, name: parser.add_argument(
        name, type=whole_number(0, 2**32 - 1), metavar="N", help="the same N gives the same result, afresh"
    ),
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or arguments[0].split("=")[0] in ("--plain", "--ascii", "--seed", "--pack"):
        arguments.insert(0, "play")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        options = build_parser().parse_args(arguments)
        module, function = options.runs.split(".")
        if module in ("play", "headless", "train"):
            host.use_one_core()
        status: int = getattr(import_module(f"notmagic.tui.commands.{module}"), function)(options)
        sys.stdout.flush()
    except BrokenPipeError:  # whoever was reading has gone; stop Python complaining as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except NotmagicError as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _refuse(cause: str) -> int:
    print(f"notmagic: {printable(cause)[:600]}", file=sys.stderr)
    return BAD_INPUT
