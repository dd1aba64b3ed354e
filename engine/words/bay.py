"""San Francisco Bay: three addresses, its towns and its shore."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from notmagic.assets import table_rows
from notmagic.engine.arrays import Flags, Floats
from notmagic.engine.words.distance import Place

ADDRESSES: dict[str, tuple[str, Place]] = {
    "1523 Pine Street": ("San Francisco", (37.79, -122.42)),
    "100 Broadway": ("Oakland", (37.79, -122.27)),
    "1180 Oak Grove Road": ("Walnut Creek", (37.93, -122.02)),
}


def towns() -> dict[str, Place]:
    return {name: (float(latitude), float(longitude)) for name, latitude, longitude in table_rows("bay-towns.csv")}


@cache
def shores() -> list[Floats]:
    """A closed ring of (longitude, latitude) for each piece of land."""
    table = np.array(table_rows("bay-coast.csv"), dtype=float)
    rings = (table[table[:, 0] == ring][:, :0:-1] for ring in dict.fromkeys(table[:, 0]))
    return [np.vstack([ring, ring[:1]]) for ring in rings]


def is_land(longitudes: Sequence[float], latitudes: Sequence[float]) -> Flags:
    """A row for each latitude. Heading west from land, you cross the shore an odd number of times."""
    starts, ends = (np.concatenate([ring[part] for ring in shores()]) for part in (slice(-1), slice(1, None)))
    rows = []
    for latitude in latitudes:
        crossed = (starts[:, 1] > latitude) != (ends[:, 1] > latitude)
        start, run = starts[crossed], ends[crossed] - starts[crossed]
        crossings = np.sort(start[:, 0] + run[:, 0] * (latitude - start[:, 1]) / run[:, 1])
        rows.append(np.searchsorted(crossings, longitudes) % 2 == 1)
    return np.array(rows)
