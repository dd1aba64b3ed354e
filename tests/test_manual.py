"""The manual says what is so."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.check import check_level
from notmagic.tui.cli import build_parser
from support.terminal import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = runpy.run_path(ROOT / "docs" / "reference.py")


def examples(page):
    return re.findall(r"(?m)^ {4,}(notmagic .*?)(?: +#.*)?$", page.read_text("utf-8"))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_commands_shown_work(page, tmp_path):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    for line in examples(page):
        said = ""
        for command in line.split(" | "):
            arguments = shlex.split(command)[1:]
            if arguments[0] in ("serve", "gpt"):  # these would listen on every address, or need the model
                assert build_parser().parse_args(arguments)
                continue
            done = run(*arguments, stdin=said, cwd=tmp_path)
            assert done.returncode == 0, (line, done.stderr)
            said = done.stdout


def test_every_command_is_listed():
    listed = (ROOT / "docs" / "commands.md").read_text("utf-8")
    commands = re.findall(r"(?m)^ {4}([a-z-]+)", build_parser().format_help())
    assert len(commands) > 10
    assert [command for command in commands if f"`notmagic {command}" not in listed] == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_level_shown_passes_check(tmp_path):
    (tmp_path / "scoops.toml").write_text(
        re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text("utf-8"), re.S)[1]
    )
    assert check_level(Course(tmp_path), "scoops", range(3)) == []


@pytest.mark.parametrize("name", REFERENCE["PAGES"])
def test_the_generated_pages_are_current(name):
    assert (ROOT / "docs" / name).read_text("utf-8") == "\n".join(REFERENCE["PAGES"][name]()) + "\n"


# These are everyday words too, and come up as such before their level.
EVERYDAY = {"distance", "surprise", "head", "error"}


def test_no_term_is_used_before_its_level(course):
    untaught, early = set(course.glossary()) - EVERYDAY, []
    for level in course:
        untaught -= set(level.terms)
        prose = " ".join(
            [level.closing, *level.terms.values(), *(text for step in level.steps for text in step.prose.values())]
        )
        prose = re.sub(r"\{\w+\}|(?i:training data)" if "training data" not in untaught else r"\{\w+\}", "", prose)
        early += [(level.id, term) for term in untaught if re.search(rf"(?i)\b{term}s?\b", prose)]
    assert sorted(early) == []
