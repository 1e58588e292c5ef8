//! Area and nearest queries, held to a brute-force search in `f64`.

use crate::stage::{kill, seeded, stage};
use maniple::def::{FactionDef, Layer, Movement, PoolDef, RulesDef, UnitDef};
use maniple::{Area, Battle, Config, Damage, Disc, FactionId, Rules, Selection, SpatialIndex, Spawn, Vec2, vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const RADII: [f32; 6] = [0.0, 0.25, 0.5, 3.0, 80.0, 20_000.0];
/// The engine works in `f32`. A disc nearer to a boundary than this share of the lengths involved may go either way.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Circle { radius: f32 },
    Ring { inner: f32, outer: f32 },
    Cone { radius: f32, degrees: f32 },
    Line { length: f32, width: f32 },
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    shape: Shape,
    origin: Vec2,
    direction: Vec2,
    limit: f32,
}

impl Probe {
    fn area(&self) -> Area {
        match self.shape {
            Shape::Circle { radius } => Area::circle(self.origin, radius),
            Shape::Ring { inner, outer } => Area::ring(self.origin, inner, outer),
            Shape::Cone { radius, degrees } => Area::cone(self.origin, self.direction, radius, degrees),
            Shape::Line { length, width } => Area::line(self.origin, self.direction, length, width),
        }
        .unwrap()
    }

    /// The least and the most that the distance to a disc's edge may come to.
    fn gap(&self, disc: Disc) -> (f64, f64) {
        let (distance, radius) = (disc.position.as_dvec2().distance(self.origin.as_dvec2()), f64::from(disc.radius));
        let slack = ROUNDING * (distance + radius);
        ((distance - radius - slack).max(0.0), (distance - radius + slack).max(0.0))
    }

    /// Whether the area touches a disc, with every boundary moved outward by `leeway` times the rounding error.
    fn touches(&self, disc: Disc, leeway: f64) -> bool {
        let (offset, way) = (disc.position.as_dvec2() - self.origin.as_dvec2(), self.direction.as_dvec2().normalize());
        let body = f64::from(disc.radius) + leeway * ROUNDING * (offset.length() + f64::from(disc.radius));
        let within = |radius: f32| offset.length() - body <= radius.into();
        match self.shape {
            Shape::Circle { radius } => within(radius),
            Shape::Ring { inner, outer } => within(outer) && offset.length() + body >= inner.into(),
            Shape::Cone { radius, degrees } => {
                let side = f64::from(degrees / 2.0).to_radians().cos() - 2.0 * leeway * ROUNDING;
                within(radius) && offset.dot(way) >= side * offset.length()
            }
            Shape::Line { length, width } => {
                let (half_length, half_width) = (f64::from(length / 2.0), f64::from(width / 2.0));
                let past_end = (offset.dot(way) - half_length).abs() - half_length;
                let past_side = offset.perp_dot(way).abs() - half_width;
                past_end.max(0.0).hypot(past_side.max(0.0)) + past_end.max(past_side).min(0.0) <= body
            }
        }
    }

    /// `discs` are the candidates in the order that breaks ties, and `found` is sorted.
    fn check<Key: Copy + Ord + std::fmt::Debug>(&self, discs: &[(Key, Disc)], found: &[Key], near: Option<(Key, f32)>) {
        let touched = |leeway| discs.iter().filter(move |(_, disc)| self.touches(*disc, leeway)).map(|&(key, _)| key);
        assert!(found.is_sorted_by(|a, b| a < b), "{self:?} found a disc twice or out of order");
        assert_eq!(touched(-1.0).find(|key| found.binary_search(key).is_err()), None, "missed by {self:?}");
        let allowed: Vec<_> = touched(1.0).collect();
        assert_eq!(found.iter().find(|key| allowed.binary_search(key).is_err()), None, "not in {self:?}");

        let best = discs.iter().map(|&(_, disc)| self.gap(disc).1).fold(f64::INFINITY, f64::min);
        let Some((key, gap)) = near else {
            return assert!(discs.is_empty() || best > self.limit.into(), "{self:?} missed a disc at {best}");
        };
        let place = discs.iter().position(|&(other, _)| other == key).expect("the nearest must be a candidate");
        let (least, most) = self.gap(discs[place].1);
        assert!((least..=most.min(best)).contains(&gap.into()) && gap <= self.limit, "{self:?}: {gap}, not {best}");
        let ties = |&(_, disc): &(Key, Disc)| disc == discs[place].1 || self.gap(disc).1 == 0.0;
        assert!(!discs[..place].iter().any(ties), "{self:?} broke a tie in favour of {key:?}");
    }
}

