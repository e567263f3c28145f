"""The constants of Keccak-f[1600], derived as in FIPS 202, section 3.2."""

ROUNDS = 24


def round_constants() -> list[int]:
    """Iota's 64-bit constants, from the shift register x^8 + x^6 + x^5 + x^4 + 1."""
    constants, register = [], 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def rho_offsets() -> list[int]:
    """Each lane's rotation: FIPS 202, Algorithm 2."""
    offsets, x, y = [0] * 25, 1, 0
    for step in range(1, 25):
        offsets[x + 5 * y] = step * (step + 1) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def interleave(lane: int) -> tuple[int, int]:
    """A lane's even bits and its odd bits, as two words."""
    even, odd = (sum((lane >> (2 * i + parity) & 1) << i for i in range(32)) for parity in (0, 1))
    return even, odd
