"""Tests that a wrong output, or a time that cannot be true, is never scored."""

import unittest
from array import array

from manifest import Times
from results import geomean
from tolerances import disagreement


def floats(*values: float) -> bytes:
    return array("f", values).tobytes()


class ChecksTest(unittest.TestCase):
    def test_tolerances(self) -> None:
        cases = [
            (b"ab", b"ac", "exact", False),
            (b"ab", b"abc", "u8 abs=255", False),
            (bytes([0, 255]), bytes([2, 253]), "u8 abs=2", True),
            (bytes([0, 255]), bytes([3, 255]), "u8 abs=2", False),
            (bytes([0, 255]), bytes([0, 252]), "u8 abs=2", False),
            (bytes([9, 0, 0, 0]), bytes(4), "u8 outliers=0.25", True),
            (bytes([9, 9, 0, 0]), bytes(4), "u8 outliers=0.25", False),
            (floats(101), floats(100), "f32 rel=0.02", True),
            (floats(103), floats(100), "f32 rel=0.02", False),
            (floats(float("nan")), floats(1), "f32 abs=9", False),
        ]
        for got, want, tolerance, agree in cases:
            with self.subTest(got=got, want=want, tolerance=tolerance):
                self.assertEqual(disagreement(got, want, tolerance) is None, agree)

    def test_latency_counts_lazy_compilation(self) -> None:
        times = Times.parse('note\n{"compile_ms":5,"first_ms":30,"median_ms":10,"min_ms":9}')
        self.assertEqual(times.latency_ms(), 25)

    def test_a_time_of_zero_is_refused(self) -> None:
        with self.assertRaises(ValueError):
            Times.parse('{"compile_ms":5,"first_ms":30,"median_ms":10,"min_ms":0}')

    def test_a_void_run_makes_the_mean_zero(self) -> None:
        self.assertAlmostEqual(geomean([2, 8]), 4)
        self.assertEqual(geomean([2, 8, 0]), 0)
