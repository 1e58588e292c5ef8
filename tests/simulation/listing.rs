//! All that the public API shows of a battle, as text that does not depend on how ids, saves or checksums are made.

use maniple::events::UnitRef;
use maniple::{Battle, Countdown, Definition, FactionId, Goods, Immunity, Unit, UnitId};

pub fn listing(battle: &Battle) -> Vec<String> {
    let mut listing = Listing { battle, lines: Vec::new() };
    listing.totals();
    listing.factions();
    let mut units: Vec<_> = battle.units().collect();
    units.sort_by_key(|unit| unit.id().index());
    units.into_iter().for_each(|unit| listing.unit(unit));
    listing.shots_and_zones();
    listing.events();
    listing.lines
}

struct Listing<'a> {
    battle: &'a Battle,
    lines: Vec<String>,
}

/// Adds a line of labels and values.
macro_rules! row {
    ($listing:ident, $head:expr $(, $label:ident = $value:expr)* $(,)?) => {{
        let line = [$head.to_string(), $(format!("{}={}", stringify!($label), $value)),*].join(" ");
        $listing.lines.push(line);
    }};
}

fn maybe(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

/// Sorted, since the order of ids is no part of a save.
fn set(members: impl IntoIterator<Item = impl ToString>) -> String {
    let mut members: Vec<_> = members.into_iter().map(|member| member.to_string()).collect();
    members.sort();
    format!("[{}]", members.join(", "))
}

/// Only for what holds no id of a definition.
fn plain(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

fn flags<const N: usize>(flags: [(&str, bool); N]) -> String {
    set(flags.iter().filter(|flag| flag.1).map(|flag| flag.0))
}

fn who(unit: UnitRef) -> String {
    if unit.id == UnitId::NONE { "none".into() } else { format!("{}#{}", unit.id, unit.user_data) }
}

fn time(countdown: Countdown) -> String {
    format!("{}({})", countdown.remaining, countdown.fraction)
}

impl<'a> Listing<'a> {
    fn name(&self, id: impl Definition) -> &'a str {
        &self.battle.rules().info(id).unwrap().name
    }

    fn all<Id: Definition>(&self) -> Vec<Id> {
        let mut ids: Vec<_> = self.battle.rules().all().collect();
        ids.sort_by_key(|&id| self.name(id));
        ids
    }

    fn those<Id: Definition>(&self, holds: impl Fn(Id) -> bool) -> String {
        set(self.all().into_iter().filter(|&id| holds(id)).map(|id| self.name(id)))
    }

    fn totals(&mut self) {
        let tally = self.battle.tally();
        row! { self, "battle", tick = self.battle.tick(), units = self.battle.unit_count() }
        row! {
            self, "tally", hits = tally.hits, damage = tally.damage(), deaths = tally.deaths, casts = tally.casts,
            buffs = tally.buff_applications, procs = tally.procs, overloads = tally.overloads,
        }
    }

    fn factions(&mut self) {
        let battle = self.battle;
        for faction in self.all::<FactionId>() {
            let relation = |other| format!("{} {:?}", self.name(other), battle.relation(faction, other).unwrap());
            let upgrade = |upgrade| format!("{} {}", self.name(upgrade), battle.upgrade_level(faction, upgrade));
            row! {
                self, "faction", name = self.name(faction), relations = set(self.all().into_iter().map(relation)),
                upgrades = set(self.all().into_iter().map(upgrade)),
            }
        }
    }

    fn unit(&mut self, unit: Unit<'_>) {
        let state = [
            ("alive", unit.is_alive()),
            ("on_field", unit.is_on_field()),
            ("in_combat", unit.in_combat()),
            ("returning", unit.is_returning()),
        ];
        row! {
            self, "unit", id = unit.id(), kind = self.name(unit.kind()), faction = self.name(unit.faction()),
            own_faction = self.name(unit.own_faction()), user_data = unit.user_data(), is = flags(state),
        }
        row! {
            self, "  place", position = unit.position(), facing = unit.facing(), home = unit.home(),
            radius = unit.radius(), mover = plain(unit.mover()),
        }
        row! {
            self, "  mind", order = plain(unit.order()), queued = plain(unit.queued_orders()),
            target = maybe(unit.target()), parent = maybe(unit.parent()), owner = maybe(unit.owner()),
            threat = set(unit.threat().iter().map(|(rival, amount)| format!("{rival} {amount}"))),
        }
        row! {
            self, "  loadout", level = unit.level(), experience = maybe(unit.experience().map(plain)),
            items = set(unit.items().iter().map(|&item| self.name(item))),
            sources = flags(["relic", "curse"].map(|name| (name, unit.has_source(name)))),
        }
        self.stats(unit);
        self.pools_and_buffs(unit);
        self.abilities(unit);
    }

    fn stats(&mut self, unit: Unit<'_>) {
        let stats = unit.stats();
        let given = self.all().into_iter().map(|stat| (self.name(stat), stats.get(stat)));
        // Those at their defaults are left out, so that a new built-in stat changes nothing here.
        let given = given.filter(|&(name, value)| value != 0.0 && !(value == 1.0 && name.ends_with("_multiplier")));
        row! { self, "  stats", values = set(given.map(|(name, value)| format!("{name} {value}"))) }
        let switches = [
            ("move", stats.can_move()),
            ("attack", stats.can_attack()),
            ("cast", stats.can_cast()),
            ("invulnerable", stats.is_invulnerable()),
            ("stealth", stats.has_stealth()),
            ("detection", stats.has_detection()),
        ];
        row! {
            self, "  traits", on = flags(switches), movement = plain(stats.movement()),
            armor = self.name(stats.armor_type()), tags = self.those(|tag| stats.has_tag(tag)),
            auras = set(stats.auras().map(|buff| self.name(buff))), intervals = set(stats.attack_intervals()),
            immune_to_buffs = self.those(|buff| stats.is_immune(Immunity::Buff(buff))),
            immune_to_damage = self.those(|damage| stats.is_immune(Immunity::Damage(damage))),
        }
    }

    fn pools_and_buffs(&mut self, unit: Unit<'_>) {
        for (id, pool) in self.all().into_iter().filter_map(|id| Some((id, unit.pool(id)?))) {
            row! {
                self, "  pool", name = self.name(id), value = pool.value, min = pool.min, max = pool.max,
                rate = pool.rate, is = flags([("enabled", pool.enabled), ("immune", pool.immune)]),
            }
        }
        let first = self.lines.len();
        for buff in unit.buffs() {
            row! {
                self, "  buff", name = self.name(buff.buff), stacks = buff.stacks, remaining = buff.remaining,
                applier = maybe(buff.applier), absorb_left = buff.absorb_left,
                is = flags([("from_aura", buff.from_aura), ("harmful", buff.harmful)]),
            }
        }
        self.lines[first..].sort();
    }

    fn abilities(&mut self, unit: Unit<'_>) {
        for status in self.all().into_iter().filter_map(|ability| unit.ability(ability)) {
            row! {
                self, "  ability", name = self.name(status.ability), cooldown = time(status.cooldown),
                global = time(status.global_cooldown), charges = maybe(status.charges),
                next_charge = time(status.next_charge),
            }
        }
        if let Some(cast) = unit.cast() {
            row! {
                self, "  cast", ability = self.name(cast.ability), target = plain(cast.target),
                channelling = cast.channelling, time = time(cast.time),
            }
        }
        if let Some((ability, target)) = unit.queued_cast() {
            row! { self, "  queued_cast", ability = self.name(ability), target = plain(target) }
        }
    }

    fn shots_and_zones(&mut self) {
        let first = self.lines.len();
        for shot in self.battle.projectiles() {
            row! {
                self, "shot", id = shot.id, owner = shot.owner, kind = self.name(shot.kind),
                faction = self.name(shot.faction), origin = shot.origin, position = shot.position, step = shot.step,
                aim = shot.aim, height = shot.height, ability = maybe(shot.ability.map(|id| self.name(id))),
            }
        }
        for zone in self.battle.zones() {
            row! {
                self, "zone", id = zone.id, owner = maybe(zone.owner), position = zone.position,
                remaining = zone.remaining, ability = maybe(zone.ability.map(|id| self.name(id))),
            }
        }
        self.lines[first..].sort();
    }

    fn events(&mut self) {
        let events = self.battle.events();
        macro_rules! lists {
            (|$it:ident| $($list:ident: $($label:ident = $value:expr),*;)*) => {$(
                for $it in events.$list() {
                    row! { self, concat!("event ", stringify!($list)), unit = who($it.unit) $(, $label = $value)* }
                }
            )*};
        }
        lists! { |it|
            hits: attacker = maybe(it.attacker.map(who)), outcome = plain(it.outcome), applied = it.applied,
                absorbed = it.absorbed, overkill = it.overkill, crit = it.crit, damage_type = self.name(it.damage_type),
                channel = plain(it.channel), source = plain(it.source),
                ability = maybe(it.ability.map(|id| self.name(id))), at = it.position;
            deaths: killer = maybe(it.killer.map(who)), kind = self.name(it.kind), faction = self.name(it.faction),
                at = it.position;
            heals: healer = maybe(it.healer.map(who)), amount = it.amount, crit = it.crit, pulse = it.pulse;
            buffs: buff = self.name(it.buff), change = plain(it.change), stacks = it.stacks;
            pools: pool = self.name(it.pool), mark = plain(it.mark);
            presence: change = plain(it.change), at = it.position;
            shots: shot = it.shot, change = plain(it.change), at = it.position;
            arrivals: ;
            stat_changes: ;
            casts: ability = self.name(it.ability), target = plain(it.target), change = plain(it.change);
            zones: zone = it.zone, ended = it.ended, at = it.position;
            custom_effects: effect = self.name(it.effect), target = maybe(it.target.map(who)), at = it.position,
                strength = it.strength;
            loot: receiver = maybe(it.receiver.map(who)), goods = self.goods(it.goods), amount = it.amount,
                at = it.position;
            level_ups: from = it.from, to = it.to;
        }
    }

    fn goods(&self, goods: Goods) -> &'a str {
        match goods {
            Goods::Item(item) => self.name(item),
            Goods::Resource(resource) => self.name(resource),
            _ => "goods of a new sort",
        }
    }
}
