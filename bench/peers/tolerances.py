"""Checks an output against the reference, within a manifest's tolerance."""

from array import array


def bytes_above(a: bytes, b: bytes, slack: int) -> int:
    """Counts where a > b + slack, by one subtraction of huge integers with 16-bit lanes."""

    def lanes(low: bytes, high: int) -> int:
        wide = bytearray([0, high]) * len(low)
        wide[::2] = low
        return int.from_bytes(wide, "little")

    raised = b.translate(bytes(min(v + slack, 255) for v in range(256)))
    return (lanes(raised, 1) - lanes(a, 0)).to_bytes(2 * len(a), "little")[1::2].count(0)


def disagreement(got: bytes, want: bytes, tolerance: str) -> str | None:
    """Says how `got` is outside the tolerance, or returns None."""
    if got == want:
        return None
    if len(got) != len(want):
        return f"{len(got)} bytes instead of {len(want)}"
    kind, *options = tolerance.split()
    limits = {name: float(value) for name, value in (option.split("=") for option in options)}
    absolute, relative = limits.get("abs", 0), limits.get("rel", 0)
    if kind == "exact":
        return f"byte {next(i for i, byte in enumerate(got) if byte != want[i])} differs"
    if kind == "u8":
        count = len(want)
        bad = bytes_above(got, want, int(absolute)) + bytes_above(want, got, int(absolute))
    else:
        code = {"f32": "f", "u32": "I"}[kind]
        pairs = zip(array(code, got), array(code, want), strict=True)
        count = len(want) // 4
        bad = sum(1 for g, w in pairs if g != w and not abs(g - w) <= absolute + relative * abs(w))
    if bad > limits.get("outliers", 0) * count:
        return f"{bad} of {count} values are outside '{tolerance}'"
    return None
