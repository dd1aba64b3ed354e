"""One line for each measurement, with its verdict."""

import contextlib
import statistics
import subprocess
import threading
import time

import psutil


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def report(name, figures, met=None):
    verdict = {True: "ok", False: "SHORT", None: ""}[met]
    print(f"  {verdict:<6}{name:<44}{figures}", flush=True)


def timed(*command, runs=1):
    """The median seconds, the peak megabytes and the output of a whole command."""
    seconds, peak = [], 0
    for _ in range(runs):
        started = time.perf_counter()
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            watcher, finished = psutil.Process(child.pid), threading.Event()
            peaks = [0]
            threading.Thread(target=_watch, args=(watcher, finished, peaks)).start()
            output = child.stdout.read()
            finished.set()
        assert child.returncode == 0, command
        seconds.append(time.perf_counter() - started)
        peak = max(peak, *peaks)
    return statistics.median(seconds), peak / 1e6, output.decode()


def _watch(process, finished, peaks):
    with contextlib.suppress(psutil.Error):
        while not finished.wait(0.01):
            peaks.append(process.memory_info().rss)
