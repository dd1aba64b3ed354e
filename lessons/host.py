"""Whose computer the game is running on, and how much of it the game takes."""

import os

shared = False  # True on a class's server, where a player may not save files or start downloads
_held_back = False
_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def use_one_core() -> None:
    """Before numpy is loaded. Small sums gain nothing from threads, and on a busy computer wait ages for them."""
    global _held_back
    _held_back = not shared and _LIMITS[0] not in os.environ
    os.environ.update(dict.fromkeys(_LIMITS if shared else _LIMITS[:1] * _held_back, "1"))


def use_every_core() -> None:
    """For GPT-2, whose sums are large. No learner in a class gets more than one."""
    global _held_back
    if _held_back:
        from threadpoolctl import threadpool_limits

        threadpool_limits(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(), "blas")
        _held_back = False
