//! The absorb stage: hooks first, then buffs, then shield pools. What they cannot take carries on.

use super::Entry;
use super::kernel::{Lanes, through_armor};
use crate::lanes::{greater, lesser, snap};
use crate::passes::Actor;
use crate::rules::{DamageTypeId, Definition, StatId};
use crate::state::Hit;
use crate::state::events::Removal;

pub(super) fn absorb(victim: &mut Actor<'_, '_>, hit: &Hit, lane: usize, entry: &mut Entry, lanes: &mut Lanes) {
    if victim.is_dead() {
        return;
    }
    let total = lanes.total(lane, &entry.other_parts);
    let least = lesser(lanes.unmitigated[lane], victim.tables.tuning.minimum_damage);
    let mut left = greater(total, least);
    let mut take = |left: &mut f32, room: f32| {
        let taken = lesser(*left, room);
        (*left, entry.absorbed) = (snap(*left - taken), entry.absorbed + taken);
        taken
    };
    take(&mut left, hit.absorbed);

    let mut spent = false;
    for buff in &mut victim.me.buffs[victim.at] {
        if victim.tables.buffs[buff.id.index()].absorbed_types >> hit.form.damage_type.0 & 1 == 1 {
            buff.charge = snap(buff.charge - take(&mut left, buff.charge));
            spent |= buff.charge == 0.0;
        }
    }
    if spent {
        victim.remove_buffs(Removal::Broken, |buff, def| def.absorb > 0.0 && buff.charge == 0.0);
    }

    let armor = victim.sheet.stat(StatId::SHIELD_ARMOR);
    let armored = armor != 0.0 && !hit.form.ignore_armor && hit.form.damage_type != DamageTypeId::TRUE;
    for pool in victim.kind().pools.iter().filter(|pool| pool.absorbs) {
        if left > 0.0 && armored && *victim.cells(pool).value > pool.min && !victim.is_sealed(pool) {
            let through =
                through_armor(&victim.tables.tuning.armor, left.into(), armor.into(), lanes.penetration[lane].into());
            left = greater(through.as_array()[0], lesser(least, left));
        }
        // An empty shield is struck too, which restarts its wait.
        let change = victim.change_pool(pool, (-left).into(), hit.dealer.id);
        if change.made < 0.0 {
            let share = if *victim.cells(pool).value > pool.min { 1.0 } else { change.made / change.asked };
            let room = (f64::from(left) * share) as f32;
            take(&mut left, room);
        }
    }

    if entry.absorbed > 0.0 {
        // The minimum has been met by what was absorbed.
        lanes.unmitigated[lane] = 0.0;
        let parts = std::iter::once(lane).chain(entry.other_parts.clone().map(|part| part as usize));
        if entry.other_parts.is_empty() || total == 0.0 {
            lanes.amount[lane] = left;
        } else {
            parts.clone().for_each(|part| lanes.amount[part] = snap(lanes.amount[part] * (left / total)));
        }
        if left == 0.0 {
            // Negative flat armor would make something out of nothing.
            parts.for_each(|part| lanes.armor[part] = 0.0);
        }
    }
}
