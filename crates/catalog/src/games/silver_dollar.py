"""Slide a coin left, but not onto or past another. Squares count from 0."""


def moves(*piles):
    coins = sorted(piles)
    for coin, square in enumerate(coins):
        first_free = coins[coin - 1] + 1 if coin > 0 else 0
        for to in range(first_free, square):
            yield (*coins[:coin], to, *coins[coin + 1 :])
