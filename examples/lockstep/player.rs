//! Stands in for a person at the controls. Only its own process knows what it will do.

use maniple::{Battle, Command, FactionId, KindId, Order, Spawn, Vec2, vec2};

const ARMY: usize = 60;
const KINDS: [&str; 5] = ["swordsman", "cleaver", "archer", "mage", "banner"];

pub struct Player {
    faction: FactionId,
    base: Vec2,
    kinds: Vec<KindId>,
    whims: fastrand::Rng,
}

impl Player {
    pub fn new(battle: &Battle, name: &str) -> anyhow::Result<Self> {
        let (rules, (base, seed)) = (battle.rules(), if name == "red" { (-25.0, 1) } else { (25.0, 2) });
        let kinds = KINDS.iter().map(|kind| rules.unit(kind)).collect::<Result<_, _>>()?;
        Ok(Self { faction: rules.faction(name)?, base: vec2(base, 0.0), kinds, whims: fastrand::Rng::with_seed(seed) })
    }

    /// About twice a second: clears its dead away, calls up reinforcements, and sends half of the army somewhere.
    pub fn commands(&mut self, battle: &Battle) -> Vec<Command> {
        if self.whims.u32(..15) > 0 {
            return Vec::new();
        }
        let own = battle.units().filter(|unit| unit.faction() == self.faction);
        let (living, dead): (Vec<_>, Vec<_>) = own.partition(|unit| unit.is_alive());
        let spawns = (living.len()..ARMY).take(10).map(|_| self.recruit()).collect();
        let squad = living.iter().map(|unit| unit.id()).filter(|_| self.whims.bool()).collect();
        vec![
            Command::Despawn { units: dead.iter().map(|unit| unit.id()).collect() },
            Command::Spawn { spawns },
            Command::Order { units: squad, order: Order::AttackMove(self.near(Vec2::ZERO)) },
        ]
    }

    fn recruit(&mut self) -> Spawn {
        let kind = self.kinds[self.whims.u32(..self.kinds.len() as u32) as usize];
        Spawn::new(kind, self.faction).at(self.near(self.base))
    }

    fn near(&mut self, center: Vec2) -> Vec2 {
        center + (vec2(self.whims.f32(), self.whims.f32()) - 0.5) * 16.0
    }
}
