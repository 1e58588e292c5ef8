//! One resolved stat block, with what passes need worked out in advance.

use super::sources::Sources;
use super::{ResolvedWeapon, StatKey, Upgrades};
use crate::lanes::{greater, snap};
use crate::limits::{MAX_DISTANCE, MAX_VALUE};
use crate::rules::def::{Control, Movement, RemoveOn, Trigger};
use crate::rules::tables::{Pool, Tables, USUAL_PRIORITY};
use crate::rules::{
    AbilityId, ArmorTypeId, AttackTypeId, DamageTypeId, Definition, FactionId, Immunities, KindId, Override, PoolId,
    StatId, Tags, Trait,
};
use crate::state::{Digest, category};
use smallvec::SmallVec;

/// A stat that acts on some other number, as power does on a hit: `(number + adds) x scale`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Applied {
    pub scale: f32,
    /// Already scaled.
    pub flat: f32,
}

impl Applied {
    pub const NEUTRAL: Self = Self { scale: 1.0, flat: 0.0 };

    #[inline(always)]
    pub fn to(self, number: f32) -> f32 {
        number * self.scale + self.flat
    }
}

/// The numbers that a hit takes from its dealer.
#[derive(Clone, Copy)]
pub(crate) struct Offense {
    pub faction: Option<FactionId>,
    pub crit_chance: f32,
    pub crit_factor: f32,
    pub penetration: f32,
    pub lifesteal: f32,
    pub mana_steal: f32,
    pub weapon_bonus: Applied,
    pub physical_power: Applied,
    pub spell_power: Applied,
    pub projectile_speed: Applied,
    pub threat: f32,
    pub damage_type: Option<DamageTypeId>,
    pub attack_type: Option<AttackTypeId>,
    pub splash: Option<u32>,
    /// Whether it has a pool that must hear of the hits that it deals.
    pub follows_combat: bool,
    /// Stands for all of the above, where a stat block's id would depend on the order of work.
    pub digest: u64,
}

pub(crate) struct StatBlock {
    pub key: StatKey,
    /// Its faction's, when it was resolved.
    pub upgrades: Upgrades,
    /// Each stat's value, then each stat's scale.
    pub stats: Vec<f32>,
    pub offense: Offense,
    pub kind: KindId,
    /// The side that it fights for, which a charm changes.
    pub faction: FactionId,
    pub tags: Tags,
    pub immunities: Immunities,
    pub movement: Movement,
    pub armor_type: ArmorTypeId,
    pub can_move: bool,
    pub can_attack: bool,
    pub can_cast: bool,
    pub invulnerable: bool,
    /// Whether it has health.
    pub mortal: bool,
    /// Whether a buff or a pool takes damage before its health does.
    pub absorbs: bool,
    pub buffs_absorb: bool,
    /// Whether any pool needs more than the regeneration pass gives.
    pub tended: bool,
    /// One bit for each pool whose value must be watched, as it has marks or drains.
    pub watched_pools: u64,
    controls: u16,
    remove_on: u8,
    pub radius: f32,
    /// Distance a tick.
    pub speed: f32,
    pub category: u32,
    pub weapons: SmallVec<[ResolvedWeapon; 1]>,
    /// The longest range, and every layer, among the weapons.
    pub longest_range: f32,
    pub weapon_layers: u8,
    pub auras: SmallVec<[u32; 2]>,
    /// In id order.
    pub abilities: SmallVec<[AbilityId; 4]>,
    pub procs: SmallVec<[u32; 4]>,
    /// One bit for each trigger among the procs.
    triggers: u8,
    pub detects: bool,
    /// Whether a dodge roll is moving it.
    pub rolls: bool,
    /// Whether it swings at resource nodes at another rate.
    pub gathers: bool,
    /// Whether a hit on it does more than harm it: it has threat, yields, or flees.
    pub responds: bool,
    /// Whether anything follows from its death but the event.
    pub has_death_effects: bool,
}

macro_rules! winner {
    ($sources:expr, $pattern:pat => $value:expr) => {
        $sources.winner(|value| if let $pattern = value { Some($value) } else { None })
    };
}

impl StatBlock {
    #[inline(always)]
    pub fn stat(&self, stat: StatId) -> f32 {
        self.stats[stat.index()]
    }

    pub fn applied(&self, stat: StatId) -> Applied {
        Applied { scale: self.stats[self.stats.len() / 2 + stat.index()], flat: self.stat(stat) }
    }

    #[inline(always)]
    pub fn under(&self, control: Control) -> bool {
        self.controls >> control as u8 & 1 == 1
    }

