"""Summaries of timelines that are small enough to work out on paper."""

import unittest

from summarise import read_zones, summarise

HEADER = "name,src_file,src_line,ns_since_start,exec_time_ns,thread,value"


def export(*zones: tuple[str, int, int, int]) -> list[str]:
    """From each zone's name, thread, start and end, in milliseconds."""
    rows = (f"{name},a.rs,1,{start * 10**6},{(end - start) * 10**6},{thread}," for name, thread, start, end in zones)
    return [HEADER, *rows]


# Tracy lists zones by name, not by time.
TIMELINE = export(
    ("Grid", 1, 1, 5),
    ("Grid", 2, 2, 6),
    ("Grid", 1, 20, 22),
    ("Damage", 1, 5, 8),
    ("Damage", 3, 4, 7),
    ("Damage", 1, 12, 19),  # a command between ticks
    ("Tick", 1, 0, 10),
    ("Tick", 1, 20, 26),
)


class Summary(unittest.TestCase):
    def test_own_time_is_summed_over_threads_and_averaged_over_ticks(self) -> None:
        self.assertEqual(
            summarise(read_zones(TIMELINE), warmup=0).splitlines()[2:],
            [
                "| Grid | 5.000 | 43.5% | 8.000 | 1.5 |",
                "| Tick | 3.500 | 30.4% | 4.000 | 1.0 |",
                "| Damage | 3.000 | 26.1% | 6.000 | 1.0 |",
                "",
                "Ticks: 2. Threads: 3.",
                "A tick took 8.000 ms (median 10.000, 99th percentile 10.000).",
                # Helpers worked from 2 to 7, which leaves 11 of the 16 ms.
                "The calling thread worked alone for 68.8% of that.",
            ],
        )

    def test_the_warm_up_is_left_out(self) -> None:
        summary = summarise(read_zones(TIMELINE), warmup=1)
        self.assertIn("| Grid | 2.000 | 33.3% |", summary)
        self.assertNotIn("Damage", summary)

    def test_names_stay_text(self) -> None:
        summary = summarise(read_zones(export(("Tick", 1, 0, 2), ("<b>|", 1, 0, 1))), warmup=0)
        self.assertIn(r"| \<b\>\| | 1.000 |", summary)

    def test_bad_input_is_named(self) -> None:
        with self.assertRaisesRegex(ValueError, "--unwrap"):
            read_zones(["name,src_file,src_line,total_ns"])
        with self.assertRaisesRegex(ValueError, "line 2 "):
            read_zones([HEADER, "Tick,a.rs,1,5"])
        with self.assertRaisesRegex(ValueError, "has 2 `Tick` zones"):
            summarise(read_zones(TIMELINE), warmup=2)
