//! One command of each variant of format version 1, and what each must bring about. `kept/` has their bytes.

use maniple::def::{Channel, Control, Movement};
use maniple::{
    Battle, BuffApplication, Command, Config, Damage, DamageSource, Immunity, Mover, Order, PoolId, PoolSwitch,
    Relation, Rules, Selection, SightMask, Source, Spawn, StatId, Target, Trait, UnitId, vec2,
};

pub struct Step {
    pub command: Command,
    /// Whether the battle is as it should be just after the command.
    pub has_worked: Box<dyn Fn(&mut Battle) -> bool>,
}

macro_rules! steps {
    (|$battle:ident, $unit:ident| $($Variant:ident $fields:tt => $holds:expr;)*) => {
        vec![$(Step {
            command: Command::$Variant $fields,
            has_worked: Box::new(move |$battle| {
                #[allow(unused_variables, reason = "a few look at the battle alone")]
                let $unit = |id| $battle.unit(id).unwrap();
                $holds
            }),
        }),*]
    };
}

/// Has every sort of modifier, trait and immunity.
fn relic(rules: &Rules) -> anyhow::Result<Source> {
    let acid = rules.damage_type("acid")?;
    let source = Source::default()
        .plus(rules.stat("strength")?, 4.0)
        .increase(rules.stat("max_grit")?, 0.5)
        .multiply(StatId::MOVE_SPEED, 2.0)
        .set(rules.stat("resist_acid")?, 0.25, -7)
        .tag(rules.tag("undead")?)
        .tag(rules.tag("beast")?)
        .immune_to(Immunity::Damage(acid))
        .immune_to(Immunity::Control(Control::Sleep))
        .immune_to(Immunity::Buff(rules.buff("poison")?));
    let traits = [
        Trait::Movement(Movement::Hover),
        Trait::ArmorType(rules.armor_type("bark")?),
        Trait::AttackType(rules.attack_type("siege")?),
        Trait::DamageType(acid),
        Trait::CanAct(true),
        Trait::CanMove(false),
        Trait::CanAttack(false),
        Trait::CanCast(true),
        Trait::Invulnerable(false),
        Trait::Stealth(true),
        Trait::Detection(true),
    ];
    Ok(traits.into_iter().zip(300..).fold(source, |source, (value, priority)| source.with_trait(value, priority)))
}