    /// Whether it has a buff that this would end.
    #[inline(always)]
    pub fn minds(&self, event: RemoveOn) -> bool {
        self.remove_on >> event as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn reacts_to(&self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u8 & 1 == 1
    }

    /// How many times faster than usual it attacks. The floor keeps the fraction of a reload meaningful.
    pub fn haste(&self) -> f32 {
        greater(self.applied(StatId::ATTACK_SPEED).to(1.0), 0.001)
    }

    /// A pool's maximum. Health's stays at 1 or more, so that no modifier kills.
    #[inline]
    pub fn max_of(&self, tables: &Tables, pool: &Pool) -> f32 {
        let base = || tables.kinds[self.kind.index()].stats[tables.pool_stats[pool.id.index()].max.index()];
        let least =
            greater(pool.min as f32, if pool.id == PoolId::HEALTH { crate::lanes::lesser(base(), 1.0) } else { 0.0 });
        greater(self.stat(tables.pool_stats[pool.id.index()].max), least)
    }

    /// Whether the two agree in all that a unit's flags, pools, timers and body are derived from. The simulation
    /// test holds this to account: its twins differ in whether they take the short cut that this allows.
    pub fn acts_like(&self, other: &Self, tables: &Tables) -> bool {
        let body = |it: &Self| (it.kind, it.faction, it.tags, it.category, it.radius, it.speed, it.mortal);
        let will = |it: &Self| (it.controls, it.can_move, it.can_attack, it.can_cast, it.detects, it.rolls);
        let kind = &tables.kinds[self.kind.index()];
        let pool_stats = tables.pool_stats.iter().flat_map(|pool| [pool.max, pool.regen]);
        (body(self), will(self), &self.weapons, &self.auras) == (body(other), will(other), &other.weapons, &other.auras)
            && (self.tended, self.watched_pools, &self.abilities) == (other.tended, other.watched_pools, &other.abilities)
            // A unit that roams or is leashed may be due a change of pace.
            && kind.roam.is_none() && kind.leash.is_none()
            && pool_stats.chain([StatId::AGGRO_RANGE]).all(|stat| self.stat(stat) == other.stat(stat))
    }

    pub(super) fn of_nobody(tables: &Tables) -> Self {
        Self::blank(
            [tables.stat_bases.clone(), vec![1.0; tables.stat_bases.len()]].concat(),
            StatKey::default(),
            Upgrades::default(),
        )
    }

    fn blank(stats: Vec<f32>, key: StatKey, upgrades: Upgrades) -> Self {
        let neutral = Applied::NEUTRAL;
        Self {
            key,
            upgrades,
            stats,
            offense: Offense {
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
            },
            kind: KindId::default(),
            faction: FactionId::default(),
            tags: 0,
            immunities: Immunities::default(),
            movement: Movement::Walk,
            armor_type: ArmorTypeId::UNARMORED,
            can_move: false,
            can_attack: false,
            can_cast: false,
            invulnerable: false,
            mortal: false,
            absorbs: false,
            buffs_absorb: false,
            tended: false,
            watched_pools: 0,
            controls: 0,
            remove_on: 0,
            radius: 0.0,
            speed: 0.0,
            category: 0,
            weapons: SmallVec::new(),
            longest_range: 0.0,
            weapon_layers: 0,
            auras: SmallVec::new(),
            abilities: SmallVec::new(),
            procs: SmallVec::new(),
            triggers: 0,
            detects: false,
            rolls: false,
            gathers: false,
            responds: false,
            has_death_effects: false,
        }
    }

    pub(super) fn derive(
        tables: &Tables,
        key: &StatKey,
        upgrades: Upgrades,
        sources: &Sources<'_>,
        stats: Vec<f32>,
    ) -> Self {
        let mut stat_block = Self::blank(stats, key.clone(), upgrades);
        let (loadout, kind) = (&*key.loadout, &tables.kinds[key.loadout.kind.index()]);
        (stat_block.kind, stat_block.radius, stat_block.tags) = (loadout.kind, kind.radius, sources.tags);
        stat_block.faction = key.condition.charmed_by.unwrap_or(loadout.faction);
        stat_block.mortal = kind.pool(PoolId::HEALTH).is_some();
        stat_block.absorbs = kind.pools.iter().any(|pool| pool.absorbs);
        for pool in &kind.pools {
            let drains = stat_block.stat(tables.pool_stats[pool.id.index()].regen) < 0.0;
            stat_block.tended |= drains || pool.needs_tending();
            stat_block.watched_pools |= u64::from(drains || pool.has_marks()) << pool.id.number();
        }
        for buff in key.condition.buffs.iter().map(|(id, _)| &tables.buffs[id.index()]) {
            stat_block.controls |= buff.control.map_or(0, |control| 1 << control as u8);
            stat_block.remove_on |= buff.remove_on;
            stat_block.rolls |= buff.dodge;
            stat_block.absorbs |= buff.absorb > 0.0;
            stat_block.buffs_absorb |= buff.absorb > 0.0;
        }
        for (place, acting) in sources.list.iter().enumerate() {
            acting.source.immunities.iter().for_each(|&immunity| stat_block.immunities.set(immunity, true));
            // The host's word outranks the kind, which comes first, but not an item or a buff.
            if place == 0 {
                loadout.immunities.iter().for_each(|&(immunity, immune)| stat_block.immunities.set(immunity, immune));
            }
        }
        stat_block.derive_traits(tables, sources);
        stat_block.derive_repertoire(tables, sources);
        stat_block.responds =
            kind.threat.is_some() || kind.yields.is_some() || tables.factions[stat_block.faction.index()].wildlife;
        stat_block.has_death_effects =
            stat_block.reacts_to(Trigger::Death) || kind.loot.is_some() || kind.experience_award > 0.0;
        stat_block.gathers = stat_block.applied(StatId::GATHERING_SPEED) != Applied::NEUTRAL;
        stat_block.derive_offense(tables, sources);
        stat_block.derive_weapons(tables, sources);
        stat_block
    }

    fn derive_traits(&mut self, tables: &Tables, sources: &Sources<'_>) {
        use Control::*;
        let kind = &tables.kinds[self.kind.index()];
        self.movement = winner!(sources, Override::Trait(Trait::Movement(it)) => it).unwrap_or(kind.movement);
        self.armor_type = winner!(sources, Override::Trait(Trait::ArmorType(it)) => it).unwrap_or(kind.armor_type);
        self.invulnerable = winner!(sources, Override::Trait(Trait::Invulnerable(it)) => it).unwrap_or(false)
            || self.key.condition.returning;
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
        let speed = snap(self.stat(StatId::MOVE_SPEED).clamp(0.0, MAX_DISTANCE) / tables.tuning.tick_rate as f32);
        (self.can_move, self.can_attack, self.can_cast) =
            (acts && moves && speed > 0.0, acts && attacks && !self.rolls, acts && casts);
        self.speed = if self.can_move { speed } else { 0.0 };
        self.detects = winner!(sources, Override::Trait(Trait::Detection(it)) => it).unwrap_or(false);
        let stealth = winner!(sources, Override::Trait(Trait::Stealth(it)) => it).unwrap_or(false);
        let priority = self.stat(StatId::TARGETING_PRIORITY);
        self.category =
            category::of(self.faction, tables.factions.len(), self.movement.layer(), self.mortal && !self.invulnerable)
                | (u32::from(stealth) * category::STEALTH)
                | (u32::from(priority > USUAL_PRIORITY) * category::RAISED)
                | (u32::from(priority < USUAL_PRIORITY) * category::LOWERED);
    }

    fn derive_offense(&mut self, tables: &Tables, sources: &Sources<'_>) {
        let share = |stat, most| self.stat(stat).clamp(0.0, most);
        let offense = Offense {
            faction: Some(self.faction),
            crit_chance: share(StatId::CRIT_CHANCE, tables.tuning.crit_cap),
            crit_factor: greater(tables.tuning.crit_multiplier + self.stat(StatId::CRIT_MULTIPLIER), 0.0),
            penetration: share(StatId::ARMOR_PENETRATION, 1.0),
            lifesteal: share(StatId::LIFESTEAL, MAX_VALUE),
            mana_steal: share(StatId::MANA_STEAL, MAX_VALUE),
            weapon_bonus: self.applied(StatId::DAMAGE_BONUS),
            physical_power: self.applied(StatId::PHYSICAL_POWER),
            spell_power: self.applied(StatId::SPELL_POWER),
            projectile_speed: self.applied(StatId::PROJECTILE_SPEED),
            threat: share(StatId::THREAT_MULTIPLIER, MAX_VALUE),
            damage_type: winner!(sources, Override::Trait(Trait::DamageType(it)) => it),
            attack_type: winner!(sources, Override::Trait(Trait::AttackType(it)) => it),
            splash: winner!(sources, Override::Splash(it) => it),
            follows_combat: tables.kinds[self.kind.index()].pools.iter().any(Pool::follows_combat),
            digest: 0,
        };
        let mut digest = Digest::default();
        digest.pair(self.faction.number(), offense.follows_combat);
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
        digest.each(3, offense.splash, Digest::word).each(4, self.procs.iter().copied(), Digest::word);
        self.offense = Offense { digest: digest.finish(), ..offense };
    }

    fn derive_repertoire(&mut self, tables: &Tables, sources: &Sources<'_>) {
        let (loadout, kind) = (&self.key.loadout, &tables.kinds[self.kind.index()]);
        let innate = kind.innate.abilities.iter().chain(kind.rotation.iter().map(|entry| &entry.ability));
        let kept = innate.filter(|&&ability| !loadout.abilities.contains(&(ability, false)));
        let granted = loadout.abilities.iter().filter(|held| held.1).map(|held| &held.0);
        self.abilities
            .extend(kept.chain(granted).chain(sources.list[1..].iter().flat_map(|it| &it.source.abilities)).copied());
        self.abilities.sort_unstable();
        self.abilities.dedup();
        self.procs.extend(sources.list.iter().flat_map(|acting| &acting.source.procs).copied());
        self.triggers = self.procs.iter().fold(0, |bits, &proc| bits | 1 << tables.procs[proc as usize].trigger as u8);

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
        self.auras
            .extend(listed().filter(|&aura| self.can_cast && standing(aura).is_some_and(wins)).map(|(_, &aura)| aura));
    }
}
