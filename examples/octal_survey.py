"""The periods of all the octal games of three digits, surveyed on Dask.

    pip install "dask[distributed]"
    python examples/octal_survey.py > periods.csv                  # on this machine
    python examples/octal_survey.py --scheduler tcp://HOST:8786    # each worker needs lastmove

A row with no period says how far the search went. Every period that is printed is proved.
"""

import argparse
import csv
import math
import sys

from distributed import Client, LocalCluster

import lastmove

CODES = [f"0.{digits:03o}" for digits in range(1, 8**3)]


def survey(client: Client, codes: list[str], to: int) -> list[lastmove.Law]:
    games = [lastmove.Game(f"octal:{code}") for code in codes]
    # Dask spreads the games over the cores, so each game keeps to one.
    tasks = client.map(lastmove.law, games, to=to, threads=1, time_limit=math.inf)
    return [task.result() for task in tasks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("codes", nargs="*", default=CODES, help="such as 0.137; all by default")
    parser.add_argument("--to", type=int, default=100_000, help="the largest pile to compute")
    parser.add_argument("--scheduler", help="the address of a cluster; by default one is started")
    arguments = parser.parse_args()
    if arguments.scheduler:
        with Client(arguments.scheduler) as client:
            laws = survey(client, arguments.codes, arguments.to)
    else:
        local = LocalCluster(host="127.0.0.1", dashboard_address=None)
        with local, Client(local) as client:
            laws = survey(client, arguments.codes, arguments.to)
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["code", "preperiod", "period", "checked_to"])
    for code, law in zip(arguments.codes, laws, strict=True):
        rows.writerow([code, law.preperiod, law.period, law.checked_to])


if __name__ == "__main__":
    main()