fn scatter(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

/// Fields that each strain a grid in their own way.
fn field() -> impl Strategy<Value = Vec<Disc>> {
    let lattice = (-8..8, -8..8).prop_map(|(x, y)| vec2(x as f32, y as f32));
    let layouts = vec![
        scatter(30.0).boxed(),
        lattice.boxed(),
        Just(vec2(-7.0, 3.0)).boxed(),
        scatter(50_000.0).boxed(),
        (-2000f32..2000.0).prop_map(|x| vec2(x, -5.0)).boxed(),
        scatter(20.0).prop_map(|at| at - 900_000.0).boxed(),
        prop_oneof![40 => scatter(20.0), 1 => scatter(1.0).prop_map(|at| at.signum() * 50_000.0 + at)].boxed(),
        prop_oneof![Just(vec2(1.0, 1.0)), scatter(0.01), scatter(40.0)].boxed(),
        prop_oneof![scatter(15.0), scatter(15.0).prop_map(|at| at + vec2(-50_000.0, 30_000.0))].boxed(),
    ];
    let sizes = vec![
        Just(0.5).boxed(),
        Just(0.0).boxed(),
        select(&RADII[..4]).boxed(),
        prop_oneof![40 => Just(0.5), 1 => select(&RADII[..])].boxed(),
        select(&RADII[..]).boxed(),
    ];
    let counts = prop_oneof![1 => 0..18usize, 3 => 18..400usize, 1 => 400..2500usize];
    (select(layouts), select(sizes), counts).prop_flat_map(|(layout, size, count)| {
        vec((layout, size).prop_map(|(position, radius)| Disc { position, radius }), count)
    })
}

fn length() -> impl Strategy<Value = f32> {
    prop_oneof![1 => Just(0.0), 6 => 0f32..12.0, 2 => 12f32..200.0, 1 => 200f32..150_000.0]
}

/// Probes whose origins are still relative to the disc that each is paired with.
fn probes() -> impl Strategy<Value = Vec<(Index, Probe)>> {
    let shape = prop_oneof![
        length().prop_map(|radius| Shape::Circle { radius }),
        (length(), length()).prop_map(|(inner, band)| Shape::Ring { inner, outer: inner + band }),
        (length(), prop_oneof![1f32..360.0, Just(360.0)]).prop_map(|(radius, degrees)| Shape::Cone { radius, degrees }),
        (length(), length()).prop_map(|(length, width)| Shape::Line { length, width }),
    ];
    let origin = prop_oneof![1 => Just(Vec2::ZERO), 5 => scatter(8.0), 1 => scatter(300.0), 1 => scatter(60_000.0)];
    let direction = prop_oneof![(0f32..6.3).prop_map(Vec2::from_angle), Just(vec2(0.0, -3.0))];
    let probe = (shape, origin, direction, prop_oneof![length(), Just(f32::INFINITY)])
        .prop_map(|(shape, origin, direction, limit)| Probe { shape, origin, direction, limit });
    vec((any::<Index>(), probe), 24)
}

fn placed((anchor, probe): (Index, Probe), discs: &[Disc]) -> Probe {
    let anchor = if discs.is_empty() { Vec2::ZERO } else { anchor.get(discs).position };
    Probe { origin: anchor + probe.origin, ..probe }
}

/// Every third faction is allied with the first.
fn rules_with(factions: usize) -> Rules {
    let mut def = RulesDef::default();
    for nth in 0..factions {
        let allies = Vec::from_iter((nth > 0 && nth % 3 == 0).then(|| "f00".to_string()));
        def = def.faction(format!("f{nth:02}"), FactionDef::default().allies(allies));
    }
    for radius in RADII {
        for movement in [Movement::Walk, Movement::Fly] {
            let kind = UnitDef::default().radius(radius).movement(movement).move_speed(1);
            def = def.unit(format!("{movement:?} {radius}"), kind.pool("health", PoolDef::default().max(1)));
        }
    }
    Rules::new(&def).unwrap()
}

/// Spawns a unit for each disc, and then kills some and despawns others.
fn battle_on(discs: &[Disc], factions: usize) -> Battle {
    let rules = rules_with(factions);
    let spawns = discs.iter().zip(rules.all().cycle()).enumerate().map(|(nth, (disc, faction))| {
        let movement = if nth % 7 == 0 { Movement::Fly } else { Movement::Walk };
        Spawn::new(rules.unit(&format!("{movement:?} {}", disc.radius)).unwrap(), faction).at(disc.position)
    });
    let mut battle = Battle::new(rules.clone(), Config::default()).unwrap();
    let ids = battle.spawn_all(&spawns.collect::<Vec<_>>()).unwrap();
    let every = |step: usize| ids.iter().copied().skip(step).step_by(step).collect::<Vec<_>>();
    battle.damage(&every(11), Damage::new(5.0)).unwrap();
    battle.despawn_all(&every(13)).unwrap();
    battle
}

fn check_battle(battle: &mut Battle, probe: Probe, nth: usize) {
    let factions: Vec<FactionId> = battle.rules().all().collect();
    let side = nth * 5 % factions.len();
    let number = |unit: &maniple::Unit<'_>| maniple::Definition::index(unit.faction());
    let allied = |other: usize| other == side || other.min(side) == 0 && other.max(side).is_multiple_of(3);
    let (selection, wanted): (_, &dyn Fn(&maniple::Unit<'_>) -> bool) = match nth % 5 {
        0 => (Selection::ALL, &|_| true),
        1 => (Selection::of(factions[side]), &|unit| number(unit) == side),
        2 => (Selection::hostile_to(factions[side]), &|unit| !allied(number(unit))),
        3 => (Selection::allied_with(factions[side]), &|unit| allied(number(unit))),
        _ => (Selection::ALL.on(Layer::Air), &|unit| unit.stats().movement() == Movement::Fly),
    };
    let candidates = battle.units().filter(|unit| unit.is_alive() && wanted(unit));
    let mut discs: Vec<_> =
        candidates.map(|unit| (unit.id(), Disc { position: unit.position(), radius: unit.radius() })).collect();
    discs.sort_by_key(|&(id, _)| id);

    let (space, mut found) = (battle.space(), Vec::new());
    space.within(&probe.area(), selection, &mut found).unwrap();
    probe.check(&discs, &found, space.nearest(probe.origin, probe.limit, selection).unwrap());
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(200) })]

    #[test]
    fn a_reused_index_agrees_with_brute_force(fields in [field(), field()], probes in probes()) {
        let (mut index, mut found) = (SpatialIndex::default(), Vec::new());
        for discs in fields {
            index.build(discs.iter().copied()).unwrap();
            let numbered: Vec<_> = discs.iter().copied().enumerate().collect();
            for probe in probes.iter().map(|&probe| placed(probe, &discs)) {
                index.within(&probe.area(), &mut found);
                found.sort_unstable();
                probe.check(&numbered, &found, index.nearest(probe.origin, probe.limit).unwrap());
            }
        }
    }

    #[test]
    fn a_battles_space_agrees_with_brute_force_as_units_move(
        discs in field(),
        factions in select(&[1, 2, 14, 15, 16, 33, 64][..]),
        probes in probes(),
    ) {
        let mut battle = battle_on(&discs, factions);
        for (nth, probe) in probes.into_iter().map(|probe| placed(probe, &discs)).enumerate() {
            let first = battle.columns().ids().first().copied();
            match (nth % 8, first) {
                (3, _) => battle.step(),
                (6, Some(unit)) => battle.teleport(&[(unit, probe.origin)]).unwrap(),
                _ => {}
            }
            check_battle(&mut battle, probe, nth);
        }
    }
}

