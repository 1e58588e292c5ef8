//! Where each workload's units stand.

use super::army::{self, Army};
use crate::battle::{Battle, Error, Spawn};
use crate::rules::{FactionId, KindId, Rules, Source, StatId};
use crate::state::{Order, UnitId};
use glam::Vec2;

pub(super) const BUNDLED: &str = "the bundled rules are tested";
const SPACING: f32 = 1.5;
/// Of every twenty units, how many are of each kind.
const MIX: [(&str, usize); 5] = [("swordsman", 8), ("cleaver", 2), ("archer", 6), ("mage", 3), ("banner", 1)];

fn mix(rules: &Rules, mix: &[(&str, usize)]) -> Vec<(KindId, usize)> {
    mix.iter().map(|&(name, count)| (rules.unit(name).expect(BUNDLED), count)).collect()
}

/// The usual mix, with a tenth given over to another kind.
fn mix_with(rules: &Rules, tenth: &str) -> Vec<(KindId, usize)> {
    mix(rules, &[("swordsman", 7), ("cleaver", 2), ("archer", 5), (tenth, 2), ("mage", 3), ("banner", 1)])
}

fn red_and_blue(rules: &Rules) -> [FactionId; 2] {
    ["red", "blue"].map(|name| rules.faction(name).expect(BUNDLED))
}

/// A square of posts, in blocks of ten by ten that belong to each faction in turn.
#[derive(Debug)]
pub(super) struct Board {
    kinds: Vec<KindId>,
    factions: Vec<FactionId>,
    pub side: usize,
}

impl Board {
    fn new(posts: usize, mix: &[(KindId, usize)], factions: &[FactionId]) -> Self {
        let kinds = mix.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count)).collect();
        Self { kinds, factions: factions.into(), side: posts.saturating_sub(1).isqrt() + 1 }
    }

    pub fn of_brawl(units: usize, rules: &Rules) -> Self {
        Self::new(units, &mix(rules, &MIX), &red_and_blue(rules))
    }

    pub fn position(&self, post: usize) -> Vec2 {
        Vec2::new((post % self.side) as f32, (post / self.side) as f32) * SPACING
    }

    pub fn spawn(&self, post: usize) -> Spawn {
        let (column, row) = (post % self.side, post / self.side);
        let faction = self.factions[(column / 10 + row / 10 * (self.factions.len() / 2)) % self.factions.len()];
        Spawn::new(self.kinds[(7 * column + 3 * row) % self.kinds.len()], faction).at(self.position(post))
    }

    fn fill(&self, units: usize, battle: &mut Battle) -> Result<Vec<UnitId>, Error> {
        battle.spawn_all(&(0..units).map(|post| self.spawn(post)).collect::<Vec<_>>())
    }
}

pub(super) fn brawl(units: usize, battle: &mut Battle) -> Result<Vec<UnitId>, Error> {
    Board::of_brawl(units, battle.rules()).fill(units, battle)
}

/// Two blocks that face each other across a gap, each `slenderness` times wider than deep.
fn two_armies(units: usize, mix: &[(KindId, usize)], slenderness: usize, gap: f32, rules: &Rules) -> [Army; 2] {
    let files = (units / 2 * slenderness).isqrt().max(1);
    let offset = (gap + (units / 2).div_ceil(files) as f32 * SPACING) / 2.0;
    let army = |faction| Army {
        faction,
        units: mix.into(),
        center: Vec2::ZERO,
        spacing: SPACING,
        files: None,
        order: Order::Stop,
    };
    let mut armies = red_and_blue(rules).map(army);
    army::rescale(&mut armies, units);
    for (army, center) in armies.iter_mut().zip([Vec2::NEG_Y * offset, Vec2::Y * offset]) {
        (army.center, army.files) = (center, Some(files));
    }
    armies
}

