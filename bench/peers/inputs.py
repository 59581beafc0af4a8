"""Makes the workloads' inputs: the same bytes on every machine."""

import hashlib
import os
import struct
import sys
import zlib
from array import array
from pathlib import Path

from host import HOME


def noise(seed: str, size: int) -> bytes:
    return hashlib.shake_128(seed.encode()).digest(size)


def picture(seed: str, width: int, height: int) -> bytes:
    """An opaque PNG with smooth areas, hard edges and a little grain."""
    grain, rows = noise(seed, width * height), bytearray()
    for y in range(height):
        rows.append(0)
        for x in range(width):
            g = grain[y * width + x] >> 4
            disc = (x % 160 - 80) ** 2 + (y % 160 - 80) ** 2 < 2500
            rows += bytes(
                (
                    x * 239 // width + g,
                    (200 if disc else y * 160 // height) + g,
                    60 + 120 * ((x // 96 + y // 64) & 1) + g,
                )
            )

    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, 1))
        + chunk(b"IEND", b"")
    )


def generate(recipe: str) -> bytes:
    """The bytes for NAME=KIND:ARGUMENTS. The recipe is its own seed."""
    match recipe.partition("=")[2].split(":"):
        case ["bytes", size]:
            return noise(recipe, int(size))
        case ["u32", count, limit]:
            return array(
                "I", map(int(limit).__rmod__, array("I", noise(recipe, 4 * int(count))))
            ).tobytes()
        case ["f32", count, low, high]:
            levels = [float(low) + (float(high) - float(low)) * i / 65536 for i in range(65536)]
            return array(
                "f", map(levels.__getitem__, array("H", noise(recipe, 2 * int(count))))
            ).tobytes()
        case ["png", size]:
            return picture(recipe, *map(int, size.split("x")))
    sys.exit(f"unknown input {recipe}")


def input_file(recipe: str) -> Path:
    # The name covers this file too, so a change to a generator cannot leave stale files in use.
    key = hashlib.sha256(recipe.encode() + Path(__file__).read_bytes()).hexdigest()[:16]
    path = HOME / "inputs" / (key + (".png" if "=png:" in recipe else ".bin"))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(generate(recipe))
        partial.rename(path)
    return path