#[test]
fn a_disc_that_exactly_touches_an_area_is_in_it() {
    let (mut index, mut found) = (SpatialIndex::default(), Vec::new());
    index.build([Disc { position: vec2(3.0, 4.0), radius: 1.0 }]).unwrap();
    for area in [
        Area::circle(Vec2::ZERO, 4.0),
        Area::ring(Vec2::ZERO, 6.0, 9.0),
        Area::cone(vec2(0.0, 1.0), Vec2::X, 9.0, 90.0),
        Area::line(Vec2::ZERO, Vec2::X, 9.0, 6.0),
    ] {
        index.within(&area.unwrap(), &mut found);
        assert_eq!(found, [0], "{area:?}");
    }
    assert_eq!(index.nearest(Vec2::ZERO, 4.0), Ok(Some((0, 4.0))));
}

#[test]
fn a_refused_build_leaves_the_index_as_it_was() {
    let (mut index, good) = (SpatialIndex::default(), Disc { position: vec2(3.0, 4.0), radius: 1.0 });
    index.build([good]).unwrap();
    for bad in [Disc { position: Vec2::NAN, ..good }, Disc { radius: -1.0, ..good }] {
        assert!(index.build([Disc { position: Vec2::ZERO, ..good }, bad]).is_err());
        assert_eq!(index.nearest(Vec2::ZERO, f32::INFINITY), Ok(Some((0, 4.0))));
    }
}

#[test]
fn a_selection_narrows_by_tag_and_sees_commands_at_once() {
    let mut arena = stage("tags = ['elite']\n[units.elite]\nextends = 'post'\ntags = ['elite']");
    let [post, near, far] =
        [("post", 1.0), ("elite", 3.0), ("elite", 5.0)].map(|(kind, x)| arena.add(kind, "red", x, 0.0));
    let elite = arena.rules().tag("elite").unwrap();
    let nearest = |battle: &mut Battle, selection| battle.space().nearest(Vec2::ZERO, 9.0, selection).unwrap();
    assert_eq!(nearest(&mut arena, Selection::ALL.without_tag(elite)), Some((post, 0.5)));
    assert_eq!(nearest(&mut arena, Selection::ALL.with_tag(elite)), Some((near, 2.5)));
    assert_eq!(nearest(&mut arena, Selection::ALL.with_tag(elite).except(near)), Some((far, 4.5)));
    kill(&mut arena, post);
    assert_eq!(nearest(&mut arena, Selection::ALL), Some((near, 2.5)));
    arena.despawn(near).unwrap();
    assert_eq!(nearest(&mut arena, Selection::ALL), Some((far, 4.5)));
    let newcomer = arena.add("giant", "blue", 1.0, 0.0);
    assert_eq!(nearest(&mut arena, Selection::ALL), Some((newcomer, 0.0)));
}
