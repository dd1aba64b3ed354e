"""The size of a transformer, and the tables of weights that follow from it."""

from math import prod
from typing import NamedTuple

from notmagic.engine.arrays import Floats


class Blueprint(NamedTuple):
    vocabulary: int
    context: int  # the most tokens that it can look at
    width: int  # numbers in each token's vector
    layers: int
    heads: int

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """Named as in GPT-2's own files, so that those load as they are."""
        width = self.width
        shapes: dict[str, tuple[int, ...]] = {
            "wte.weight": (self.vocabulary, width),
            "wpe.weight": (self.context, width),
        }
        parts = {
            "ln_1": (width,),
            "attn.c_attn": (width, 3 * width),
            "attn.c_proj": (width, width),
            "ln_2": (width,),
            "mlp.c_fc": (width, 4 * width),
            "mlp.c_proj": (4 * width, width),
        }
        every = {f"h.{n}.{part}": shape for n in range(self.layers) for part, shape in parts.items()}
        for part, shape in (every | {"ln_f": (width,)}).items():
            shapes |= {f"{part}.weight": shape, f"{part}.bias": shape[-1:]}
        return shapes

    def tables(self, flat: Floats) -> dict[str, Floats]:
        """Each table's part of a flat array, sharing its memory."""
        tables, start = {}, 0
        for name, shape in self.shapes().items():
            tables[name] = flat[start : (start := start + prod(shape))].reshape(shape)
        return tables

    @property
    def parameters(self) -> int:
        return sum(map(prod, self.shapes().values()))


GPT2 = Blueprint(vocabulary=50257, context=1024, width=768, layers=12, heads=12)
