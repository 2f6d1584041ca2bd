"""A solution to submit for ARC072D: Alice moves first, and Brown second."""

a, b = map(int, input().split())
print("Brown" if abs(a - b) <= 1 else "Alice")
