//! `maniple duel`.

use crate::Answer;
use crate::options::Trials;
use crate::records;
use crate::terminal::{bold, counted, name, number, percent, printable, table};
use anyhow::Result;
use maniple::design::{self, Budget, DUEL_SECONDS, HitCase, HitStage, Matchup, Project, Sides, Spread, WeaponHit};
use maniple::{KindId, Rules};
use serde_json::{Value, json};
use std::fmt::Write;
use std::path::PathBuf;

const CASES: [(HitCase, &str); 3] =
    [(HitCase::Lowest, "Lowest"), (HitCase::Highest, "Highest"), (HitCase::Critical, "Critical")];

/// Explain a hit stage by stage, and measure hits to kill, damage per second and time to kill
///
/// Each unit in turn attacks the other, which stands still and uses no weapon, ability or aura. Then they fight.
#[derive(clap::Args)]
pub struct Duel {
    /// A file of rules
    file: PathBuf,
    /// The name of a unit
    a: String,
    /// The name of its opponent
    b: String,
    #[command(flatten)]
    trials: Trials,
}

/// What one unit does to the other.
struct Attack<'a> {
    rules: &'a Rules,
    names: [&'a str; 2],
    /// For each weapon, its hit in each of the [`CASES`].
    weapons: Vec<[WeaponHit; 3]>,
    measured: design::Duel,
}

impl Duel {
    pub fn execute(&self) -> Result<Answer> {
        self.trials.cores.engage()?;
        let rules = Project::open(&self.file)?.rules;
        let (a, b, [sides, reversed]) = (rules.unit(&self.a)?, rules.unit(&self.b)?, self.trials.sides(&rules)?);
        let mut attacks = vec![self.attack(&rules, &sides, [a, b])?];
        if a != b || self.trials.are_partisan() {
            attacks.push(self.attack(&rules, &reversed, [b, a])?);
        }
        let record = Matchup::of_kinds(&sides, [a, b], Budget::Count(1))?.fight(self.trials.seeds(), || ())?;
        let names = [self.a.as_str(), self.b.as_str()];

        let mut text = String::new();
        attacks.iter().try_for_each(|attack| attack.describe(&mut text))?;
        writeln!(text, "{}\n", bold("Both fight, from out of range"))?;
        text += &records::details(&[(names.into(), record.clone())]);
        let attacks: Vec<_> = attacks.iter().map(Attack::json).collect();
        Ok(Answer { text, json: json!({ "attacks": attacks, "fight": records::json(&names, &record) }) })
    }

    fn attack<'a>(&self, rules: &'a Rules, sides: &Sides, kinds: [KindId; 2]) -> Result<Attack<'a>> {
        let [lowest, highest, critical] = CASES.map(|(case, _)| sides.explain(kinds, case));
        let weapons = lowest?.into_iter().zip(highest?).zip(critical?).map(|((a, b), c)| [a, b, c]).collect();
        let measured = sides.duel(kinds, self.trials.seeds())?;
        Ok(Attack { rules, names: kinds.map(|kind| name(rules, kind)), weapons, measured })
    }
}

/// A stage's name, the number that acts there, and that number in words.
fn label(stage: HitStage) -> (&'static str, Option<f32>, String) {
    match stage {
        HitStage::Roll => ("roll", None, "with damage_bonus".into()),
        HitStage::Bonuses => ("bonuses", None, "further parts, and tags".into()),
        HitStage::Crit(factor) => ("crit", Some(factor), format!("x {}", number(factor))),
        HitStage::Power => ("power", None, String::new()),
        HitStage::Resistance(share) => ("resistance", Some(share), percent(share)),
        HitStage::Matrix(factor) => ("matrix", Some(factor), format!("x {}", number(factor))),
        HitStage::Armor(armor) => ("armor", Some(armor), number(armor)),
        HitStage::Absorb(taken) => ("absorb", Some(taken), if taken > 0.0 { "by shields" } else { "" }.into()),
        HitStage::Round => ("round", None, "health lost".into()),
        _ => ("other", None, String::new()),
    }
}

