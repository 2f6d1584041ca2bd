"""Turn a head to a tail, and perhaps any one coin to its left."""


def turn(coins, index):
    return coins[:index] + ("T" if coins[index] == "H" else "H") + coins[index + 1 :]


def moves(coins: str):
    for head, coin in enumerate(coins):
        if coin == "H":
            after = turn(coins, head)
            yield after
            for other in range(head):
                yield turn(after, other)
