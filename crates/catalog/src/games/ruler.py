"""Turn any adjacent coins, of which the rightmost goes from head to tail."""


def moves(coins: str):
    for head, coin in enumerate(coins):
        if coin == "H":
            for first in range(head + 1):
                turned = "".join("T" if c == "H" else "H" for c in coins[first : head + 1])
                yield coins[:first] + turned + coins[head + 1 :]
