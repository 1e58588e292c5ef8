//! What an audience may know of a battle.

use crate::battle::Battle;
use crate::battle::saves::{Image, ShotRecord, StatBlockRecord, UnitRecord};
use crate::effects::{is_in_sight, is_watched};
use crate::rules::def::Control;
use crate::rules::{Definition, FactionId};
use crate::space::Body;
use crate::state::events::{Events, ShotChange, UnitRef};
use crate::state::{
    Cause, Condition, Dealer, Dice, Extras, Loadout, NO_ROW, OrderKind, Payload, Relation, Target, UnitId, category,
    column, flag,
};
use glam::Vec2;
use hashbrown::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Knowledge {
    #[default]
    Hidden,
    Seen,
    /// It belongs to the audience or an ally.
    Own,
}

#[derive(Clone, Copy, Default)]
struct Sighting {
    id: UnitId,
    row: usize,
    knowledge: Knowledge,
}

#[derive(Default)]
pub(super) struct View {
    /// `None` sees all.
    faction: Option<FactionId>,
    /// By each unit's index.
    now: Vec<Sighting>,
    /// What was known of the units that have left the field, until the events of their leaving have been read.
    departed: HashMap<UnitId, Knowledge>,
    pub may_forget: bool,
    /// The ids of shots and zones are mixed from the seed and their owner, which a client could unmix. This keyed
    /// hash of them cannot be undone.
    alias: RandomState,
}

/// The shots and zones whose start an audience has heard of, and whose end it is owed wherever that comes.
#[derive(Default)]
pub(super) struct Begun {
    shots: HashSet<u64>,
    zones: HashSet<u64>,
}

impl Begun {
    /// Forgets, now and then, those that a rollback or a load has taken away without an end.
    pub fn prune(&mut self, battle: &Battle) {
        const SLACK: usize = 1024;
        let (shots, zones) = (battle.state.shots.iter().flat_map(|page| &page.shots), &battle.state.zones);
        if self.shots.len() + self.zones.len() > 2 * (shots.clone().count() + zones.len()) + SLACK {
            self.shots = shots.map(|shot| shot.id).filter(|id| self.shots.contains(id)).collect();
            self.zones = zones.iter().map(|zone| zone.id).filter(|id| self.zones.contains(id)).collect();
        }
    }
}

const NOBODY: UnitRef = UnitRef { id: UnitId::NONE, user_data: 0 };

impl View {
    pub fn look(&mut self, battle: &mut Battle, faction: Option<FactionId>) {
        if faction.is_some() {
            battle.space();
        }
        self.faction = faction;
        if std::mem::take(&mut self.may_forget) {
            self.departed.clear();
        }
        let known = self.now.iter().filter(|unit| faction.is_some() && unit.knowledge > Knowledge::Hidden);
        let (facts, index, columns) = (&battle.state.facts, &battle.engine.index, battle.columns());
        let gone = known.filter(|unit| facts.ids.row(unit.id).is_none_or(|row| columns.withdrawn()[row]));
        self.departed.extend(gone.map(|unit| (unit.id, unit.knowledge)));
        self.now.clear();
        self.now.resize(battle.state.facts.ids.vacancies().1 as usize, Sighting::default());
        let stat_blocks = battle.state.units.read::<column::StatBlock>();
        let judge = |faction, row: usize| {
            let (stat_block, position) =
                (facts.stat_blocks.get(stat_blocks[row]), Vec2::new(columns.x()[row], columns.y()[row]));
            let body = Body { position, radius: stat_block.radius, category: 0, row: row as u32 };
            let detector =
                |row: usize| Some(facts.stat_blocks.get(stat_blocks[row])).filter(|stat_block| stat_block.detects);
            let sneaks = || stat_block.category & category::STEALTH != 0 && columns.alive()[row];
            if [stat_block.faction, stat_block.key.loadout.faction]
                .into_iter()
                .any(|side| is_ally(battle, faction, side))
            {
                Knowledge::Own
            } else if columns.withdrawn()[row]
                || !is_in_sight(facts, index, faction, &body, |row| stat_blocks[row])
                || sneaks() && !is_watched(facts, index, faction, &body, detector)
            {
                Knowledge::Hidden
            } else {
                Knowledge::Seen
            }
        };
        for (row, &id) in columns.ids().iter().enumerate() {
            self.now[id.index()] = Sighting { id, row, knowledge: faction.map_or(Knowledge::Own, |it| judge(it, row)) };
        }
    }

