"""The check that both programs did the same work."""

import unittest

from compare import differences

BASELINE = {
    "hits_per_tick": 5000.0,
    "damage_per_tick": 50000.0,
    "deaths_per_tick": 1.0,
    "buff_applications_per_tick": 10000.0,
    "overlaps": 1000.0,
}


def complaints(**engine: float) -> list[str]:
    return [line.split(":")[0] for line in differences(BASELINE | engine, BASELINE, ticks=100)]


class SameWork(unittest.TestCase):
    def test_a_tenth_either_way_passes(self) -> None:
        self.assertEqual(complaints(hits_per_tick=4550, damage_per_tick=54900), [])

    def test_more_than_a_tenth_fails(self) -> None:
        self.assertEqual(complaints(hits_per_tick=4450, damage_per_tick=55100), ["hits_per_tick", "damage_per_tick"])

    def test_rare_events_get_their_counting_noise(self) -> None:
        # A hundred deaths have a deviation of ten.
        self.assertEqual(complaints(deaths_per_tick=1.35), [])
        self.assertEqual(complaints(deaths_per_tick=1.45), ["deaths_per_tick"])

    def test_only_too_many_overlaps_fail(self) -> None:
        self.assertEqual(complaints(overlaps=0) + complaints(overlaps=1500), [])
        self.assertEqual(complaints(overlaps=1700), ["overlaps"])
