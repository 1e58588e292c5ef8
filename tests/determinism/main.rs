//! The same rules, seed and commands give the same bits, however the work is shared out.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod flushing;
mod pinned;
mod pins;
mod twins;
