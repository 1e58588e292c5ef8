//! Questions that a designer asks of a rule set, answered by the real engine.
