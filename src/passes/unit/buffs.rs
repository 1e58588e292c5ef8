//! Applying and removing one unit's buffs.

use super::Actor;
use crate::lanes::greater;
use crate::rules::def::{Control, RemoveOn, Stacking};
use crate::rules::tables::{Buff, Dispel};
use crate::rules::{BuffId, Definition, Immunity, Time};
use crate::state::events::{BuffChange, BuffEvent, EventKinds, Removal};
use crate::state::{ActiveBuff, Delivery, flag};
use std::cmp::Reverse;

impl Actor<'_, '_> {
    /// Returns whether the buff was added or refreshed.
    #[inline(always)]
    pub fn apply_buff(&mut self, id: BuffId, duration: Time, from_aura: bool, delivery: &Delivery) -> bool {
        let def = &self.tables.buffs[id.index()];
        if self.is_dead() {
            return false;
        }
        if self.is_immune(Immunity::Buff(id))
            || def.control.is_some_and(|control| self.is_immune(Immunity::Control(control)))
        {
            self.report_buff(id, BuffChange::Immune, 0);
            return false;
        }
        let stacking = if from_aura { Stacking::Refresh } else { def.stacking };
        // How far a throw goes is its buff's to say, and that follows from its duration.
        let duration = if def.control == Some(Control::Knockback) { def.duration } else { duration };
        let ends =
            self.now() + if stacking == Stacking::AddDuration { duration.min(def.max_duration) } else { duration };
        if !def.removes.is_empty() || stacking == Stacking::Replace {
            let replaced =
                |held: BuffId| if held == id { stacking == Stacking::Replace } else { def.removes.contains(&held) };
            self.remove_buffs(Removal::Replaced, |buff, _| replaced(buff.id));
        }
        let buffs = &self.me.buffs[self.at];
        let held = match stacking {
            // At its cap, the instance nearest its end makes way.
            Stacking::Independent => {
                let places = buffs.partition_point(|buff| buff.id < id)..buffs.partition_point(|buff| buff.id <= id);
                (places.len() >= def.max_stacks.into()).then(|| places.min_by_key(|&at| buffs[at].ends())).flatten()
            }
            _ => buffs.iter().position(|buff| buff.id == id),
        };
        match held {
            Some(_) if stacking == Stacking::Unique => return false,
            Some(place) => self.renew(place, def, stacking, ends, from_aura, delivery),
            None => self.add(id, def, ends, from_aura, delivery),
        }
        self.out.tally.buff_applications += 1;
        true
    }

    /// A buff protects from the moment that it lands, before the sheet has caught up.
    #[inline(always)]
    fn is_immune(&self, immunity: Immunity) -> bool {
        let grants = |buff: &ActiveBuff| self.tables.buffs[buff.id.index()].source.immunities.contains(&immunity);
        self.sheet.immunities.has(immunity)
            || self.tables.buffs_grant_immunity && self.has(flag::STALE) && self.me.buffs[self.at].iter().any(grants)
    }

    #[inline(never)]
    fn add(&mut self, id: BuffId, def: &Buff, ends: Time, from_aura: bool, delivery: &Delivery) {
        let next_pulse = def.pulse.map_or(Time::NEVER, |pulse| self.now() + pulse.every);
        let mut buff = ActiveBuff::new(id, u16::from(!from_aura), ends, next_pulse, delivery.dealer, delivery.trail);
        buff.charge = self.charge(def, 1, delivery);
        let buffs = &mut *self.me.buffs[self.at];
        buffs.insert(buffs.partition_point(|held| held.id <= id), buff);
        self.wake_by(ends.min(next_pulse).next_tick());
        if def.alters_sheet {
            self.go_stale();
        }
        self.report_buff(id, BuffChange::Added, 1);
    }

