//! Sines, angles and powers from the four operations and the square root, which IEEE 754 defines to the bit.
//!
//! A platform's maths library differs between targets, and a crate's between the versions that a host's lockfile may
//! hold. These work in `f64` and are good to about 13 digits, for results that are used as `f32`.

use std::f64::consts::{FRAC_PI_2, LN_2, PI, SQRT_2};

/// The sum of `x^k / (first + k * step)!` over enough terms for `x` within 1 of 0, times `first!`.
fn factorial_series(x: f64, first: u32, step: u32) -> f64 {
    let divisor = |term: u32| (1..=step).map(|nth| f64::from(first + (term - 1) * step + nth)).product::<f64>();
    (1..=if step == 1 { 14 } else { 8 }).rev().fold(1.0, |sum, term| 1.0 + sum * x * (1.0 / divisor(term)))
}

/// The sum of `x^k / (2k + 1)`, for `x` within 0.04 of 0.
fn odd_series(x: f64) -> f64 {
    (0..10).rev().fold(0.0, |sum, term| 1.0 / f64::from(2 * term + 1) + sum * x)
}

pub(crate) fn sin_cos(angle: f64) -> (f64, f64) {
    let quarters = (angle / FRAC_PI_2).round();
    let rest = angle - quarters * FRAC_PI_2;
    let (sin, cos) = (rest * factorial_series(-rest * rest, 1, 2), factorial_series(-rest * rest, 0, 2));
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][(quarters as i64 & 3) as usize]
}

/// The angle of a point from the x axis, from minus to plus pi.
pub(crate) fn atan2(y: f64, x: f64) -> f64 {
    let steep = y.abs() > x.abs();
    let slope = if steep {
        x.abs() / y.abs()
    } else if y == 0.0 {
        0.0
    } else {
        y.abs() / x.abs()
    };
    let halve = |slope: f64| slope / (1.0 + (1.0 + slope * slope).sqrt());
    let small = halve(halve(slope));
    let angle = 4.0 * small * odd_series(-small * small);
    let angle = if steep { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}

/// `base` is 0, or a positive number that is not subnormal. A result stops at about 10^300 or 10^-300.
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    const BIAS: i64 = 1023;
    const FRACTION_BITS: u32 = 52;
    if base == 0.0 {
        return f64::from(exponent == 0.0);
    }
    let two_to = |twos: i64| f64::from_bits(((twos + BIAS) as u64) << FRACTION_BITS);
    let twos = ((base * SQRT_2).to_bits() >> FRACTION_BITS) as i64 - BIAS;
    let near_one = base / two_to(twos);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let log2 = (exponent * (twos as f64 + 2.0 * ratio * odd_series(ratio * ratio) / LN_2)).clamp(-1000.0, 1000.0);
    let whole = log2.round();
    factorial_series((log2 - whole) * LN_2, 0, 1) * two_to(whole as i64)
}

#[cfg(test)]
#[expect(clippy::disallowed_methods, reason = "the platform's library is the oracle")]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_platform() {
        let mut rng = fastrand::Rng::with_seed(0);
        let near = |ours: f64, theirs: f64| assert!((ours - theirs).abs() < 1e-12, "{ours} is not {theirs}");
        for _ in 0..10_000 {
            let [a, b] = [(); 2].map(|()| rng.f64() * 20.0 - 10.0);
            near(sin_cos(a * b).0, (a * b).sin());
            near(sin_cos(a * b).1, (a * b).cos());
            near(atan2(a, b), a.atan2(b));
            near(power(a.abs(), b) / a.abs().powf(b), 1.0);
        }
        assert_eq!([atan2(0.0, 0.0), atan2(0.0, -1.0), atan2(1.0, 0.0)], [0.0, PI, FRAC_PI_2]);
        assert_eq!([power(0.0, 2.0), power(1.0, 1e6), power(2.0, 10.0), power(0.3, 0.0)], [0.0, 1.0, 1024.0, 1.0]);
    }
}
