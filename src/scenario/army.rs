//! Armies: blocks of units with an order.

use crate::battle::{Battle, Error, Spawn};
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::rules::{At, Checker, Definition, FactionId, KindId, Rules, check};
use crate::state::Order;
use glam::Vec2;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A block of units.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ArmyDef {
    /// Whose it is. Required.
    faction: Option<String>,
    /// How many there are of each kind, mixed evenly through the block. Required.
    units: Option<BTreeMap<String, f64>>,
    /// The middle of the block, as `[x, y]`. Default: the origin.
    center: Option<Vec<f64>>,
    /// Between neighbours' centres. Default: 3 times the largest radius.
    spacing: Option<f64>,
    /// How many stand abreast. Default: enough for a square.
    files: Option<f64>,
    /// What it does. Default: hunt.
    order: Option<OrderDef>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum OrderDef {
    /// Walks to `[x, y]` past any enemy, then hunts.
    Move(Vec<f64>),
    /// Walks to `[x, y]` and fights on the way, then hunts.
    AttackMove(Vec<f64>),
    /// Walks to `[x, y]` and back, and fights on the way.
    Patrol(Vec<f64>),
    /// Fires at the ground at `[x, y]`.
    AttackGround(Vec<f64>),
    /// Goes for the nearest enemy, however far.
    Hunt,
    /// Stays put, and fights what is in range.
    Hold,
    /// Waits until it notices an enemy.
    Stop,
}

#[derive(Clone, Debug)]
pub(crate) struct Army {
    pub faction: FactionId,
    pub units: Vec<(KindId, usize)>,
    pub center: Vec2,
    pub spacing: f32,
    /// How many stand abreast. `None` makes a square.
    pub files: Option<usize>,
    pub order: Order,
}

fn point(check: &mut Checker, at: At<'_>, coordinates: &[f64]) -> Vec2 {
    let &[x, y] = coordinates else {
        check.refuse(at, "give a point as [x, y]");
        return Vec2::ZERO;
    };
    let point = Vec2::from([x, y].map(|along| check.real(at, along, check::COORDINATE)));
    // A refused coordinate comes back at the world's edge, where the army would be refused once more.
    if x.abs() <= MAX_COORDINATE.into() && y.abs() <= MAX_COORDINATE.into() { point } else { Vec2::ZERO }
}

impl Army {
    /// A square at the origin that hunts.
    pub fn new(rules: &Rules, faction: FactionId, mut units: Vec<(KindId, usize)>) -> Self {
        // Rules with problems may lack the kind.
        let def = |kind: KindId| rules.0.kinds.get(kind.index());
        // This order settles who stands where, which renaming a unit should not change.
        units.sort_by_cached_key(|&(kind, count)| {
            let numbers = def(kind).into_iter().flat_map(|def| std::iter::once(&def.radius).chain(&def.stats));
            let weapons = def(kind).into_iter().flat_map(|def| &def.weapons).map(|&at| &rules.0.weapons[at as usize]);
            let reach = weapons.flat_map(|it| [it.range, rules.0.damages[it.damage as usize].amount.most]);
            (count, numbers.copied().chain(reach).map(f32::to_bits).collect::<Vec<_>>())
        });
        let widest = units.iter().filter_map(|&(kind, _)| Some(def(kind)?.radius)).fold(0.0, crate::lanes::greater);
        let spacing = if widest > 0.0 { 3.0 * widest } else { 1.0 };
        Self { faction, units, center: Vec2::ZERO, spacing, files: None, order: Order::Hunt }
    }

    pub(super) fn compile(check: &mut Checker, at: At<'_>, rules: &Rules, def: &ArmyDef) -> Self {
        let (table, counts) = (at.key("units"), check::between(0.0, MAX_UNITS as f64));
        let units = check.required(table, def.units.as_ref()).into_iter().flatten().filter_map(|(name, &count)| {
            Some((
                check.name::<KindId>(table.key(name), &rules.0, name)?,
                check.whole(table.key(name), count, counts) as usize,
            ))
        });
        let units = units.collect();
        let faction = check.required(at.key("faction"), def.faction.as_ref());
        let faction = faction.and_then(|name| check.name(at.key("faction"), &rules.0, name));
        let usual = Self::new(rules, faction.unwrap_or_default(), units);
        Self {
            center: def.center.as_ref().map_or(Vec2::ZERO, |center| point(check, at.key("center"), center)),
            spacing: def
                .spacing
                .map_or(usual.spacing, |spacing| check.real(at.key("spacing"), spacing, check::DISTANCE)),
            files: def
                .files
                .map(|files| check.whole(at.key("files"), files, check::between(1.0, MAX_UNITS as f64)) as usize),
            order: match &def.order {
                Some(OrderDef::Move(goal)) => Order::Move(point(check, at.key("order"), goal)),
                Some(OrderDef::AttackMove(goal)) => Order::AttackMove(point(check, at.key("order"), goal)),
                Some(OrderDef::Patrol(goal)) => Order::Patrol(point(check, at.key("order"), goal)),
                Some(OrderDef::AttackGround(goal)) => Order::AttackGround(point(check, at.key("order"), goal)),
                Some(OrderDef::Hunt) | None => Order::Hunt,
                Some(OrderDef::Hold) => Order::Hold,
                Some(OrderDef::Stop) => Order::Stop,
            },
            ..usual
        }
    }

    pub fn len(&self) -> usize {
        self.units.iter().fold(0, |sum: usize, &(_, count)| sum.saturating_add(count))
    }

    /// Whether its ranks stay within the world, at the start and at the goal, whichever way it faces.
    pub(super) fn fits_the_world(&self, scatter: f32) -> bool {
        let (files, ranks) = self.shape();
        let reach = (files.max(ranks) - 1) as f32 / 2.0 * self.spacing + scatter;
        let mut places = std::iter::once(self.center).chain(self.order.split().1);
        places.all(|place| (place.abs() + reach).cmple(Vec2::splat(MAX_COORDINATE)).all())
    }

    /// The kinds in marching order, each spread evenly through the whole.
    fn mixed_kinds(&self) -> Vec<KindId> {
        let shares = self
            .units
            .iter()
            .flat_map(|&(kind, count)| (0..count).map(move |nth| ((nth as f64 + 0.5) / count as f64, kind)));
        let mut shares: Vec<_> = shares.collect();
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        shares.into_iter().map(|(_, kind)| kind).collect()
    }

    /// How many files and ranks it has.
    fn shape(&self) -> (usize, usize) {
        let len = self.len().max(1);
        let files = self.files.unwrap_or_else(|| (len - 1).isqrt() + 1).min(len);
        (files, len.div_ceil(files))
    }

    /// From its front rank's edge to its last one's.
    pub fn depth(&self) -> f32 {
        (self.shape().1 as f32 - 1.0 / 3.0) * self.spacing
    }

    /// The block faces along the axis nearest to its goal or to `middle`, so that opposed armies mirror each other.
    fn spawns(&self, middle: Vec2, scatter: f32, mut rng: fastrand::Rng) -> impl Iterator<Item = Spawn> {
        let way = self.order.split().1.unwrap_or(middle) - self.center;
        let forward =
            if way.y.abs() > way.x.abs() { Vec2::Y * way.y.signum() } else { Vec2::X * (way.x + 0.0).signum() };
        let (len, (files, ranks)) = (self.len(), self.shape());
        self.mixed_kinds().into_iter().enumerate().map(move |(place, kind)| {
            let from_middle = |nth: usize, count: usize| (nth as f32 - (count - 1) as f32 / 2.0) * self.spacing;
            // Each rank starts further along, or kinds whose rhythm divides the rank would stand in stripes.
            let (rank, abreast) = (place / files, files.min(len - place / files * files));
            let offset = forward.perp() * from_middle((place % files + 7 * rank) % abreast, abreast)
                - forward * from_middle(rank, ranks);
            let order = self.order.moved(|goal| goal + offset);
            let stray = (Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0) * scatter;
            Spawn::new(kind, self.faction).at(self.center + offset + stray).facing(forward).order(order)
        })
    }
}

pub(super) fn deploy(armies: &[Army], battle: &mut Battle) -> Result<(), Error> {
    deploy_loosely(armies, battle, 0.0, 0)
}

/// An army hunts once its move is done.
pub(super) fn deploy_loosely(armies: &[Army], battle: &mut Battle, scatter: f32, seed: u64) -> Result<(), Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let middle = armies.iter().map(|army| army.center).sum::<Vec2>() / armies.len() as f32;
    let ids = battle
        .spawn_all(&armies.iter().flat_map(|army| army.spawns(middle, scatter, rng.fork())).collect::<Vec<_>>())?;
    let mut rest = &ids[..];
    for army in armies {
        let members = rest.split_off(..army.len()).unwrap_or_default();
        if matches!(army.order, Order::Move(_) | Order::AttackMove(_)) {
            battle.queue_order(members, Order::Hunt)?;
        }
    }
    Ok(())
}

