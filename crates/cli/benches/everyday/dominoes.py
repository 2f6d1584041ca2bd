"""Place a domino on two free cells. The board is a tuple of strings."""

from collections.abc import Iterator


def start(rows: int, columns: int) -> tuple[str, ...]:
    return ("." * columns,) * rows


def cover(board: tuple[str, ...], row: int, column: int) -> tuple[str, ...]:
    line = board[row][:column] + "#" + board[row][column + 1 :]
    return (*board[:row], line, *board[row + 1 :])


def moves(board: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for row, line in enumerate(board):
        for column, cell in enumerate(line):
            if cell == ".":
                if line[column + 1 : column + 2] == ".":
                    yield cover(cover(board, row, column), row, column + 1)
                if row + 1 < len(board) and board[row + 1][column] == ".":
                    yield cover(cover(board, row, column), row + 1, column)
