//! Many game engines have the processor treat the tiniest floats as zero. That must change nothing.
#![allow(unsafe_code, reason = "only assembly reaches the floating-point control register")]

use crate::pinned::{assert_pinned, small_pins};
use maniple::{Config, EventKinds, Threads};
use std::arch::asm;
use std::hint::black_box;

/// Sets flush-to-zero and denormals-are-zero for the rest of this thread's life.
fn flush_denormals() {
    // SAFETY: these touch only the control register and a local. That the compiler assumes the default mode is
    // the very hazard under test.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        {
            const DEFAULT_MODE: u32 = 0x1f80;
            const FLUSH_RESULTS: u32 = 1 << 15;
            const FLUSH_INPUTS: u32 = 1 << 6;
            asm!("ldmxcsr [{}]", in(reg) &(DEFAULT_MODE | FLUSH_RESULTS | FLUSH_INPUTS));
        }
        #[cfg(target_arch = "aarch64")]
        {
            const FLUSH_BOTH: u64 = 1 << 24;
            asm!("msr fpcr, {}", in(reg) FLUSH_BOTH);
        }
    }
}

fn is_flushing() -> bool {
    let tiny_result = black_box(f32::MIN_POSITIVE) * black_box(0.5);
    let from_tiny_input = black_box(f32::from_bits(1)) * black_box(1e30);
    black_box(tiny_result).to_bits() == 0 && black_box(from_tiny_input).to_bits() == 0
}

#[test]
fn the_pins_hold_when_every_thread_flushes_denormals() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).start_handler(|_| flush_denormals()).build().unwrap();
    assert!(!is_flushing());
    assert_eq!(pool.broadcast(|_| is_flushing()), [true; 2]);
    let (threads, events) = (Threads::CurrentPool, EventKinds::DEATHS);
    pool.install(|| {
        assert_pinned(small_pins(), Config { threads, events, chunk_rows: Some(512), ..Config::default() })
    });
}