pub(super) fn rescale(armies: &mut [Army], units: usize) {
    let stretch = (units as f32 / armies.iter().map(Army::len).sum::<usize>().max(1) as f32).sqrt();
    for army in &mut *armies {
        (army.center, army.order) = (army.center * stretch, army.order.moved(|goal| goal * stretch));
        army.files = army.files.map(|files| ((files as f32 * stretch + 0.5) as usize).max(1));
    }
    recount(armies.iter_mut().collect(), units);
}

/// Brings the armies to this many units in all, in the same proportions, or evenly if they have none yet.
pub(super) fn recount(mut armies: Vec<&mut Army>, units: usize) {
    if armies.iter().all(|army| army.len() == 0) {
        armies.iter_mut().flat_map(|army| &mut army.units).for_each(|(_, count)| *count = 1);
    }
    let before = armies.iter().map(|army| army.len()).sum();
    // Rounding running totals makes the counts add up exactly.
    let scaled = |count: usize, of: usize, to: usize| {
        ((2 * count as u64 * to as u64 + of as u64) / (2 * of.max(1) as u64)) as usize
    };
    let mut so_far = 0;
    for army in armies {
        let old_len = army.len();
        let new_len = scaled(so_far + old_len, before, units) - scaled(so_far, before, units);
        so_far += old_len;
        let mut counted = 0;
        for (_, count) in &mut army.units {
            let start = scaled(counted, old_len, new_len);
            counted += *count;
            *count = scaled(counted, old_len, new_len) - start;
        }
    }
}