/// For a new battle under the rules of the kept replay.
pub fn script(rules: &Rules) -> anyhow::Result<Vec<Step>> {
    let (red, blue, green) = (rules.faction("red")?, rules.faction("blue")?, rules.faction("green")?);
    let (grit, acid, bark) = (rules.pool("grit")?, rules.damage_type("acid")?, rules.armor_type("bark")?);
    let (ward, chill, poison) = (rules.buff("ward")?, rules.buff("chill")?, rules.buff("poison")?);
    let (mine, blizzard, barrage) = (rules.ability("mine")?, rules.ability("blizzard")?, rules.ability("barrage")?);
    let (bow, beast, plating) = (rules.item("bow")?, rules.tag("beast")?, rules.upgrade("plating")?);
    let (strength, rogue) = (rules.stat("strength")?, rules.unit("rogue")?);

    let kinds = ["knight", "sapper", "mage", "mage", "rogue", "imp", "ogre", "soldier", "soldier"];
    let spawns = kinds.into_iter().zip(0..).map(|(kind, nth)| {
        let spawn = Spawn::new(rules.unit(kind).unwrap(), if nth < 6 { red } else { blue });
        let spawn = spawn.at(vec2(nth as f32, 1.0)).user_data(u64::MAX - nth);
        if nth == 0 { spawn.facing(vec2(0.0, -1.0)).level(2).order(Order::Hold) } else { spawn }
    });
    let spawns: Vec<_> = spawns.collect();
    let ids: [UnitId; 9] = Battle::new(rules.clone(), Config::default())?.spawn_all(&spawns)?.try_into().unwrap();
    let [knight, sapper, mage, witch, thief, imp, ogre, soldier, extra] = ids;

    let (here, there, up) = (vec2(7.5, -2.25), vec2(-30.0, 40.0), vec2(0.0, 1.0));
    let orders = [
        (knight, Order::Attack(ogre)),
        (sapper, Order::Stop),
        (mage, Order::Hold),
        (witch, Order::Hunt),
        (thief, Order::Move(here)),
        (imp, Order::AttackMove(there)),
        (ogre, Order::AttackGround(here)),
        (soldier, Order::Patrol(there)),
    ];
    let casts = vec![
        (sapper, mine, Target::Unit(ogre)),
        (mage, blizzard, Target::Point(vec2(4.0, 4.0))),
        (witch, barrage, Target::Direction(up)),
        (thief, rules.ability("vanish")?, Target::Caster),
    ];
    let blow = Damage::new(500.0).of_type(acid).attack_type(rules.attack_type("siege")?).channel(Channel::Ranged);
    let blow = blow.ignoring_armor().source(DamageSource::Splash).by(mage);
    let mask = SightMask::new(vec2(0.0, -4.0), 4.0, 3, &[false, true, false, true, false, false])?;
    let has_grit = move |battle: &Battle, value| battle.unit(sapper).unwrap().pool(grit).unwrap().value == value;
    let sees = move |battle: &mut Battle, point| {
        battle.space().nearest(point, 0.1, Selection::of(blue).seen_by(green)).unwrap().is_some()
    };

    Ok(steps! { |battle, unit|
        Spawn { spawns } => battle.unit_count() == 9 && unit(thief).kind() == rogue && unit(ogre).faction() == blue
            && (unit(knight).level(), unit(knight).user_data(), unit(knight).facing()) == (2, u64::MAX, -up);
        Despawn { units: vec![extra] } => battle.unit(extra).is_none();
        Teleport { moves: vec![(soldier, there)] } => unit(soldier).position() == there;
        SetHome { homes: vec![(ogre, here)] } => unit(ogre).home() == here;
        Withdraw { units: vec![soldier] } => !unit(soldier).is_on_field();
        Deploy { places: vec![(soldier, here)] } => unit(soldier).is_on_field() && unit(soldier).position() == here;
        Order { units: vec![imp], order: Order::Move(there) } => unit(imp).order() == Order::Move(there);
        QueueOrder { units: vec![imp], order: Order::Patrol(here) }
            => unit(imp).queued_orders() == [Order::Patrol(here)];
        OrderEach { orders: orders.to_vec() } => orders.iter().all(|&(id, order)| unit(id).order() == order);
        Restore { units: vec![sapper], pool: grit, amount: 12.5 } => has_grit(battle, 17.5);
        Cast { casts } => has_grit(battle, 9.5) && unit(mage).cast().is_some_and(|cast| cast.ability == blizzard);
        Interrupt { units: vec![sapper] } => unit(sapper).cast().is_none() && has_grit(battle, 17.5);
        Damage { victims: vec![soldier], damage: blow } => !unit(soldier).is_alive();
        Revive { units: vec![soldier], health: 30.0 } => unit(soldier).health() == 30.0;
        Heal { units: vec![soldier], amount: 12.0, healer: Some(ogre) } => unit(soldier).health() == 42.0;
        RunEffect { effect: rules.effect("lesson")?, targets: vec![Target::Caster], by: Some(knight) }
            => unit(knight).experience() == Some((25.0, 40.0));
        ApplyBuff { units: vec![ogre], buff: BuffApplication::new(ward).lasting(2.0).by(soldier) }
            => unit(ogre).buff(ward).is_some_and(|buff| (buff.remaining, buff.applier) == (2.0, Some(soldier)));
        RemoveBuff { units: vec![ogre], buff: ward } => unit(ogre).buff(ward).is_none();
        Spend { units: vec![sapper], pool: grit, amount: 2.0 } => has_grit(battle, 15.5);
        Drain { units: vec![sapper], pool: grit, amount: 0.25 } => has_grit(battle, 15.25);
        SetPool { units: vec![sapper], pool: grit, value: 11.0 } => has_grit(battle, 11.0);
        ResetPool { units: vec![sapper], pool: grit } => has_grit(battle, 5.0);
        SwitchPool { units: vec![sapper], pool: PoolId::MANA, switch: PoolSwitch::Immune, on: true }
            => unit(sapper).pool(PoolId::MANA).unwrap().immune;
        MarkInCombat { units: vec![imp] } => unit(imp).in_combat();
        SetSource { units: vec![sapper], name: "relic".into(), source: relic(rules)? } => {
            let stats = unit(sapper).stats();
            let immunities = [Immunity::Damage(acid), Immunity::Control(Control::Sleep), Immunity::Buff(poison)];
            (stats.get(strength), stats.get(StatId::MOVE_SPEED)) == (4.0, 8.0)
                && unit(sapper).pool(grit).unwrap().max == 30.0
                && (stats.movement(), stats.armor_type()) == (Movement::Hover, bark)
                && stats.has_tag(beast) && stats.has_stealth() && !stats.can_attack()
                && immunities.into_iter().all(|immunity| stats.is_immune(immunity))
        };
        RemoveSource { units: vec![sapper], name: "relic".into() } => !unit(sapper).has_source("relic");
        Equip { units: vec![soldier], item: bow } => unit(soldier).items() == [bow];
        Unequip { units: vec![soldier], item: bow } => unit(soldier).items().is_empty();
        SetTag { units: vec![soldier], tag: beast, tagged: true } => unit(soldier).stats().has_tag(beast);
        SetImmunity { units: vec![soldier], immunity: Immunity::Damage(acid), immune: true }
            => unit(soldier).stats().is_immune(Immunity::Damage(acid));
        SetAbility { units: vec![soldier], ability: mine, granted: true } => unit(soldier).abilities() == [mine];
        SwitchAura { units: vec![knight], buff: chill, on: true } => unit(knight).stats().auras().eq([chill]);
        AddExperience { units: vec![knight], amount: 20.0 } => unit(knight).level() == 3;
        SetLevel { units: vec![knight], level: 4 } => unit(knight).stat(strength) == 25.0;
        SetFaction { units: vec![witch], faction: green } => unit(witch).faction() == green;
        Morph { units: vec![soldier], kind: rogue } => unit(soldier).kind() == rogue;
        SetUpgrade { faction: blue, upgrade: plating, level: 3 } => unit(ogre).stat(StatId::ARMOR) == 30.0;
        SetParent { units: vec![imp], parent: Some(ogre) } => unit(imp).parent() == Some(ogre);
        SetRelation { a: green, b: red, relation: Relation::Neutral }
            => battle.relation(red, green) == Some(Relation::Neutral);
        AddThreat { units: vec![ogre], rival: sapper, amount: 6.5 } => unit(ogre).threat().contains(&(sapper, 6.5));
        SetSight { faction: green, mask: Some(mask) } => sees(battle, here) && !sees(battle, vec2(6.0, 1.0));
        SetMover { units: vec![imp], mover: Mover::Host } => unit(imp).mover() == Mover::Host;
        SetMoverOfAll { mover: Mover::Host } => battle.units().all(|unit| unit.mover() == Mover::Host);
        // The same for every row, since the order of rows may change.
        SetPositions { x: vec![there.x; 8], y: vec![there.y; 8] }
            => battle.units().all(|unit| unit.position() == there);
        SetFacings { x: vec![0.0; 8], y: vec![2.0; 8] } => battle.units().all(|unit| unit.facing() == up);
        Face { facings: vec![(ogre, -up)] } => unit(ogre).facing() == -up;
    })
}