pub(super) fn front(units: usize, battle: &mut Battle) -> Result<(), Error> {
    let mut armies = two_armies(units, &mix(battle.rules(), &MIX), 40, 40.0, battle.rules());
    armies.iter_mut().for_each(|army| army.order = Order::AttackMove(-army.center));
    army::deploy(&armies, battle)
}

pub(super) fn idle(units: usize, battle: &mut Battle) -> Result<(), Error> {
    army::deploy(&two_armies(units, &mix_with(battle.rules(), "lookout"), 1, 80.0, battle.rules()), battle)
}

pub(super) fn siege(units: usize, battle: &mut Battle) -> Result<(), Error> {
    const UNITS_PER_KEEP: usize = 500;
    /// Each keep stands in the middle of a plot this many posts across, and clears those within `CLEARING`.
    const PLOT: usize = 27;
    const CLEARING: f32 = 12.75;
    let (rules, keeps, scouts) = (battle.rules(), units / UNITS_PER_KEEP, (units / 100).min(10));
    let (sides, plots_across) = (red_and_blue(rules), keeps.saturating_sub(1).isqrt() + 1);
    let board = Board::new((plots_across * PLOT).pow(2), &mix_with(rules, "artillery"), &sides);
    let keep_at = |plot: usize| {
        (Vec2::new((plot % plots_across) as f32, (plot / plots_across) as f32) + 0.5) * (PLOT as f32 * SPACING)
    };
    let is_clear = |&post: &usize| {
        let plot = post / board.side / PLOT * plots_across + post % board.side / PLOT;
        plot >= keeps || board.position(post).distance(keep_at(plot)) > CLEARING
    };
    let [keep, scout] = ["keep", "archer"].map(|name| rules.unit(name).expect(BUNDLED));
    let mut spawns: Vec<_> =
        (0..).filter(is_clear).take(units - keeps - scouts).map(|post| board.spawn(post)).collect();
    spawns.extend((0..keeps).map(|plot| Spawn::new(keep, sides[plot % 2]).at(keep_at(plot))));
    spawns.extend(
        (0..scouts)
            .map(|nth| Spawn::new(scout, sides[nth % 2]).at(crate::lanes::direction_at(nth as f32 * 0.6) * 50_000.0)),
    );
    battle.spawn_all(&spawns).map(drop)
}

pub(super) fn blob(units: usize, battle: &mut Battle) -> Result<(), Error> {
    let (rules, piled) = (battle.rules(), units / 10);
    let board = Board::new(units - piled, &mix(rules, &MIX[..4]), &[red_and_blue(rules)[0]; 2]);
    let middle = Vec2::splat(board.side as f32 * SPACING / 2.0);
    let position = |post| if post < units - piled { board.position(post) - middle } else { Vec2::ZERO };
    let spawns: Vec<_> =
        (0..units).map(|post| board.spawn(post).at(position(post)).order(Order::Move(Vec2::ZERO))).collect();
    battle.spawn_all(&spawns).map(drop)
}

pub(super) fn arcana(units: usize, battle: &mut Battle) -> Result<(), Error> {
    let rules = battle.rules().clone();
    let ids = Board::new(units, &mix(&rules, &MIX), &rules.all().collect::<Vec<_>>()).fill(units, battle)?;
    for name in ["well_fed", "drilled", "attuned"] {
        battle.apply_buff(&ids, rules.buff(name).expect(BUNDLED))?;
    }
    // One of each ten, at a place that shifts so that every kind gets its share.
    let geared = ids.iter().enumerate().filter(|&(nth, _)| (nth + nth / 10) % 10 == 0);
    for (nth, &unit) in geared {
        let quality = nth as f32 / units as f32;
        let gear =
            Source::default().plus(StatId::ARMOR, 1.0 + 2.0 * quality).plus(StatId::DAMAGE_BONUS, 3.0 - 2.0 * quality);
        battle.set_source(&[unit], "gear", gear)?;
    }
    Ok(())
}
