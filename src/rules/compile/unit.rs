//! Compiles unit kinds, parents before the kinds that extend them.

use super::check::{CHANCE, DISTANCE, LEVEL, SECONDS, between};
use super::{Compiler, priority, set};
use crate::rules::def::{LinkDef, LinkMode, RespawnDef, UnitDef};
use crate::rules::tables::{Kind, Respawn};
use crate::rules::{At, Definition, ItemId, KindId, PoolId, StatId};

impl Compiler<'_> {
    pub(super) fn kinds(&mut self) {
        let defs: Vec<_> = self.def.units.iter().collect();
        let has = |name: &str| defs.iter().any(|(_, def)| def.pools.contains_key(name));
        let pools = self.tables.ids::<PoolId>().zip(self.tables.names::<PoolId>().all());
        self.tables.extra_pools =
            pools.filter(|&(id, name)| id != PoolId::HEALTH && has(name)).map(|(id, _)| id).collect();

        let table = At::Root.key("units");
        let parents = self.each("units", &self.def.units, |compiler, at, def| {
            compiler.check.name::<KindId>(at.key("extends"), &compiler.tables, def.extends.as_ref()?).map(KindId::index)
        });
        let (mut kinds, mut started) = (vec![None::<Kind>; defs.len()], vec![false; defs.len()]);
        for first in 0..defs.len() {
            let ancestry = std::iter::successors(Some(first), |&kind| parents[kind]);
            let waiting: Vec<_> = ancestry.take_while(|&kind| !std::mem::replace(&mut started[kind], true)).collect();
            for &place in waiting.iter().rev() {
                let ((name, def), parent) = (defs[place], parents[place]);
                let inherited = parent.and_then(|parent| kinds[parent].clone());
                if parent.is_some() && inherited.is_none() {
                    self.check.refuse(table.key(name).key("extends"), "these kinds extend each other in a circle");
                }
                let names = self.tables.names_mut::<KindId>();
                names.define(def.info(name, parent.and_then(|parent| names.info(parent))));
                kinds[place] = Some(self.kind(table.key(name), def, inherited.unwrap_or_else(|| self.blank_kind())));
            }
        }
        self.tables.kinds = kinds.into_iter().flatten().collect();
        self.tables.pools_follow_combat =
            self.tables.kinds.iter().flat_map(|kind| &kind.pools).any(|pool| pool.follows_combat());
        self.tables.masses_differ = self.tables.kinds.windows(2).any(|pair| pair[0].mass != pair[1].mass);
    }

    fn blank_kind(&self) -> Kind {
        Kind { radius: 0.5, mass: 1.0, stats: self.tables.stat_bases.clone(), level: 1, ..Kind::default() }
    }

    fn kind(&mut self, at: At<'_>, def: &UnitDef, mut kind: Kind) -> Kind {
        kind.cost = def.cost.map(|cost| self.check.number(at.key("cost"), cost, between(0.001, 1e9))).or(kind.cost);
        set(&mut kind.radius, def.radius.map(|radius| self.check.real(at.key("radius"), radius, DISTANCE)));
        set(&mut kind.mass, def.mass.map(|mass| self.check.real(at.key("mass"), mass, between(0.001, 1e9))));
        set(&mut kind.level, def.level.map(|level| self.check.whole(at.key("level"), level, LEVEL)));
        set(&mut kind.movement, def.movement);
        set(&mut kind.weapons, def.weapons.as_ref().map(|weapons| self.weapons(at.key("weapons"), weapons)));
        set(&mut kind.equipment, def.equipment.as_ref().map(|items| self.ids(at.key("equipment"), items)));
        kind.armor_type = self.id_or(at.key("armor_type"), &def.armor_type, kind.armor_type);
        kind.innate = self.source(at, &def.source(), priority::INNATE, kind.innate);
        kind.respawn = def.respawn.as_ref().map(|respawn| self.respawn(at.key("respawn"), respawn)).or(kind.respawn);
        let corpse_time = def.corpse_time.map(|seconds| self.time(at.key("corpse_time"), seconds, SECONDS).next_tick());
        // A corpse that was due at once would go at whatever settled it next, such as a load on one peer alone.
        kind.corpse_ticks = corpse_time.map(|ticks| ticks.max(1)).or(kind.corpse_ticks);
        for (name, pool) in &def.pools {
            let table = at.key("pools");
            if let Some(id) = self.check.name(table.key(name), &self.tables, name) {
                self.pool(table.key(name), id, pool, &mut kind);
            }
        }
        self.base_stats(at, def, &mut kind);
        kind.own_vision |= def.vision_radius.is_some() || def.stats.contains_key("vision_radius");
        if !kind.own_vision {
            kind.stats[StatId::VISION_RADIUS.index()] = kind.stats[StatId::AGGRO_RANGE.index()];
        }
        self.behaviour(at, def, &mut kind);
        if let Some(links) = &def.links {
            (kind.stat_links, kind.pool_links) = Default::default();
            self.list(at.key("links"), links, |compiler, at, link| compiler.link(at, link, &mut kind));
        }
        self.check_equipment(at.key("equipment"), &kind);
        kind
    }

    fn base_stats(&mut self, at: At<'_>, def: &UnitDef, kind: &mut Kind) {
        let shorthands = [
            ("move_speed", def.move_speed, StatId::MOVE_SPEED),
            ("aggro_range", def.aggro_range, StatId::AGGRO_RANGE),
            ("vision_radius", def.vision_radius, StatId::VISION_RADIUS),
        ];
        for (key, value, stat) in shorthands {
            set(&mut kind.stats[stat.index()], value.map(|value| self.check.real(at.key(key), value, DISTANCE)));
            if value.is_some() && def.stats.contains_key(key) {
                self.check.refuse(at.key(key), "this is given in `stats` too");
            }
        }
        let (stats, growth) = (at.key("stats"), at.key("growth"));
        for (name, value) in &def.stats {
            let Some(stat) = self.check.name::<StatId>(stats.key(name), &self.tables, name) else { continue };
            if self.tables.pool_stats.iter().any(|pool| [pool.max, pool.regen, pool.multiplier].contains(&stat)) {
                self.check
                    .refuse(stats.key(name), "the base of this stat belongs in the pool's own table, under `pools`");
            }
            kind.stats[stat.index()] = self.check.real(stats.key(name), value.0, self.stat_bounds[stat.index()]);
        }
        for (name, value) in &def.growth {
            let Some(stat) = self.check.name::<StatId>(growth.key(name), &self.tables, name) else { continue };
            let per_level = self.check.real(growth.key(name), value.0, self.addend_bounds(stat));
            kind.growth.modifiers.retain(|inherited| inherited.stat != stat);
            kind.growth = std::mem::take(&mut kind.growth).plus(stat, per_level);
        }
    }

    fn respawn(&mut self, at: At<'_>, def: &RespawnDef) -> Respawn {
        let seconds = self.check.required(at.key("after"), def.after).unwrap_or_default();
        Respawn {
            ticks: self.time(at.key("after"), seconds, SECONDS).next_tick().max(1),
            in_place: def.in_place,
            buff: def.buff.as_ref().map(|name| self.id(at.key("buff"), name)),
            experience_kept: 1.0
                - self.check.number(at.key("experience_loss"), def.experience_loss.unwrap_or_default().0, CHANCE),
            health: def.health.map(|health| self.level(at.key("health"), health)),
        }
    }

    fn link(&mut self, at: At<'_>, def: &LinkDef, kind: &mut Kind) {
        let mode = def.mode.unwrap_or(LinkMode::Add);
        match (&def.stat, &def.pool) {
            (Some(stat), None) => kind.stat_links.push((self.id(at.key("stat"), stat), mode)),
            (None, Some(name)) => {
                let pool = self.id(at.key("pool"), name);
                if kind.pool(pool).is_none() || kind.pool_links.iter().any(|link| link.0 == pool) {
                    self.check
                        .refuse(at.key("pool"), format!("the unit must have the pool `{name}`, and link it only once"));
                }
                kind.pool_links.push((pool, mode));
            }
            _ => self.check.refuse(at, "give either `stat` or `pool`"),
        }
    }

    fn check_equipment(&mut self, at: At<'_>, kind: &Kind) {
        let mut worn: Vec<ItemId> = Vec::new();
        for (index, &item) in kind.equipment.iter().enumerate() {
            if let Err(refusal) = self.tables.can_equip(item, &worn, kind.level) {
                return self.check.refuse(at.index(index), refusal.to_string());
            }
            worn.push(item);
        }
    }
}
