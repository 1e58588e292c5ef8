//! Works out from a unit's resolved stats and its sources what passes need at hand.

use super::block::{Applied, Conduct, Defense, Detail, Offense, PoolNumbers, Repertoire, StatBlock};
use super::sources::Sources;
use super::weapons::weapons_of;
use crate::lanes::{greater, lesser, snap};
use crate::limits::{MAX_DISTANCE, MAX_VALUE};
use crate::rules::def::{Control, Trigger};
use crate::rules::tables::{Pool, Tables, USUAL_PRIORITY};
use crate::rules::{Definition, Override, PoolId, StatId, Trait};
use crate::state::{Digest, category};
use std::sync::Arc;

macro_rules! winner {
    ($sources:expr, $pattern:pat => $value:expr) => {
        $sources.winner(|value| if let $pattern = value { Some($value) } else { None })
    };
}

/// The repertoires that each kind has had lately, for new blocks to share.
#[derive(Default)]
pub(super) struct Repertoires {
    by_kind: Vec<Vec<Arc<Repertoire>>>,
    /// To start from without allocating.
    blank: Conduct,
}

impl Repertoires {
    fn share(&mut self, kind: usize, repertoire: Repertoire) -> Arc<Repertoire> {
        const KEPT: usize = 16;
        self.by_kind.resize_with(self.by_kind.len().max(kind + 1), Vec::new);
        let recent = &mut self.by_kind[kind];
        let place = recent.iter().position(|held| **held == repertoire).unwrap_or_else(|| {
            recent.truncate(KEPT - 1);
            recent.push(repertoire.into());
            recent.len() - 1
        });
        recent[..=place].rotate_right(1);
        recent[0].clone()
    }
}

impl StatBlock {
    pub(super) fn of_nobody(tables: &Tables) -> Self {
        let stats = [tables.stat_bases.clone(), vec![1.0; tables.stat_bases.len()]].concat();
        let (neutral, detail) = (Applied::NEUTRAL, Detail { stats, ..Detail::default() });
        let offense = Offense {
            faction: None,
            crit_chance: 0.0,
            crit_factor: 1.0,
            penetration: 0.0,
            lifesteal: 0.0,
            mana_steal: 0.0,
            weapon_bonus: neutral,
            physical_power: neutral,
            spell_power: neutral,
            projectile_speed: neutral,
            threat: 1.0,
            damage_type: None,
            attack_type: None,
            splash: None,
            follows_combat: false,
            digest: 0,
        };
        let (conduct, pools, defense, fingerprint) = Default::default();
        Self { conduct, pools, defense, offense, fingerprint, detail: detail.into() }
    }