    /// The rows to show, in the order of their units' indices.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.now.iter().filter(|unit| unit.knowledge > Knowledge::Hidden).map(|unit| unit.row)
    }

    /// What is known of a unit. One that has just left the field is known as it was.
    fn knows(&self, id: UnitId, battle: &Battle) -> Knowledge {
        match self.now.get(id.index()).filter(|unit| unit.id == id).map(|unit| unit.knowledge) {
            _ if self.faction.is_none() => Knowledge::Own,
            Some(Knowledge::Hidden) | None if battle.unit(id).is_none_or(|unit| !unit.is_on_field()) => {
                self.departed.get(&id).copied().unwrap_or_default()
            }
            now => now.unwrap_or_default(),
        }
    }

    fn sees(&self, position: Vec2, battle: &Battle) -> bool {
        let (stat_blocks, point) =
            (battle.state.units.read::<column::StatBlock>(), Body { position, radius: 0.0, category: 0, row: NO_ROW });
        self.faction.is_none_or(|faction| {
            is_in_sight(&battle.state.facts, &battle.engine.index, faction, &point, |row| stat_blocks[row])
        })
    }

    /// Takes out of an image of [`Self::rows`] what a replica has no use for, and what the audience may not know.
    pub fn redact(&self, image: &mut Image, battle: &Battle) {
        let whole = &mut image.whole;
        (whole.commands, whole.vacancies, whole.spawned, whole.sight) = Default::default();
        for unit in &mut image.units {
            (unit.step, unit.reach, unit.speed, unit.ordinal, unit.flags) =
                (Vec2::ZERO, 0.0, 0.0, 0, unit.flags & SHOWN);
            unit.reloads = [Default::default()].into_iter().collect();
        }
        let Some(faction) = self.faction else { return };
        (whole.seed, whole.tally) = Default::default();
        whole.slots = image.units.last().map_or(0, |unit| unit.id.index() as u32 + 1);
        image.units.iter_mut().for_each(|unit| self.redact_unit(unit, battle));

        let stat_blocks = &battle.state.facts.stat_blocks;
        let present = image
            .units
            .iter()
            .fold(0u64, |set, unit| set | 1 << stat_blocks.get(unit.stat_block).key.loadout.faction.number());
        whole.upgrades.retain(|&(side, ..)| present >> side.number() & 1 == 1 || is_ally(battle, faction, side));
        let is_own = |dealer: Dealer| {
            stat_blocks.get(dealer.stat_block).offense.faction.is_some_and(|it| is_ally(battle, faction, it))
        };
        image.shots.retain_mut(|ShotRecord { position, aim, shot, .. }| {
            // Only an unguided weapon aims where its owner chose. Any other shot may follow a unit into hiding.
            let homes = battle.rules().0.projectiles[shot.projectile as usize].homing;
            let is_known = is_own(shot.dealer) && !homes && matches!(shot.payload, Payload::Weapon(_));
            let shown = is_known || self.sees(*position, battle);
            let from_hiding = shown && matches!(shot.payload, Payload::Volley(_)) && !self.sees(shot.origin, battle);
            if !is_own(shot.dealer) && self.hide(&mut shot.dealer.id, battle) || from_hiding {
                (shot.origin, shot.launched) = (*position, 0);
            }
            if self.hide(&mut shot.target, battle) || shown && !is_known && !self.sees(*aim, battle) {
                *aim = position.move_towards(*aim, 1.0);
            }
            (shot.id, shot.dice, shot.expected) = (self.alias.hash_one(shot.id), Dice(0), 0.0);
            shown
        });
        image.zones.retain_mut(|zone| {
            let shown = is_own(zone.cause.dealer) || self.sees(zone.cause.aim, battle);
            let dealer = Dealer { id: self.known_id(zone.cause.dealer.id, battle), ..Dealer::NOBODY };
            zone.cause = Cause { dealer, dice: Dice(0), origin: zone.cause.aim, ..zone.cause };
            zone.id = self.alias.hash_one(zone.id);
            shown
        });
        image.shots.sort_unstable_by_key(|record| record.shot.id);
        image.zones.sort_unstable_by_key(|zone| zone.id);
    }

    /// Of a stat block that only shots and charms name, a faction learns the kind and the side.
    pub fn redact_sheets(&self, image: &mut Image, battle: &Battle) {
        if self.faction.is_none() {
            return;
        }
        let worn: HashSet<_> = image.units.iter().map(|unit| unit.stat_block).collect();
        for (_, stat_block) in image.stat_blocks.iter_mut().filter(|(number, _)| !worn.contains(*number)) {
            *stat_block = StatBlockRecord {
                loadout: Loadout::new(&battle.rules().0, stat_block.loadout.kind, stat_block.loadout.faction),
                condition: Condition { charmed_by: stat_block.condition.charmed_by, ..Condition::default() },
                upgrades: Vec::new(),
            };
        }
    }

    fn redact_unit(&self, unit: &mut UnitRecord, battle: &Battle) {
        self.hide(&mut unit.target, battle);
        unit.link.take_if(|link| self.now[link.parent.index()].knowledge == Knowledge::Hidden);
        for buff in &mut unit.buffs {
            // Whom a charmed unit fights for is plain to see, and follows from its charmer's stat block.
            if self.hide(&mut buff.dealer.id, battle)
                && battle.rules().0.buffs[buff.id.index()].control != Some(Control::Charm)
            {
                buff.dealer = Dealer::NOBODY;
            }
        }
        if let Some(extras) = unit.extras.as_deref_mut() {
            self.hide(&mut extras.owner, battle);
            extras.threat.retain(|rival| self.knows(rival.0, battle) > Knowledge::Hidden);
            extras.cast.iter_mut().for_each(|cast| cast.target = self.known_target(cast.target, battle));
        }
        // A hunter heads for where its prey is, seen or not.
        if unit.order_kind == OrderKind::Hunt {
            (unit.goal, unit.flags) = (Vec2::ZERO, unit.flags & !flag::HAS_GOAL);
        }
        if self.knows(unit.id, battle) == Knowledge::Own {
            return;
        }
        (unit.order_kind, unit.goal, unit.queued, unit.home, unit.flags) = Default::default();
        if let Some(extras) = unit.extras.as_deref_mut() {
            let Extras { cast, level, returning, owner, .. } = *extras;
            *extras = Extras { cast, level, returning, owner, ..Extras::default() };
        }
    }

    fn known_id(&self, id: UnitId, battle: &Battle) -> UnitId {
        if self.knows(id, battle) == Knowledge::Hidden { UnitId::NONE } else { id }
    }

    /// Returns whether there was a unit to hide.
    fn hide(&self, id: &mut UnitId, battle: &Battle) -> bool {
        std::mem::replace(id, self.known_id(*id, battle)) != *id
    }

    fn known_target(&self, target: Target, battle: &Battle) -> Target {
        if let Target::Unit(id) = target { Target::Unit(self.known_id(id, battle)) } else { target }
    }

    /// The battle's events of the units and places in view, without the others who had a part in them.
    pub fn events(&self, battle: &Battle, begun: &mut Begun) -> Events {
        let mut events = battle.events().clone();
        if self.faction.is_none() {
            return events;
        }
        let seen = |unit: UnitRef| self.knows(unit.id, battle) > Knowledge::Hidden;
        let own = |unit: UnitRef| self.knows(unit.id, battle) == Knowledge::Own;
        macro_rules! keep {
            ($($list:ident if $shown:ident $(, hiding $other:ident)?;)*) => {$(
                events.$list.retain(|event| $shown(event.unit));
                $(events.$list.iter_mut().for_each(|event| event.$other = event.$other.filter(|&other| seen(other)));)?
            )*};
        }
        keep! {
            hits if seen, hiding attacker;
            deaths if seen, hiding killer;
            heals if seen, hiding healer;
            buffs if seen;
            pools if seen;
            arrivals if own;
            stat_changes if seen;
            casts if seen;
            level_ups if seen;
        }
        let is_there = |unit: UnitRef| battle.unit(unit.id).is_some_and(|unit| unit.is_on_field());
        events
            .presence
            .retain(|it| own(it.unit) || seen(it.unit) && (is_there(it.unit) || self.sees(it.position, battle)));
        events.loot.retain_mut(|loot| {
            let shown = seen(loot.unit) || loot.receiver.is_some_and(own);
            if !seen(loot.unit) {
                (loot.unit, loot.position) = (NOBODY, Vec2::ZERO);
            }
            loot.receiver = loot.receiver.filter(|&receiver| seen(receiver));
            shown
        });
        events.casts.iter_mut().for_each(|cast| cast.target = self.known_target(cast.target, battle));
        let at = |unit: &mut UnitRef, position| {
            let shown = own(*unit) || self.sees(position, battle);
            *unit = if seen(*unit) { *unit } else { NOBODY };
            shown
        };
        let Begun { shots, zones } = begun;
        events.shots.retain_mut(|event| {
            let in_view = self.sees(event.position, battle);
            event.unit = if seen(event.unit) { event.unit } else { NOBODY };
            if event.change == ShotChange::Launched {
                shots.extend(in_view.then_some(event.shot));
                return in_view;
            }
            if !in_view {
                (event.change, event.position) = (ShotChange::Fizzled, Vec2::ZERO);
            }
            shots.remove(&event.shot) || in_view
        });
        events.zones.retain_mut(|event| {
            let shown = at(&mut event.unit, event.position);
            if event.ended {
                return zones.remove(&event.zone) || shown;
            }
            zones.extend(shown.then_some(event.zone));
            shown
        });
        events.shots.iter_mut().for_each(|event| event.shot = self.alias.hash_one(event.shot));
        events.zones.iter_mut().for_each(|event| event.zone = self.alias.hash_one(event.zone));
        events.custom_effects.retain_mut(|event| {
            event.order = 0;
            event.target.is_none_or(seen) && at(&mut event.unit, event.position)
        });
        events
    }
}

/// The flags that a replica's views read.
const SHOWN: u32 = flag::WITHDRAWN | flag::HAS_GOAL | flag::HOSTED;

fn is_ally(battle: &Battle, faction: FactionId, other: FactionId) -> bool {
    battle.state.facts.relations.between(faction, other) == Relation::Allied
}
