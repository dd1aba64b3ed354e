"""One line for each measurement, with its verdict."""

import statistics


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def report(name, figures, met=None):
    verdict = {True: "ok", False: "SHORT", None: ""}[met]
    print(f"  {verdict:<6}{name:<44}{figures}", flush=True)
