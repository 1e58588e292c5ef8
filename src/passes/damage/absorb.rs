//! The absorb stage: hooks first, then buffs, then shield pools. What they cannot take carries on.

use super::entry::Entry;
use super::kernel::{Lanes, through_armor};
use crate::lanes::{greater, lesser, snap};
use crate::rules::DamageTypeId;
use crate::state::events::Removal;
use crate::state::{Hit, flag};
use crate::unit::{Actor, buffs, pools};

/// The parts of one hit.
struct Parts<'a> {
    lanes: &'a mut Lanes,
    first: usize,
    entry: &'a mut Entry,
}

impl Parts<'_> {
    fn lanes(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.first).chain(self.entry.other_parts.clone().map(|lane| lane as usize))
    }

    fn is_among(&self, lane: usize, types: u64) -> bool {
        types >> self.lanes.damage_type[lane].number() & 1 == 1
    }

    /// The sum of the parts whose damage types are in a set.
    #[inline(always)]
    fn total(&self, types: u64) -> f32 {
        self.lanes().filter(|&lane| self.is_among(lane, types)).map(|lane| self.lanes.amount[lane]).sum()
    }

    /// Brings that sum from `old`, which is above 0, to `new`, keeping the proportions.
    #[inline(always)]
    fn scale(&mut self, types: u64, old: f32, new: f32) {
        for lane in self.lanes() {
            if self.is_among(lane, types) {
                let amount = &mut self.lanes.amount[lane];
                *amount = if *amount == old { new } else { snap(*amount * (new / old)) };
            }
        }
    }

    /// Absorbs up to `room` from some parts, and returns how much that was.
    fn take(&mut self, types: u64, room: f32) -> f32 {
        let total = self.total(types);
        let taken = lesser(total, room);
        if taken > 0.0 {
            self.scale(types, total, snap(total - taken));
            self.entry.absorbed += taken;
        }
        taken
    }
}

pub(crate) fn absorb(victim: &mut Actor<'_, '_>, hit: &Hit, lane: usize, entry: &mut Entry, lanes: &mut Lanes) {
    const ALL: u64 = u64::MAX;
    if victim.is_dead() {
        return;
    }
    victim.provenance = hit.provenance;
    let (least, penetration) =
        (lesser(lanes.unmitigated[lane], victim.tables.tuning.minimum_damage), lanes.penetration[lane]);
    let (before, mut parts) = (lanes.amount[lane], Parts { lanes, first: lane, entry });
    // Whatever absorbs a hit takes at least the minimum in health's place.
    parts.lanes.amount[lane] += greater(least - parts.total(ALL), 0.0);
    parts.take(ALL, hit.absorbed);

    let mut spent = false;
    let may_absorb = victim.stat_block.buffs_absorb || victim.has(flag::STALE);
    for buff in may_absorb.then(|| victim.me.buffs[victim.at].iter_mut()).into_iter().flatten() {
        let types = victim.tables.buffs[buff.id.index()].absorbed_types;
        if types != 0 {
            buff.charge = snap(buff.charge - parts.take(types, buff.charge));
            spent |= buff.charge == 0.0;
        }
    }
    if spent {
        buffs::remove(victim, Removal::Broken, |buff, def| def.absorb > 0.0 && buff.charge == 0.0);
    }

    let armor = victim.stat_block.defense.shield_armor;
    let armored = armor != 0.0 && !hit.form.ignore_armor && hit.form.damage_type != DamageTypeId::TRUE;
    for pool in victim.kind().pools.iter().filter(|pool| pool.absorbs) {
        let mut left = parts.total(ALL);
        if left > 0.0 && armored && *pools::cells(victim, pool).value > pool.min && !pools::is_sealed(victim, pool) {
            let through = through_armor(&victim.tables.tuning.armor, left.into(), armor.into(), penetration.into());
            let before = std::mem::replace(&mut left, greater(through.as_array()[0], lesser(least, parts.total(ALL))));
            parts.scale(ALL, before, left);
        }
        // An empty shield is struck too, which restarts its wait.
        let change = pools::change(victim, pool, (-left).into(), hit.dealer.id);
        if change.made < 0.0 {
            let holds = *pools::cells(victim, pool).value > pool.min;
            parts.take(ALL, if holds { f32::MAX } else { (f64::from(left) * change.made / change.asked) as f32 });
        }
    }

    if parts.entry.absorbed == 0.0 {
        parts.lanes.amount[lane] = before;
        return;
    }
    parts.lanes.unmitigated[lane] = 0.0;
    // Negative flat armor would make something out of a part that is all gone.
    for lane in parts.lanes() {
        if parts.lanes.amount[lane] == 0.0 {
            parts.lanes.armor[lane] = 0.0;
        }
    }
}