    pub(super) fn derive(
        tables: &Tables,
        detail: Arc<Detail>,
        sources: &Sources<'_>,
        repertoires: &mut Repertoires,
    ) -> Self {
        let (key, kind) = (&detail.key, &tables.kinds[detail.key.loadout.kind.index()]);
        let mut conduct = Conduct {
            kind: key.loadout.kind,
            faction: key.condition.charmed_by.unwrap_or(key.loadout.faction),
            radius: kind.radius,
            aggro_range: detail.stat(StatId::AGGRO_RANGE),
            vision_radius: detail.stat(StatId::VISION_RADIUS),
            mortal: kind.pool(PoolId::HEALTH).is_some(),
            absorbs: kind.pools.iter().any(|pool| pool.absorbs),
            gathers: detail.applied(StatId::GATHERING_SPEED) != Applied::NEUTRAL,
            ..repertoires.blank.clone()
        };
        for pool in &kind.pools {
            let drains = detail.pool(tables, pool.id).regen < 0.0;
            conduct.tended |= drains || pool.needs_tending();
            conduct.watched_pools |= u64::from(drains || pool.has_marks()) << pool.id.number();
        }
        for buff in key.condition.buffs.iter().map(|(id, _)| &tables.buffs[id.index()]) {
            conduct.controls |= buff.control.map_or(0, |control| 1 << control as u8);
            conduct.remove_on |= buff.remove_on;
            conduct.rolls |= buff.dodge;
            conduct.buffs_absorb |= buff.absorb > 0.0;
        }
        conduct.absorbs |= conduct.buffs_absorb;
        conduct.responds =
            kind.threat.is_some() || kind.yields.is_some() || tables.factions[conduct.faction.index()].wildlife;
        conduct.derive_traits(tables, &detail, sources);

        let mut repertoire =
            Repertoire { tags: sources.tags, weapons: weapons_of(tables, &detail, sources), ..Repertoire::default() };
        repertoire.derive(tables, &conduct, &detail, sources);
        conduct.triggers =
            repertoire.procs.iter().fold(0, |bits, &proc| bits | 1 << tables.procs[proc as usize].trigger as u8);
        conduct.has_death_effects =
            conduct.reacts_to(Trigger::Death) || kind.loot.is_some() || kind.experience_award > 0.0;
        conduct.longest_range = repertoire.weapons.iter().map(|weapon| weapon.range).fold(0.0, greater);
        conduct.weapon_layers = repertoire.weapons.iter().fold(0, |layers, weapon| layers | weapon.targets.layers);
        conduct.repertoire = repertoires.share(conduct.kind.index(), repertoire);

        let pool = |slot: usize| if slot == 0 { Some(&PoolId::HEALTH) } else { tables.extra_pools.get(slot - 1) };
        Self {
            pools: std::array::from_fn(|slot| pool(slot).map_or(PoolNumbers::default(), |&id| detail.pool(tables, id))),
            defense: Defense {
                armor: detail.stat(StatId::ARMOR),
                shield_armor: detail.stat(StatId::SHIELD_ARMOR),
                evade_chance: lesser(detail.stat(StatId::EVADE_CHANCE), tables.tuning.evade_cap),
                thorns: detail.stat(StatId::THORNS),
                resistances: std::array::from_fn(|damage_type| detail.resistance(tables, damage_type)),
                armor_type: winner!(sources, Override::Trait(Trait::ArmorType(it)) => it).unwrap_or(kind.armor_type),
            },
            offense: offense_of(tables, &conduct, &detail, sources),
            fingerprint: key.fingerprint(&detail.upgrades),
            conduct,
            detail,
        }
    }
}

impl Conduct {
    fn derive_traits(&mut self, tables: &Tables, detail: &Detail, sources: &Sources<'_>) {
        use Control::*;
        let kind = &tables.kinds[self.kind.index()];
        self.movement = winner!(sources, Override::Trait(Trait::Movement(it)) => it).unwrap_or(kind.movement);

        self.invulnerable = winner!(sources, Override::Trait(Trait::Invulnerable(it)) => it).unwrap_or(false)
            || detail.key.condition.returning;
        let free = |allowed: Option<bool>, controls: &[Control]| {
            allowed != Some(false) && !controls.iter().any(|&it| self.under(it))
        };
        let acts = free(
            winner!(sources, Override::Trait(Trait::CanAct(it)) => it),
            &[Stun, Sleep, Polymorph, Knockback, Knockup],
        );
        let moves = free(winner!(sources, Override::Trait(Trait::CanMove(it)) => it), &[Root]);
        let attacks = free(winner!(sources, Override::Trait(Trait::CanAttack(it)) => it), &[Disarm, Fear]);
        let casts = free(winner!(sources, Override::Trait(Trait::CanCast(it)) => it), &[Silence, Fear]);
        let speed = snap(detail.stat(StatId::MOVE_SPEED).clamp(0.0, MAX_DISTANCE) / tables.tuning.tick_rate as f32);
        (self.can_move, self.can_attack, self.can_cast) =
            (acts && moves && speed > 0.0, acts && attacks && !self.rolls, acts && casts);
        self.speed = if self.can_move { speed } else { 0.0 };
        self.detects = winner!(sources, Override::Trait(Trait::Detection(it)) => it).unwrap_or(false);
        let stealth = winner!(sources, Override::Trait(Trait::Stealth(it)) => it).unwrap_or(false);
        let priority = detail.stat(StatId::TARGETING_PRIORITY);
        self.category =
            category::of(self.faction, tables.factions.len(), self.movement.layer(), self.mortal && !self.invulnerable)
                | (u32::from(stealth) * category::STEALTH)
                | (u32::from(priority > USUAL_PRIORITY) * category::RAISED)
                | (u32::from(priority < USUAL_PRIORITY) * category::LOWERED);
    }
}

