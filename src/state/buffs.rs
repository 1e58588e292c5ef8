//! One instance of a buff on a unit.

use super::fields::Viewer;
use super::fields::prelude::*;
use super::{Dealer, Delivery, Provenance};
use crate::rules::def::Control;
use crate::rules::{BuffId, Compact, Time};

record! {
    pub(crate) struct BuffFields {
        pub id: Compact<BuffId> = PART,
        pub stacks: u16 = PART,
        pub ends: Time = PART,
        pub next_pulse: Time = PART => Time::NEVER,
        pub dealer: Dealer = PART,
        pub charge: f32 = PART,
        pub provenance: Provenance = PART,
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            // Whom a charmed unit fights for is plain to see, and follows from its charmer's stat block.
            let is_charm = viewer.tables().buffs[self.id.index()].control == Some(Control::Charm);
            if !is_charm && viewer.is_hidden(self.dealer.id) {
                self.dealer = Dealer::NOBODY;
            }
            true
        }
    }
}

impl From<ActiveBuff> for BuffFields {
    #[inline(always)]
    fn from(buff: ActiveBuff) -> Self {
        let ActiveBuff { id, stacks, ends, next_pulse, dealer, charge } = buff;
        Self {
            id,
            stacks,
            ends: ends.get(),
            next_pulse: next_pulse.get(),
            dealer,
            charge,
            provenance: buff.provenance(),
        }
    }
}

impl From<BuffFields> for ActiveBuff {
    #[inline(always)]
    fn from(BuffFields { id, stacks, ends, next_pulse, dealer, charge, provenance }: BuffFields) -> Self {
        Self { charge, ..Self::new(id, stacks, ends, next_pulse, dealer, provenance) }
    }
}

/// The earliest of some time of each of a unit's buffs. The first few take no branch each.
#[inline(always)]
pub(crate) fn soonest(buffs: &[ActiveBuff], of: impl Fn(&ActiveBuff) -> Time) -> Option<Time> {
    let last = buffs.len().checked_sub(1)?;
    let few = of(&buffs[0]).min(of(&buffs[last.min(1)])).min(of(&buffs[last]));
    Some(if last > 2 { buffs[2..last].iter().map(of).fold(few, Time::min) } else { few })
}

/// The first instance of a buff among a unit's. A few are searched without a branch on each.
#[inline(always)]
pub(crate) fn find_buff(buffs: &mut [ActiveBuff], id: Compact<BuffId>) -> Option<&mut ActiveBuff> {
    let last = buffs.len().checked_sub(1)?;
    let mut place = usize::from(buffs[0].id < id) + usize::from(buffs[last.min(1)].id < id);
    while last > 2 && place < last && buffs[place].id < id {
        place += 1;
    }
    Some(&mut buffs[place.min(last)]).filter(|buff| buff.id == id)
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
    pub id: Compact<BuffId>,
    /// 0 for the single stack that an aura keeps up.
    pub stacks: u16,
    ends: Packed,
    next_pulse: Packed,
    pub dealer: Dealer,
    /// The damage that it can still absorb, or the angle that it drives its carrier at. No buff does both.
    pub charge: f32,
}

impl ActiveBuff {
    pub fn new(
        id: Compact<BuffId>,
        stacks: u16,
        ends: Time,
        next_pulse: Time,
        dealer: Dealer,
        provenance: Provenance,
    ) -> Self {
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
