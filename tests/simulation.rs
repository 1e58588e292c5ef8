//! Random commands, valid and not, thrown at twin battles that differ in everything that must not matter.

use maniple::def::Channel;
use maniple::{
    Battle, BuffApplication, Config, Damage, Definition, Error, EventKinds, Events, Immunity, Order, PoolId,
    PoolSwitch, Relation, Rules, Source, Spawn, StatId, Target, Threads, UnitId, Vec2, vec2,
};
use std::collections::BTreeMap;

const RULES: &str = include_str!("simulation.toml");
const SEEDS: u64 = 8;
const TICKS: u32 = 300;
const STARTING_UNITS: usize = 70;
const COMMANDS_A_TICK: usize = 3;

/// Makes up arguments, a few of which no battle should accept. Equal copies choose alike in equal battles.
#[derive(Clone)]
struct Chooser {
    rng: fastrand::Rng,
    rules: Rules,
    /// Rules with more of everything, as a source of ids that the battle does not know.
    foreign: Rules,
    /// In id order, and ending with a stale one.
    units: Vec<UnitId>,
    /// One argument in this many is bad.
    bad_odds: u32,
}

impl Chooser {
    fn errs(&mut self) -> bool {
        self.rng.u32(..self.bad_odds) == 0
    }

    fn flag(&mut self) -> bool {
        self.rng.bool()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    fn id<Id: Definition>(&mut self) -> Id {
        if self.errs() {
            return self.foreign.all().last().unwrap();
        }
        self.pick(&self.rules.all().collect::<Vec<_>>())
    }

    fn number(&mut self, most: f32) -> f32 {
        if self.errs() {
            return self.pick(&[f32::NAN, f32::INFINITY, f32::MAX, -1.0, -0.0, 1e-40, 1e6, 1e12]);
        }
        self.rng.f32() * most
    }

    fn amount(&mut self) -> f64 {
        self.number(60.0).into()
    }

    fn level(&mut self) -> u32 {
        self.number(6.0) as u32
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(24.0), self.number(24.0))
    }

    fn unit(&mut self) -> UnitId {
        if self.errs() {
            return self.pick(&[UnitId::NONE, UnitId::from_bits(u64::MAX)]);
        }
        self.units[self.rng.u32(..self.units.len() as u32) as usize]
    }

    fn maybe_unit(&mut self) -> Option<UnitId> {
        (self.rng.u32(..4) > 0).then(|| self.unit())
    }

    /// From none to three, perhaps with repeats.
    fn some<T>(&mut self, make: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 1, 1, 1, 2, 3])).map(|_| make(self)).collect()
    }

    fn group(&mut self) -> Vec<UnitId> {
        self.some(Self::unit)
    }

    fn places(&mut self) -> Vec<(UnitId, Vec2)> {
        self.some(|any| (any.unit(), any.point()))
    }

    fn order(&mut self) -> Order {
        let (to, unit) = (self.point(), self.unit());
        let to_a_point = self.pick(&[Order::Move, Order::AttackMove, Order::AttackGround, Order::Patrol])(to);
        self.pick(&[to_a_point, to_a_point, to_a_point, Order::Attack(unit), Order::Stop, Order::Hunt, Order::Hold])
    }

    fn target(&mut self) -> Target {
        let (point, unit) = (self.point(), self.unit());
        self.pick(&[Target::Caster, Target::Unit(unit), Target::Point(point), Target::Direction(point - 12.0)])
    }

    fn spawn(&mut self) -> Spawn {
        let spawn = Spawn::new(self.id(), self.id()).at(self.point()).user_data(self.rng.u64(..));
        if self.flag() { spawn } else { spawn.facing(self.point()).level(self.level()).order(self.order()) }
    }

    fn damage(&mut self) -> Damage {
        let channel = self.pick(&[Channel::Melee, Channel::Ranged, Channel::Magic]);
        let damage = Damage::new(self.number(150.0)).of_type(self.id()).channel(channel);
        self.maybe_unit().map_or(damage, |attacker| damage.by(attacker))
    }

    fn buff(&mut self) -> BuffApplication {
        let buff = BuffApplication::new(self.id());
        let buff = if self.flag() { buff.lasting(self.number(3.0)) } else { buff };
        self.maybe_unit().map_or(buff, |applier| buff.by(applier))
    }

    fn source(&mut self) -> Source {
        let source = Source::default().plus(self.id(), self.number(4.0) - 2.0);
        source.multiply(self.id::<StatId>(), self.number(2.0))
    }

    fn pool(&mut self) -> PoolId {
        let any = self.id();
        self.pick(&[PoolId::HEALTH, PoolId::MANA, any])
    }

    fn switch(&mut self) -> PoolSwitch {
        self.pick(&[PoolSwitch::Enabled, PoolSwitch::Immune, PoolSwitch::Regenerating, PoolSwitch::Degenerating])
    }

    /// Mostly of an ability that the caster has, since others are refused out of hand.
    fn cast(&mut self, battle: &Battle) -> (UnitId, maniple::AbilityId, Target) {
        let (caster, any) = (self.unit(), self.id());
        let own = battle.unit(caster).map_or(&[][..], |unit| unit.abilities());
        (caster, self.pick(&[own, own, &[any]].concat()), self.target())
    }
}

