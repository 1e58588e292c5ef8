//! Armies: blocks of units with an order.

use crate::battle::{Battle, Error, Spawn};
use crate::limits::MAX_UNITS;
use crate::rules::{At, Checker, FactionId, KindId, Rules, check};
use crate::state::Order;
use glam::Vec2;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArmyDef {
    faction: String,
    units: BTreeMap<String, f64>,
    center: Option<Vec<f64>>,
    spacing: Option<f64>,
    files: Option<f64>,
    order: Option<OrderDef>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum OrderDef {
    Move(Vec<f64>),
    AttackMove(Vec<f64>),
    Patrol(Vec<f64>),
    AttackGround(Vec<f64>),
    Hunt,
    Hold,
    Stop,
}

#[derive(Clone, Debug)]
pub(super) struct Army {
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
    Vec2::from([x, y].map(|along| check.real(at, along, check::COORDINATE)))
}

impl Army {
    pub fn compile(check: &mut Checker, at: At<'_>, rules: &Rules, def: &ArmyDef) -> Self {
        let (table, counts) = (at.key("units"), check::between(0.0, MAX_UNITS as f64));
        let units = def.units.iter().filter_map(|(name, &count)| {
            Some((
                check.name::<KindId>(table.key(name), &rules.0, name)?,
                check.whole(table.key(name), count, counts) as usize,
            ))
        });
        let units: Vec<_> = units.collect();
        let widest =
            units.iter().map(|(kind, _)| rules.0.kinds[usize::from(kind.0)].radius).fold(0.0, crate::lanes::greater);
        let usual_spacing = if widest > 0.0 { 3.0 * widest } else { 1.0 };
        Self {
            faction: check.name(at.key("faction"), &rules.0, &def.faction).unwrap_or_default(),
            units,
            center: def.center.as_ref().map_or(Vec2::ZERO, |center| point(check, at.key("center"), center)),
            spacing: def
                .spacing
                .map_or(usual_spacing, |spacing| check.real(at.key("spacing"), spacing, check::DISTANCE)),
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
        }
    }

    pub fn len(&self) -> usize {
        self.units.iter().fold(0, |sum: usize, &(_, count)| sum.saturating_add(count))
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

    /// The block faces along the axis nearest to its goal or to `middle`, so that opposed armies mirror each other.
    fn spawns(&self, middle: Vec2) -> impl Iterator<Item = Spawn> {
        let way = self.order.split().1.unwrap_or(middle) - self.center;
        let forward =
            if way.y.abs() > way.x.abs() { Vec2::Y * way.y.signum() } else { Vec2::X * (way.x + 0.0).signum() };
        let len = self.len().max(1);
        let files = self.files.unwrap_or_else(|| (len - 1).isqrt() + 1).min(len);
        let ranks = len.div_ceil(files);
        self.mixed_kinds().into_iter().enumerate().map(move |(place, kind)| {
            let from_middle = |nth: usize, count: usize| (nth as f32 - (count - 1) as f32 / 2.0) * self.spacing;
            // Each rank starts further along, or kinds whose rhythm divides the rank would stand in stripes.
            let (rank, abreast) = (place / files, files.min(len - place / files * files));
            let offset = forward.perp() * from_middle((place % files + 7 * rank) % abreast, abreast)
                - forward * from_middle(rank, ranks);
            let order = self.order.moved(|goal| goal + offset);
            Spawn::new(kind, self.faction).at(self.center + offset).facing(forward).order(order)
        })
    }
}

/// An army hunts once its move is done.
pub(super) fn deploy(armies: &[Army], battle: &mut Battle) -> Result<(), Error> {
    let middle = armies.iter().map(|army| army.center).sum::<Vec2>() / armies.len() as f32;
    let ids = battle.spawn_all(&armies.iter().flat_map(|army| army.spawns(middle)).collect::<Vec<_>>())?;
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
    let before = armies.iter().map(Army::len).sum::<usize>().max(1);
    let stretch = (units as f32 / before as f32).sqrt();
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
        (army.center, army.order) = (army.center * stretch, army.order.moved(|goal| goal * stretch));
        army.files = army.files.map(|files| ((files as f32 * stretch + 0.5) as usize).max(1));
    }
}