/// Widening it bit for bit would turn 0.15 into 0.15000000596.
fn decimal(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

fn spread(spread: Spread, unit: &str) -> String {
    let [mean, least, most] = [spread.mean, spread.least, spread.most].map(number);
    if least == most { format!("{mean}{unit}") } else { format!("{mean}{unit} (from {least} to {most})") }
}

impl Attack<'_> {
    fn describe(&self, text: &mut String) -> std::fmt::Result {
        writeln!(text, "{}\n", bold(&format!("{} attacks {}", self.names[0], self.names[1])))?;
        for (place, cases) in (1..).zip(&self.weapons) {
            self.describe_weapon(text, place, cases)?;
        }
        let design::Duel { trials, kills, hits_to_kill, seconds_to_kill, damage_per_second, .. } = self.measured;
        writeln!(text, "Measured in {}:", counted(trials, "battle", "battles"))?;
        writeln!(text, "Damage per second  {}", number(damage_per_second))?;
        if let Some((hits, seconds)) = hits_to_kill.zip(seconds_to_kill) {
            writeln!(text, "Hits to kill       {}", spread(hits, ""))?;
            writeln!(text, "Time to kill       {}, after the first hit", spread(seconds, " s"))?;
        }
        if kills < trials {
            writeln!(text, "No kill within {DUEL_SECONDS} s in {} of {trials} tries", trials - kills)?;
        }
        writeln!(text)
    }

    fn describe_weapon(&self, text: &mut String, place: usize, cases: &[WeaponHit; 3]) -> std::fmt::Result {
        let hit = &cases[0];
        let types =
            format!("{} damage, {} attack", name(self.rules, hit.damage_type), name(self.rules, hit.attack_type));
        let hits = counted(hit.hits as usize, "hit", "hits");
        write!(text, "Weapon {place}: {}, {hits} every {} s", printable(&types), number(hit.interval))?;
        for (chance, what) in [(hit.crit_chance, "critical"), (hit.evade_chance, "evaded")] {
            if chance > 0.0 {
                write!(text, ", {} {what}", percent(chance))?;
            }
        }
        if hit.steps.is_empty() {
            return writeln!(text, "\nIt cannot hurt {}, which is immune or not a target.\n", printable(self.names[1]));
        }
        let shown = if hit.crit_chance > 0.0 { 3 } else { 2 };
        let rows = cases[shown - 1].steps.iter().enumerate().map(|(at, step)| {
            let (stage, _, note) = label(step.stage);
            let amounts = cases[..shown].iter().map(|case| number(case.steps[at].amount));
            [stage.into(), note].into_iter().chain(amounts).collect()
        });
        let header: Vec<_> = ["After", ""].into_iter().chain(CASES[..shown].iter().map(|case| case.1)).collect();
        writeln!(text, "\n\n{}", table(&header, 2, rows))
    }

    fn json(&self) -> Value {
        let case = |hit: &WeaponHit| {
            let steps = hit.steps.iter().map(|step| {
                let (stage, by, _) = label(step.stage);
                json!({ "stage": stage, "by": by.map(decimal), "amount": decimal(step.amount) })
            });
            json!({ "damage": decimal(hit.damage), "absorbed": decimal(hit.absorbed), "stages": steps.collect::<Vec<_>>() })
        };
        let weapon = |[lowest, highest, critical]: &[WeaponHit; 3]| {
            json!({
                "damage_type": name(self.rules, lowest.damage_type),
                "attack_type": name(self.rules, lowest.attack_type),
                "interval": decimal(lowest.interval),
                "hits": lowest.hits,
                "crit_chance": decimal(lowest.crit_chance),
                "evade_chance": decimal(lowest.evade_chance),
                "lowest": case(lowest),
                "highest": case(highest),
                "critical": case(critical),
            })
        };
        json!({
            "attacker": self.names[0],
            "victim": self.names[1],
            "weapons": self.weapons.iter().map(weapon).collect::<Vec<_>>(),
            "measured": self.measured,
        })
    }
}
