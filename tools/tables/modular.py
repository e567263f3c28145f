"""Arithmetic modulo q that every platform's tables share."""

Q = 12289
ROOTS = {1024: 7, 512: 10968}  # for each n, the schemes' root of order 2n


def centred(value: int, modulus: int = Q) -> int:
    """The representative nearest to zero. With a modulus of 2^k, the signed k-bit reading."""
    return (value + modulus // 2) % modulus - modulus // 2


def inverse(value: int, modulus: int = Q) -> int:
    return pow(value, -1, modulus)


def root_power(n: int, exponent: int) -> int:
    """The root of order 2n, raised to an exponent of either sign."""
    return pow(ROOTS[n], exponent, Q)


def reverse_bits(index: int, size: int) -> int:
    """The index with its log2(size) bits in the opposite order."""
    return int(f"{index:0{size.bit_length() - 1}b}"[::-1], 2)


def montgomery(value: int, bits: int = 16) -> int:
    """value * 2^bits, centred."""
    return centred(value << bits)


def plantard(factor: int, q: int = Q) -> int:
    """The signed word w for which (((x * w) >> 16) * q + 2q) >> 16 is x * factor mod q.

    The inner product wraps at 32 bits and is read as signed; x is any signed halfword.
    """
    return centred(centred(-factor << 32, q) * inverse(q, 1 << 32), 1 << 32)