type Command = fn(&mut Battle, &mut Chooser) -> Result<String, Error>;

/// Lists calls on a battle by name. Each gives back what it returned as text, for the twins to agree on.
macro_rules! commands {
    (|$battle:ident, $any:ident| $($method:ident($($argument:expr),*);)*) => {
        &[$((stringify!($method), |$battle, $any| {
            $battle.$method($($argument),*).map(|result| format!("{result:?}"))
        })),*]
    };
}

const COMMANDS: &[(&str, Command)] = commands! { |battle, any|
    spawn(any.spawn());
    spawn_all(&any.some(Chooser::spawn));
    despawn(any.unit());
    despawn_all(&any.group());
    teleport(&any.places());
    set_home(&any.places());
    withdraw(&any.group());
    deploy(&any.places());
    order(&any.group(), any.order());
    queue_order(&any.group(), any.order());
    order_each(&any.some(|any| (any.unit(), any.order())));
    cast_all(&[any.cast(battle), any.cast(battle)]);
    cast(any.unit(), any.id(), any.target());
    interrupt(&any.group());
    damage(&any.group(), any.damage());
    heal(&any.group(), any.number(50.0), any.maybe_unit());
    revive(&any.group(), any.amount());
    run_effect(any.id(), &any.some(Chooser::target), any.maybe_unit());
    apply_buff(&any.group(), any.buff());
    remove_buff(&any.group(), any.id());
    spend(&any.group(), any.pool(), any.amount());
    restore(&any.group(), any.pool(), any.amount());
    drain(&any.group(), any.pool(), any.amount());
    set_pool(&any.group(), any.pool(), any.amount());
    reset_pool(&any.group(), any.pool());
    switch_pool(&any.group(), any.pool(), any.switch(), any.flag());
    mark_in_combat(&any.group());
    set_source(&any.group(), any.pick(&["relic", "curse"]), any.source());
    remove_source(&any.group(), any.pick(&["relic", "curse"]));
    equip(&any.group(), any.id());
    unequip(&any.group(), any.id());
    set_tag(&any.group(), any.id(), any.flag());
    set_immunity(&any.group(), Immunity::Buff(any.id()), any.flag());
    set_ability(&any.group(), any.id(), any.flag());
    switch_aura(&any.group(), any.id(), any.flag());
    set_level(&any.group(), any.level());
    set_faction(&any.group(), any.id());
    morph(&any.group(), any.id());
    set_upgrade(any.id(), any.id(), any.level());
    set_parent(&any.group(), any.maybe_unit());
    set_relation(any.id(), any.id(), any.pick(&[Relation::Hostile, Relation::Hostile, Relation::Neutral, Relation::Allied]));
    add_threat(&any.group(), any.unit(), any.number(100.0) - 30.0);
    add_experience(&any.group(), any.amount());
};

/// How many events of one kind there are, and whether another battle has the same.
fn compare(kind: EventKinds, ours: &Events, theirs: &Events) -> (usize, bool) {
    macro_rules! lists {
        ($($KIND:ident $list:ident)*) => {
            match kind {
                $(EventKinds::$KIND => (ours.$list().len(), ours.$list() == theirs.$list()),)*
                _ => panic!("{kind:?} is missing from this list"),
            }
        };
    }
    lists! {
        HITS hits DEATHS deaths HEALS heals BUFFS buffs POOLS pools PRESENCE presence SHOTS shots ARRIVALS arrivals
        STAT_CHANGES stat_changes CASTS casts ZONES zones CUSTOM_EFFECTS custom_effects LOOT loot LEVEL_UPS level_ups
    }
}

fn assert_sound(battle: &Battle, when: &str) {
    for unit in battle.units() {
        let pools = battle.rules().all().filter_map(|pool| unit.pool(pool));
        let is_sound = unit.position().is_finite()
            && unit.facing().is_normalized()
            && (unit.max_health() == 0.0 || unit.is_alive() == (unit.health() > 0.0))
            && pools.into_iter().all(|pool| (pool.min..=pool.max).contains(&pool.value) && pool.rate.is_finite())
            && battle.rules().all().all(|stat| unit.stat(stat).is_finite())
            && unit.buffs().all(|buff| buff.remaining >= 0.0 && buff.absorb_left.is_finite())
            && unit.threat().iter().all(|entry| entry.1.is_finite())
            && unit.experience().is_none_or(|(held, _)| held.is_finite());
        assert!(is_sound, "{when}: {unit:?} with {:?}", unit.stats());
    }
    assert!(battle.projectiles().all(|shot| shot.position.is_finite() && shot.height.is_finite()), "{when}");
    assert!(battle.zones().all(|zone| zone.position.is_finite()), "{when}");
    // A NaN anywhere in the events makes them differ from themselves.
    assert!(*battle.events() == battle.events().clone(), "{when}: {:?}", battle.events());
}