impl Repertoire {
    fn derive(&mut self, tables: &Tables, conduct: &Conduct, detail: &Detail, sources: &Sources<'_>) {
        for (place, acting) in sources.list.iter().enumerate() {
            acting.source.immunities.iter().for_each(|&immunity| self.immunities.set(immunity, true));
            // The host's word outranks the kind, which comes first, but not an item or a buff.
            if place == 0 {
                detail
                    .key
                    .loadout
                    .immunities
                    .iter()
                    .for_each(|&(immunity, immune)| self.immunities.set(immunity, immune));
            }
        }

        let (loadout, kind) = (&detail.key.loadout, &tables.kinds[conduct.kind.index()]);
        let innate = kind.innate.abilities.iter().chain(kind.rotation.iter().map(|entry| &entry.ability));
        let kept = innate.filter(|&&ability| !loadout.abilities.contains(&(ability, false)));
        let granted = loadout.abilities.iter().filter(|held| held.1).map(|held| &held.0);
        self.abilities
            .extend(kept.chain(granted).chain(sources.list[1..].iter().flat_map(|it| &it.source.abilities)).copied());
        self.abilities.sort_unstable_by_key(|ability| ability.number());
        self.abilities.dedup();
        self.procs.extend(sources.list.iter().flat_map(|acting| &acting.source.procs).copied());

        // In a group the last switched on wins, and failing that the last listed.
        let listed = || sources.list.iter().flat_map(|acting| &acting.source.auras).enumerate();
        let standing = |(place, &aura): (usize, &u32)| {
            let aura = &tables.auras[aura as usize];
            let switch = loadout.aura_switches.iter().enumerate().find(|(_, switch)| switch.0 == aura.buff);
            switch.map_or(aura.enabled, |(_, switch)| switch.1).then_some((
                aura.group,
                switch.map(|(when, _)| when),
                place,
            ))
        };
        let wins = |own: (Option<u32>, _, _)| {
            own.0.is_none() || listed().filter_map(standing).all(|rival| rival.0 != own.0 || rival <= own)
        };
        self.auras.extend(
            listed().filter(|&aura| conduct.can_cast && standing(aura).is_some_and(wins)).map(|(_, &aura)| aura),
        );
    }
}

fn offense_of(tables: &Tables, conduct: &Conduct, detail: &Detail, sources: &Sources<'_>) -> Offense {
    let share = |stat, most| detail.stat(stat).clamp(0.0, most);
    let offense = Offense {
        faction: Some(conduct.faction),
        crit_chance: share(StatId::CRIT_CHANCE, tables.tuning.crit_cap),
        crit_factor: greater(tables.tuning.crit_multiplier + detail.stat(StatId::CRIT_MULTIPLIER), 0.0),
        penetration: share(StatId::ARMOR_PENETRATION, 1.0),
        lifesteal: share(StatId::LIFESTEAL, MAX_VALUE),
        mana_steal: share(StatId::MANA_STEAL, MAX_VALUE),
        weapon_bonus: detail.applied(StatId::DAMAGE_BONUS),
        physical_power: detail.applied(StatId::PHYSICAL_POWER),
        spell_power: detail.applied(StatId::SPELL_POWER),
        projectile_speed: detail.applied(StatId::PROJECTILE_SPEED),
        threat: share(StatId::THREAT_MULTIPLIER, MAX_VALUE),
        damage_type: winner!(sources, Override::Trait(Trait::DamageType(it)) => it),
        attack_type: winner!(sources, Override::Trait(Trait::AttackType(it)) => it),
        splash: winner!(sources, Override::Splash(it) => it),
        follows_combat: tables.kinds[conduct.kind.index()].pools.iter().any(Pool::follows_combat),
        digest: 0,
    };
    let mut digest = Digest::default();
    digest.pair(conduct.faction.number(), offense.follows_combat);
    for number in [
        offense.crit_chance,
        offense.crit_factor,
        offense.penetration,
        offense.lifesteal,
        offense.mana_steal,
        offense.threat,
    ] {
        digest.real(number);
    }
    for applied in [offense.weapon_bonus, offense.physical_power, offense.spell_power, offense.projectile_speed] {
        digest.real(applied.scale).real(applied.flat);
    }
    digest.each(1, offense.damage_type, |digest, id| digest.word(id.number()));
    digest.each(2, offense.attack_type, |digest, id| digest.word(id.number()));
    digest.each(3, offense.splash, Digest::word).each(4, conduct.procs.iter().copied(), Digest::word);
    Offense { digest: digest.finish(), ..offense }
}
