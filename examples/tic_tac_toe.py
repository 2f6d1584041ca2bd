"""Tic-tac-toe, on a string of nine squares: x, o, or a dot for an empty one."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def result(board: str) -> str | None:
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return "loss"  # The other player has just made the line.
    return None if "." in board else "draw"


def moves(board: str) -> list[str]:
    mark = "x" if board.count("x") == board.count("o") else "o"
    return [board[:at] + mark + board[at + 1 :] for at in range(9) if board[at] == "."]