    #[inline(always)]
    fn renew(
        &mut self,
        place: usize,
        def: &Buff,
        stacking: Stacking,
        ends: Time,
        from_aura: bool,
        delivery: &Delivery,
    ) {
        let (now, held) = (self.now(), self.me.buffs[self.at][place]);
        let ends = match stacking {
            Stacking::AddDuration => (held.ends() + (ends - now)).min(now + def.max_duration),
            // An aura neither cuts a longer application short nor is cut short by one.
            _ if from_aura || held.is_from_aura() => greater(ends, held.ends()),
            _ => ends,
        };
        let stacks = match stacking {
            Stacking::Counted => held.count().saturating_add(1).min(def.max_stacks),
            _ => held.stacks,
        };
        let charge = self.charge(def, stacks.max(1), delivery);
        let buff = &mut self.me.buffs[self.at][place];
        (buff.stacks, buff.charge) = (stacks, charge);
        buff.renew(ends, delivery);
        if ends < held.ends() {
            self.wake_by(ends.next_tick());
        }
        if stacks != held.stacks || matches!(def.control, Some(Control::Charm | Control::Taunt)) {
            self.go_stale();
        }
        self.report_buff(held.id, BuffChange::Refreshed, stacks.max(1));
    }

    #[inline(always)]
    fn charge(&self, def: &Buff, stacks: u16, delivery: &Delivery) -> f32 {
        if !(def.dodge || matches!(def.control, Some(Control::Fear | Control::Knockback))) {
            return def.absorb * f32::from(stacks);
        }
        let facing = glam::Vec2::new(self.me.facing_x[self.at], self.me.facing_y[self.at]);
        let away = (self.position() - delivery.origin).try_normalize().or(def.dodge.then_some(facing));
        crate::lanes::angle_of(away.unwrap_or_else(|| delivery.dice.against(self.id()).direction()))
    }

    /// Returns how many instances it removed.
    #[inline(always)]
    pub fn remove_buffs(&mut self, why: Removal, mut doomed: impl FnMut(&ActiveBuff, &Buff) -> bool) -> usize {
        let (mut place, mut removed) = (0, 0);
        loop {
            let rest = &self.me.buffs[self.at][place..];
            let Some(kept) = rest.iter().position(|buff| doomed(buff, &self.tables.buffs[buff.id.index()])) else {
                return removed;
            };
            (place, removed) = (place + kept, removed + 1);
            self.remove_buff_at(place, why);
        }
    }

    #[inline(never)]
    fn remove_buff_at(&mut self, place: usize, why: Removal) {
        let buff = self.me.buffs[self.at].remove(place);
        if self.tables.buffs[buff.id.index()].alters_sheet {
            self.go_stale();
        }
        self.report_buff(buff.id, BuffChange::Removed(why), buff.count());
    }

    /// Ends the buffs that cannot survive what the unit just did or suffered.
    #[inline(always)]
    pub fn break_buffs(&mut self, event: RemoveOn) {
        if self.sheet.minds(event) {
            self.remove_buffs(Removal::Broken, |_, def| def.remove_on >> event as u8 & 1 == 1);
        }
    }

    /// Returns how many instances it removed.
    pub fn dispel(&mut self, dispel: &Dispel) -> usize {
        let matches = |buff: &ActiveBuff, def: &Buff| {
            let in_category =
                dispel.controls == 0 || def.control.is_some_and(|control| dispel.controls >> control as u8 & 1 == 1);
            let named = if dispel.buffs.is_empty() { def.dispellable } else { dispel.buffs.contains(&buff.id) };
            named && in_category && dispel.harmful.is_none_or(|harmful| harmful == def.harmful)
        };
        let Some(count) = dispel.count else { return self.remove_buffs(Removal::Dispelled, matches) };
        for removed in 0..count {
            let buffs = self.me.buffs[self.at].iter().enumerate();
            let candidates = buffs.filter(|(_, buff)| matches(buff, &self.tables.buffs[buff.id.index()]));
            let Some((longest, _)) = candidates.min_by_key(|(_, buff)| Reverse(buff.ends())) else { return removed };
            self.remove_buff_at(longest, Removal::Dispelled);
        }
        count
    }

    /// The last buff of some sort.
    pub fn buff_that(&self, wanted: impl Fn(&Buff) -> bool) -> Option<(ActiveBuff, &Buff)> {
        self.me.buffs[self.at]
            .iter()
            .rev()
            .map(|buff| (*buff, &self.tables.buffs[buff.id.index()]))
            .find(|(_, def)| wanted(def))
    }

    #[inline(always)]
    fn report_buff(&mut self, buff: BuffId, change: BuffChange, stacks: u16) {
        if self.reports(EventKinds::BUFFS) {
            let unit = self.unit_ref();
            self.out.events.buffs.push(BuffEvent { unit, buff, change, stacks });
        }
    }
}