struct Twin {
    name: &'static str,
    battle: Battle,
    events: EventKinds,
    /// Whether it opens the spatial index after everything that it does.
    peeks: bool,
}

/// The reference comes first. Each of the next few differs from it in one way, which narrows a failure down.
fn twins(rules: &Rules, seed: u64) -> [Twin; 5] {
    let twin = |name, chunk_rows, threads, events, peeks| {
        let config = Config { seed, chunk_rows, threads: Threads::Count(threads), events, ..Config::default() };
        Twin { name, battle: Battle::new(rules.clone(), config).unwrap(), events, peeks }
    };
    let (all, some) = (EventKinds::all(), EventKinds::from_bits_truncate(fastrand::Rng::with_seed(seed).u32(..)));
    [
        twin("the reference", None, 1, all, false),
        twin("small chunks", Some(8), 1, all, false),
        twin("no events", None, 1, EventKinds::empty(), false),
        twin("extra queries", None, 1, all, true),
        twin("threads and some events", Some(16), 3, some, false),
    ]
}

/// Does the same to each twin, checks that they still agree, and returns the result.
fn in_lockstep<T: std::fmt::Debug>(twins: &mut [Twin], when: &str, mut act: impl FnMut(&mut Battle) -> T) -> T {
    let (result, checksum) = (act(&mut twins[0].battle), twins[0].battle.checksum());
    for twin in &mut twins[1..] {
        assert_eq!(format!("{:?}", act(&mut twin.battle)), format!("{result:?}"), "{when}, with {}", twin.name);
        if twin.peeks {
            twin.battle.space();
        }
        assert_eq!(twin.battle.checksum(), checksum, "{when}, with {}", twin.name);
    }
    result
}

fn foreign_rules() -> Rules {
    let sorts = ["factions", "units", "buffs", "upgrades", "effects", "tags", "pools", "damage_types", "stats"];
    let definitions = |nth| {
        let plain = sorts.map(|sort| format!("{sort}.{sort}{nth} = {{}}\n")).concat();
        format!("{plain}items.item{nth}.slots = ['off_hand']\nabilities.ability{nth}.target = 'self'\n")
    };
    Rules::from_toml(&(0..30).map(definitions).collect::<String>()).unwrap()
}

/// How often each command was accepted or refused and each kind of event seen.
type Coverage = BTreeMap<String, usize>;

fn simulate(seed: u64, coverage: &mut Coverage) {
    let rules = Rules::from_toml(RULES).unwrap();
    let mut twins = twins(&rules, seed);
    let (rng, units) = (fastrand::Rng::with_seed(seed), vec![UnitId::NONE]);
    let mut any = Chooser { rng, rules, foreign: foreign_rules(), units, bad_odds: u32::MAX };
    let army: Vec<_> = (0..STARTING_UNITS).map(|_| Spawn::new(any.id(), any.id()).at(any.point())).collect();
    any.units = in_lockstep(&mut twins, "at the start", |battle| battle.spawn_all(&army)).unwrap();
    any.bad_odds = 25;

    for tick in 1..=TICKS {
        for _ in 0..COMMANDS_A_TICK {
            let ((name, command), before) = (any.pick(COMMANDS), twins[0].battle.checksum());
            let when = format!("seed {seed}, `{name}` before tick {tick}");
            let result = in_lockstep(&mut twins, &when, |battle| command(battle, &mut any.clone()));
            assert!(result.is_ok() || twins[0].battle.checksum() == before, "{when}: {result:?} changed the battle");
            *coverage.entry(format!("{name} {}", result.map_or("refused", |_| "accepted"))).or_default() += 1;
            any.rng = any.rng.fork();
        }
        let when = format!("seed {seed}, tick {tick}");
        in_lockstep(&mut twins, &when, |battle| {
            battle.step();
            battle.tally()
        });
        let reference = &twins[0].battle;
        assert_sound(reference, &when);
        for (twin, kind) in twins[1..].iter().flat_map(|twin| twin.events.iter().map(move |kind| (twin, kind))) {
            let (count, agree) = compare(kind, reference.events(), twin.battle.events());
            assert!(agree, "{when}, with {}: {kind:?} differ", twin.name);
            *coverage.entry(format!("{kind:?}")).or_default() += count;
        }
        let stale = any.units.iter().copied().find(|&unit| reference.unit(unit).is_none());
        any.units = reference.units().map(|unit| unit.id()).collect();
        any.units.sort_unstable();
        any.units.extend(stale);
    }
}

#[test]
fn twin_battles_stay_sound_and_equal_under_random_commands() {
    let mut coverage = Coverage::new();
    (0..SEEDS).for_each(|seed| simulate(seed, &mut coverage));

    let outcomes = COMMANDS.iter().flat_map(|(name, _)| ["accepted", "refused"].map(|how| format!("{name} {how}")));
    let expected = outcomes.chain(EventKinds::all().iter().map(|kind| format!("{kind:?}")));
    let missed: Vec<_> = expected.filter(|what| coverage.get(what).is_none_or(|&count| count == 0)).collect();
    assert!(missed.is_empty(), "the simulation never reached {missed:?}");
}
