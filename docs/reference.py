"""Rewrites the two pages of the manual that follow from the game itself: make pictures"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.packs import EXAMPLE
from notmagic.lessons.scenes import SCENES, build_step, scene_class
from notmagic.lessons.showing.prose import filled, placeholders

KINDS = {
    "rule": "Probe a layer, then give a rule that behaves as it does. Par counts probes and wrong checks.",
    "answer": "Work out some values, one after another. Par counts wrong answers; a question that is a bet has none.",
    "choose": "Set some switches, and commit to them. Par counts wrong choices.",
    "tune": "Turn knobs to bring a score under a goal. Lower scores earn more stars.",
    "train": "Step, run and rewind a process, and change its settings to try again.",
    "place": "Move labelled points about a map until it is right.",
    "write": "Type words or sentences, and see what the model makes of each.",
    "carry": "Carry an error back through layers, nudging each.",
    "measure": "Pay for evidence, and decide from what it shows.",
    "route": "Choose stops, one after another, on a limited battery. Par counts flights.",
    "merge": "Merge pairs of tokens to shorten a text.",
    "bet": "Spread bets over the next word, against rivals.",
    "prefer": "Choose between two answers, which trains the model.",
}


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`".replace("|", "\\|") for name in names) or "none"


def step_kinds() -> Iterator[str]:
    uses = {
        (step.kind, step.scene): (level.id, step)
        for course in (Course(EXAMPLE), Course())
        for level in course
        for step in level.steps[::-1]
    }
    yield (
        "# Step kinds\n\nEvery kind and scene that a [level](lessons.md) can use. "
        "Options in bold must be given; the level"
    )
    yield "named beside each scene shows it in use. `make pictures` writes this page."
    for kind, about in KINDS.items():
        scenes = {name: scene_class(kind, name) for name in SCENES[kind]}
        forms = {name: {usage.form for usage in scene.verbs().values()} for name, scene in scenes.items()}
        shared = set.intersection(*forms.values())
        by_scene = "; ".join(f"{_code(sorted(own))} in {name}" for name, own in forms.items())
        moves = f"Moves: {_code(sorted(shared))}" if shared else f"Moves, by scene: {by_scene}"
        yield f"\n## {kind}\n\n{about}\n\n{moves}.\n"
        yield "| scene | see | options | names for prose |\n|---|---|---|---|"
        for name, scene in scenes.items():
            level, spec = uses[kind, name]
            options = [f"**{f.name}**" if f.required else f.name for f in msgspec.structs.fields(scene.Options)]
            names = {name for text in spec.prose.values() for name in placeholders(text)}
            if level != "real-gpt":  # which needs a download
                step = build_step(spec, 0, 0)
                names |= step.facts(step.start()).keys()
            yield f"| `{name}` | {level} | {', '.join(options) or 'none'} | {_code(sorted(names))} |"


def minutes(course: Course, name: str) -> int:
    level = course.level(name)
    words = sum(len(f"{step.goal} {step.say} {step.won}".split()) for step in level.steps)
    return round(words / 150 + 0.8 * len(level.steps) + sum(step.par or 0 for step in level.steps) / 15 + 0.5)


def course_page() -> Iterator[str]:
    course = Course()
    times = {name: minutes(course, name) for name in course.ids}
    yield (
        f"# The course\n\n{len(course.ids)} levels, in about {sum(times.values()) / 60:.0f} hours. "
        "Each builds on the last, and any can be skipped or replayed."
    )
    yield "The minutes are estimates, from each level's words, steps and par. `make pictures` writes this page."
    for number, chapter in enumerate(course.chapters, 1):
        yield f"\n## {number}. {chapter.title}\n\n| level | you | and learn | minutes |\n|---|---|---|---|"
        for level in map(course.level, chapter.levels):
            yield f"| `{level.id}` | {level.blurb} | {filled(level.closing, {})} | {times[level.id]} |"


PAGES = {"step-kinds.md": step_kinds, "course.md": course_page}

if __name__ == "__main__":
    for file, lines in PAGES.items():
        Path(__file__).with_name(file).write_text("\n".join(lines()) + "\n", "utf-8")
