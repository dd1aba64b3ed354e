"""notmagic words, and notmagic atlas"""

import json
from argparse import Namespace
from pathlib import Path

from notmagic.engine.words.vectors import Vectors, real_vectors
from notmagic.tui.glyphs import printable


def _own_vectors(file: str) -> Vectors:
    from notmagic.engine.words.reading import vectors_from_file
    from notmagic.tui.commands.meter import meter

    with meter("Mapping the text") as report:
        return vectors_from_file(Path(file), report)


def atlas(options: Namespace) -> int:
    from notmagic.tui.commands.play import explore

    return explore(options, "atlas", None if options.text is None else _own_vectors(options.text))


def words(options: Namespace) -> int:
    vectors = real_vectors() if options.text is None else _own_vectors(options.text)
    given = options.words if options.question == "complete" else [vectors.find(word) for word in options.words]
    match options.question, given:
        case "distance", [first, second]:
            distance = round(vectors.distance(first, second), 4)
            print(json.dumps({"distance": distance}) if options.json else f"{distance:.3f}")
            return 0
        case "near", [word]:
            found = vectors.neighbours(word, options.count)
        case "analogy", [a, b, c]:
            found = vectors.analogy(a, b, c, options.count)
        case _:
            found = vectors.complete(" ".join(given), options.count)
    if options.json:
        print(json.dumps([{"word": word, "distance": round(distance, 4)} for word, distance in found], indent=2))
    else:
        print(*(f"{distance:.3f}  {printable(word)}" for word, distance in found), sep="\n")
    return 0
