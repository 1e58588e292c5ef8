//! The vector damage pipeline, held to a plain scalar one in `f64`.

use crate::stage::{AWKWARD_COUNTS, seeded};
use maniple::def::*;
use maniple::{Battle, Config, Damage, EventKinds, Rules, Spawn, UnitId};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

const ARMOR_TYPES: [&str; 3] = ["light", "medium", "heavy"];

#[derive(Clone, Debug)]
struct Game {
    model: ArmorModel,
    k: f64,
    base: f64,
    negative_base: Option<f64>,
    floor: Option<f64>,
    stages: Vec<Stage>,
    rounding: Rounding,
    minimum: f64,
    resistance_cap: f64,
    matrix: [f64; 3],
}

#[derive(Clone, Debug)]
struct Attack {
    amount: f32,
    damage_type: &'static str,
    channel: Channel,
    crits: bool,
    ignores_armor: bool,
    penetration: f64,
    /// What is added to the hit, and what it is then increased by.
    physical_power: (f64, f64),
    spell_power: (f64, f64),
}

#[derive(Clone, Debug)]
struct Victim {
    armor: f64,
    armor_type: usize,
    resist_all: f64,
    resist_physical: f64,
    resist_fire: f64,
    shield: f64,
}

impl Game {
    fn through_armor(&self, amount: f64, armor: f64, penetration: f64) -> f64 {
        let armor = armor.max(self.floor.unwrap_or(f64::NEG_INFINITY));
        let armor = if armor > 0.0 { armor * (1.0 - penetration) } else { armor };
        match (self.model, self.negative_base) {
            (_, Some(base)) if armor < 0.0 => amount * (2.0 - base.powf(-armor)),
            (ArmorModel::Flat, _) => (amount - armor).max(0.0),
            (ArmorModel::Exponential, _) => amount * self.base.powf(armor),
            _ if armor < 0.0 => amount * (2.0 - self.k / (self.k - armor)),
            _ => amount * self.k / (self.k + armor),
        }
    }

    fn round(&self, amount: f64) -> f64 {
        match self.rounding {
            Rounding::Nearest => (amount + 0.5).floor(),
            Rounding::Down => amount.floor(),
            _ => amount,
        }
    }

    /// The damage to health before rounding, and the least that it may be. Wears down the victim's shield.
    fn strike(&self, attack: &Attack, victim: &mut Victim) -> (f64, f64) {
        let mitigated = attack.damage_type != "true";
        let physical = attack.damage_type == "physical";
        let mut amount = f64::from(attack.amount) * if attack.crits { 2.0 } else { 1.0 };
        if mitigated {
            let (add, increase) =
                if attack.channel == Channel::Magic { attack.spell_power } else { attack.physical_power };
            amount = (amount + add) * (1.0 + increase);
        }
        let mut least = self.minimum.min(amount);
        if mitigated {
            let resistance = victim.resist_all + if physical { victim.resist_physical } else { victim.resist_fire };
            amount *= 1.0 - resistance.min(self.resistance_cap);
        }
        for stage in &self.stages {
            match stage {
                Stage::Matrix if mitigated => amount *= self.matrix[victim.armor_type],
                Stage::Armor if physical && !attack.ignores_armor => {
                    amount = self.through_armor(amount, victim.armor, attack.penetration);
                }
                Stage::Absorb if victim.shield > 0.0 => {
                    // The shield takes the minimum in health's place, and only a hit that breaks it carries on.
                    amount = amount.max(std::mem::take(&mut least));
                    let absorbed = amount.min(victim.shield);
                    (amount, victim.shield) = (amount - absorbed, victim.shield - absorbed);
                    if amount == 0.0 && absorbed > 0.0 {
                        break;
                    }
                }
                _ => {}
            }
        }
        (amount, least)
    }

    fn rules(&self, attack: &Attack, victims: &[Victim]) -> Rules {
        let mut armor = ArmorDef::default().model(self.model);
        (armor.negative_base, armor.floor) = (self.negative_base, self.floor);
        armor.k = (self.model == ArmorModel::Ratio).then_some(self.k);
        armor.base = (self.model == ArmorModel::Exponential).then_some(self.base);
        let tuning = TuningDef::default()
            .armor(armor)
            .stage_order(self.stages.clone())
            .rounding(self.rounding)
            .minimum_damage(self.minimum)
            .caps(CapsDef::default().resistance(self.resistance_cap));
        let mut def =
            RulesDef::default().tuning(tuning).faction("red", FactionDef::default()).unit("attacker", attack.dealer());
        for (armor_type, multiplier) in ARMOR_TYPES.into_iter().zip(self.matrix) {
            def = def.matrix_cell("normal", armor_type, multiplier);
        }
        def.units.extend(victims.iter().enumerate().map(|(nth, victim)| (format!("victim{nth}"), victim.def())));
        Rules::new(&def).unwrap()
    }
}

impl Attack {
    fn dealer(&self) -> UnitDef {
        let powers = [("physical_power", self.physical_power), ("spell_power", self.spell_power)];
        let modifiers = powers.map(|(stat, (add, increase))| {
            [ModifierDef::default().stat(stat).adding(add), ModifierDef::default().stat(stat).increase(increase)]
        });
        UnitDef::default()
            .stat("crit_chance", f64::from(self.crits))
            .stat("armor_penetration", self.penetration)
            .modifiers(modifiers.concat())
    }

    fn damage(&self, rules: &Rules, attacker: UnitId) -> Damage {
        let damage_type = rules.damage_type(self.damage_type).unwrap();
        let damage = Damage::new(self.amount).of_type(damage_type).channel(self.channel).by(attacker);
        if self.ignores_armor { damage.ignoring_armor() } else { damage }
    }
}

