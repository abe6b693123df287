"""The arithmetic of 2^n - 1, for more discs than any puzzle has."""

MAX_COUNTED = 1000


def tower_moves(discs: int) -> int:
    """The fewest moves for a classic tower."""
    return (1 << discs) - 1


def smallest_factor(number: int) -> int:
    return next(factor for factor in range(2, number + 1) if number % factor == 0)


def is_mersenne_prime(exponent: int) -> bool:
    """Whether 2^exponent - 1 is prime, by the Lucas–Lehmer test."""
    if exponent <= 2:
        return exponent == 2
    if smallest_factor(exponent) != exponent:
        return False
    residue = 4
    for _ in range(exponent - 2):
        residue = (residue * residue - 2) % tower_moves(exponent)
    return residue == 0
