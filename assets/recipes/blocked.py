"""Builds blocked.txt: python -m notmagic.assets.recipes.blocked (needs npm and Debian's wordnet-base and scowl)

The lists are in rot13, here and in the result, so that nobody browsing the code meets them by accident.
"""

import codecs
import json
import re
from collections import defaultdict
from pathlib import Path

from notmagic.assets import FOLDER
from notmagic.assets.recipes.sources import from_npm
from notmagic.assets.recipes.wordnet import meanings

# Model-labelled, from reading the two lists and the neighbours of the words on them.
MISSED = """
nqhygrel nahf nebhfny nebhfrq nfrkhny onor onfgneq ovfrkhny obaqntr obbgl oernfgrq oebgury ohgg pneany puvax pbaqbz
pbba pbchyngr pbchyngvba pevccyr pebgpu qnza qlxr rwnphyngr rerpgvyr rerpgvba rebgvp rebgvpn rfxvzb snt srgvfu
svatrerq sbercynl sberfxva sbeavpngvba travgny travgnyvn tlcfl uneybg urgrebfrkhny ubzb ubzbfrkhny ubzbfrkhnyvgl
ubbxre ubeal vaprfg vagrepbhefr xvaxl yrjq yvovqb yvatrevr yhfg yhfgshy znfgheongr zvqtrg zbyrfg zbyrfgngvba zhynggb
anxrq anxrqarff anmv arteb avccyr ahqvgl betnfzvp betl bevragny crqbcuvyr crqbcuvyvn cravyr creireg creiregrq cvzc
cbeabtencuvp cebzvfphvgl cebzvfphbhf cebfgvghgr cebfgvghgvba chovp dhrre encvfg enhapul erpgny erpghz ergneq ergneqrq
fpebghz frqhpr frqhpgvba frqhpgvir frzvany frafhny frkhny frkhnyvgl frkhnyyl frkl fynt fyrnml fyhggl fbqbzl fcnaxvat
fcrez fcvp fdhnj fdhvegvat fgevccre grfgvpyr gubat guehfgvat gbathrq genaal genaffrkhny genafirfgvgr intvany ivetva
ivetvavgl iblrhe
"""
HARMLESS = """
nffrff nffrffrq nffrffrf nffrffvat ohyyl ohat ohggrq ohggrf ohggvat puht puhaxl pbpxrq pbpxvat pbpxl pevccyrq
pevccyvat phaavat qbzvangvba qbcr rfpbeg tnoyrf travrf ubob ubobf ubrq ubrf ubyl wvt ybbfre ybfre yhfgre avc cnafvrf
cnafl crttvat cvzcyl chqqvat chxr encf fpnggre funirq fuevzcvat fynir fangpu fabjonyyvat fbbgl fcvprq fcvprf fcvpvat
fcvxrq fcvg fcvggvat gnat gvaxre gvggre gbegher gbegherq haqerffvat ibzvg jrysner juvm jubccre lnax
"""
ENDINGS = ("s", "es", "ed", "ing")


def scowl(kind: str, largest: int = 50) -> dict[str, int]:
    """Each word, with the smallest list that it is on."""
    files = [
        f
        for spelling in ("english", "american", "british")
        for f in Path("/usr/share/dict/scowl").glob(f"{spelling}-{kind}.*")
    ]
    sized = sorted(((int(file.suffix[1:]), file) for file in files), reverse=True)
    return {word: size for size, file in sized if size <= largest for word in file.read_text("utf-8").split()}


def _only_ever_offensive() -> set[str]:
    every = list(meanings())
    labels = {meaning.key for meaning in every if {"ethnic_slur", "obscenity"} & set(meaning.words)}
    senses = defaultdict(list)
    for meaning in every:
        for word in meaning.words:
            senses[word].append(any(symbol == ";u" and key + kind in labels for symbol, key, kind, _ in meaning.links))
    return {word for word, offensive in senses.items() if all(offensive)}


def main() -> None:
    naughty = json.loads(from_npm("naughty-words@1.2.0", "en.json"))
    sure = re.findall(r"^\s+(\w+): 2", from_npm("cuss@2.2.0", "index.js").decode(), re.MULTILINE)
    missed, harmless = (set(codecs.decode(words, "rot13").split()) for words in (MISSED, HARMLESS))
    words = {word for word in (*naughty, *sure, *_only_ever_offensive(), *missed) if word.isalpha()} - harmless
    real = scowl("words", 70)
    forms = {
        stem + ending
        for word in words & real.keys()
        for stem in (word, word.removesuffix("e"), word + word[-1])
        for ending in ENDINGS
    }
    words |= (forms & real.keys() | {f"{word}s" for word in words} - real.keys()) - harmless
    (FOLDER / "blocked.txt").write_text(codecs.encode("\n".join(sorted(words)), "rot13") + "\n", "utf-8")


if __name__ == "__main__":
    main()