impl Victim {
    fn def(&self) -> UnitDef {
        let def = UnitDef::default()
            .pool("health", PoolDef::default().max(1e6))
            .armor_type(ARMOR_TYPES[self.armor_type])
            .stat("armor", self.armor)
            .stat("resist_all", self.resist_all)
            .stat("resist_physical", self.resist_physical)
            .stat("resist_fire", self.resist_fire);
        if self.shield > 0.0 { def.pool("shield", PoolDef::default().max(self.shield)) } else { def }
    }
}

fn zero_or(range: std::ops::Range<f64>) -> impl Strategy<Value = f64> + Clone {
    prop_oneof![1 => Just(0.0), 2 => range]
}

prop_compose! {
    fn game()(
        model in select(&[ArmorModel::Ratio, ArmorModel::Flat, ArmorModel::Exponential][..]),
        (k, base) in (5.0..200.0, 0.85..0.99),
        negative_base in option::weighted(0.3, 0.85..0.99),
        floor in option::weighted(0.3, -8.0..0.0),
        stages in Just(vec![Stage::Matrix, Stage::Armor, Stage::Absorb]).prop_shuffle(),
        rounding in select(&[Rounding::Nearest, Rounding::Down, Rounding::None][..]),
        minimum in select(&[0.0, 0.5, 1.0, 7.0][..]),
        resistance_cap in 0.3..1.0,
        matrix in [zero_or(0.1..2.0), zero_or(0.1..2.0), zero_or(0.1..2.0)],
    ) -> Game {
        Game { model, k, base, negative_base, floor, stages, rounding, minimum, resistance_cap, matrix }
    }
}

prop_compose! {
    fn attack()(
        amount in prop_oneof![0.01f32..3.0, 3f32..400.0, (1..200u8).prop_map(f32::from)],
        damage_type in select(&["physical", "physical", "physical", "fire", "true"][..]),
        channel in select(&[Channel::Melee, Channel::Ranged, Channel::Magic][..]),
        crits in any::<bool>(),
        ignores_armor in proptest::bool::weighted(0.15),
        penetration in zero_or(0.0..1.0),
        physical_power in (zero_or(0.0..20.0), zero_or(-0.5..1.0)),
        spell_power in (zero_or(0.0..20.0), zero_or(-0.5..1.0)),
    ) -> Attack {
        Attack { amount, damage_type, channel, crits, ignores_armor, penetration, physical_power, spell_power }
    }
}

prop_compose! {
    fn victim()(
        armor in prop_oneof![zero_or(-10.0..0.0), 0.0..30.0, 0.0..300.0],
        armor_type in 0..ARMOR_TYPES.len(),
        [resist_all, resist_physical, resist_fire] in proptest::array::uniform3(zero_or(-0.5..0.7)),
        shield in zero_or(1.0..300.0),
    ) -> Victim {
        Victim { armor, armor_type, resist_all, resist_physical, resist_fire, shield }
    }
}

/// Deals one batch, in which `struck` may name a victim many times, and compares every hit.
fn compare(
    game: &Game,
    attack: &Attack,
    mut victims: Vec<Victim>,
    mut struck: Vec<usize>,
) -> Result<(), TestCaseError> {
    let rules = game.rules(attack, &victims);
    let mut battle = Battle::new(rules.clone(), Config { events: EventKinds::HITS, ..Config::default() }).unwrap();
    let mut spawn =
        |kind: &str| battle.spawn(Spawn::new(rules.unit(kind).unwrap(), rules.faction("red").unwrap())).unwrap();
    let ids: Vec<_> = (0..victims.len()).map(|nth| spawn(&format!("victim{nth}"))).collect();
    let damage = attack.damage(&rules, spawn("attacker"));
    battle.damage(&struck.iter().map(|&nth| ids[nth]).collect::<Vec<_>>(), damage).unwrap();
    battle.step();

    prop_assert_eq!(battle.events().hits().len(), struck.len());
    struck.sort_unstable();
    let mut health = vec![1e6; victims.len()];
    for (hit, nth) in battle.events().hits().iter().zip(struck) {
        let shield = victims[nth].shield;
        let (amount, least) = game.strike(attack, &mut victims[nth]);
        let absorbed = shield - victims[nth].shield;
        // The engine works in `f32`, so an amount this near to a rounding step may go either way.
        let slack = 1e-3 + 1e-5 * (amount + absorbed);
        let [low, high] = [amount - slack, amount + slack].map(|amount| game.round(amount).max(least));
        prop_assert_eq!((hit.unit.id, hit.crit), (ids[nth], attack.crits));
        prop_assert!((low - 1e-5..=high + 1e-5).contains(&hit.applied.into()), "{low} to {high} is due: {hit:?}");
        prop_assert!((f64::from(hit.absorbed) - absorbed).abs() <= slack, "{absorbed} is absorbed: {hit:?}");
        health[nth] -= f64::from(hit.applied);
    }
    for (id, health) in ids.into_iter().zip(health) {
        prop_assert!((battle.unit(id).unwrap().health() - health).abs() < 1e-3);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn one_hit_on_each_victim_agrees_with_the_oracle(
        game in game(),
        attack in attack(),
        victims in select(&AWKWARD_COUNTS[..]).prop_flat_map(|count| vec(victim(), count)),
    ) {
        let struck = (0..victims.len()).rev().collect();
        compare(&game, &attack, victims, struck)?;
    }

    #[test]
    fn many_hits_on_a_few_victims_agree_with_the_oracle(
        game in game(),
        attack in attack(),
        victims in vec(victim(), 5),
        struck in select(&AWKWARD_COUNTS[..]).prop_flat_map(|count| vec(0..5usize, count)),
    ) {
        compare(&game, &attack, victims, struck)?;
    }
}
