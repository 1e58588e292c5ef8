//! The buffs on one unit.

use super::{Dealer, Delivery, Provenance};
use crate::rules::{BuffId, Time};
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};

/// In order of buff id, then of application. Aligned, so that it takes two cache lines and never three.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Buffs(SmallVec<[ActiveBuff; 3]>);

impl Buffs {
    /// When one of them next ends or pulses.
    #[inline(always)]
    pub fn next_due(&self) -> Option<Time> {
        self.soonest(|buff| buff.ends().min(buff.next_pulse()))
    }

    /// The first few take no branch each.
    #[inline(always)]
    pub fn soonest(&self, of: impl Fn(&ActiveBuff) -> Time) -> Option<Time> {
        let buffs = &self.0[..];
        let last = buffs.len().checked_sub(1)?;
        let few = of(&buffs[0]).min(of(&buffs[last.min(1)])).min(of(&buffs[last]));
        Some(if last > 2 { buffs[2..last].iter().map(of).fold(few, Time::min) } else { few })
    }

    /// The first instance of a buff. A few are searched without a branch on each.
    #[inline(always)]
    pub fn find_mut(&mut self, id: BuffId) -> Option<&mut ActiveBuff> {
        let buffs = &mut self.0[..];
        let last = buffs.len().checked_sub(1)?;
        let mut place = usize::from(buffs[0].id < id) + usize::from(buffs[last.min(1)].id < id);
        while last > 2 && place < last && buffs[place].id < id {
            place += 1;
        }
        Some(&mut buffs[place.min(last)]).filter(|buff| buff.id == id)
    }
}

impl Clone for Buffs {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0[..], &source.0[..]) {
            ([], []) => {}
            (ours, theirs) if ours.len() == theirs.len() && ours.len() <= 3 => {
                let last = ours.len() - 1;
                [0, last.min(1), last].into_iter().for_each(|place| ours[place] = theirs[place]);
            }
            _ => {
                self.0.clear();
                self.0.extend_from_slice(&source.0);
            }
        }
    }
}

impl Deref for Buffs {
    type Target = SmallVec<[ActiveBuff; 3]>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Buffs {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// A [`Time`] in the low six bytes, and half of a lineage in the rest, to keep a buff small.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(time: Time, rest: u16) -> Self {
        Self(u64::from(rest) << 48 | time.0)
    }

    #[inline(always)]
    fn get(self) -> Time {
        Time(self.0 % (1 << 48))
    }

    #[inline(always)]
    fn rest(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ActiveBuff {
    pub id: BuffId,
    /// 0 for the single stack that an aura keeps up.
    pub stacks: u16,
    ends: Packed,
    next_pulse: Packed,
    pub dealer: Dealer,
    /// The damage that it can still absorb, or the angle that it drives its carrier at. No buff does both.
    pub charge: f32,
}

impl ActiveBuff {
    pub fn new(id: BuffId, stacks: u16, ends: Time, next_pulse: Time, dealer: Dealer, provenance: Provenance) -> Self {
        let [ability, depth] = provenance.lineage();
        Self {
            id,
            stacks,
            ends: Packed::new(ends, ability),
            next_pulse: Packed::new(next_pulse, depth),
            dealer,
            charge: 0.0,
        }
    }

    /// Its pulses carry this on, so that a proc's buff cannot start the chain afresh.
    #[inline(always)]
    pub fn provenance(&self) -> Provenance {
        Provenance::of_lineage([self.ends.rest(), self.next_pulse.rest()])
    }

    #[inline(always)]
    pub fn words(&self) -> [u64; 4] {
        let what = u64::from(self.id.number()) << 48 | u64::from(self.stacks) << 32 | u64::from(self.charge.to_bits());
        [what, self.dealer.id.to_bits(), self.ends.0, self.next_pulse.0]
    }

    #[inline(always)]
    pub fn count(&self) -> u16 {
        self.stacks.max(1)
    }

    #[inline(always)]
    pub fn is_from_aura(&self) -> bool {
        self.stacks == 0
    }

    #[inline(always)]
    pub fn ends(&self) -> Time {
        self.ends.get()
    }

    #[inline(always)]
    pub fn renew(&mut self, ends: Time, from: &Delivery) {
        *self = Self {
            charge: self.charge,
            ..Self::new(self.id, self.stacks, ends, self.next_pulse(), from.dealer, from.provenance)
        };
    }

    #[inline(always)]
    pub fn next_pulse(&self) -> Time {
        self.next_pulse.get()
    }

    #[inline(always)]
    pub fn set_next_pulse(&mut self, time: Time) {
        self.next_pulse = Packed::new(time, self.next_pulse.rest());
    }
}
