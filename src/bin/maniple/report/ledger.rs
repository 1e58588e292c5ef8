//! Damage and kills, over every unit whether the page shows it or not.

use super::roster::{Roster, Troop};
use maniple::events::UnitRef;
use maniple::{DamageTypeId, Definition, Events, UnitId};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, Default)]
struct Account {
    dealt: f64,
    kills: u64,
    taken: f64,
    losses: u64,
}

/// `None` stands for no attacker, or for a death that no hit caused.
#[derive(Default)]
pub struct Ledger {
    by_kind: BTreeMap<Option<Troop>, Account>,
    /// By the indices of a faction and a damage type.
    by_type: BTreeMap<(Option<usize>, Option<usize>), Account>,
}

impl Ledger {
    pub fn watch(&mut self, events: &Events, roster: &Roster) {
        let troop = |unit: Option<UnitRef>| Some(roster.get(unit?.id)?.troop);
        let mut last_wounds: HashMap<UnitId, Option<DamageTypeId>> =
            events.deaths().iter().map(|death| (death.unit.id, None)).collect();
        for hit in events.hits() {
            let (damage, attacker) = (f64::from(hit.applied + hit.absorbed), troop(hit.attacker));
            self.by_kind.entry(attacker).or_default().dealt += damage;
            self.by_kind.entry(troop(Some(hit.unit))).or_default().taken += damage;
            self.by_type.entry((attacker.map(|it| it.0.index()), Some(hit.damage_type.index()))).or_default().dealt +=
                damage;
            if let Some(wound) = last_wounds.get_mut(&hit.unit.id).filter(|_| hit.applied > 0.0) {
                *wound = Some(hit.damage_type);
            }
        }
        for death in events.deaths() {
            let killer = troop(death.killer);
            self.by_kind.entry(killer).or_default().kills += 1;
            self.by_kind.entry(troop(Some(death.unit))).or_default().losses += 1;
            self.by_type
                .entry((killer.map(|it| it.0.index()), last_wounds[&death.unit.id].map(Definition::index)))
                .or_default()
                .kills += 1;
        }
    }

    pub fn by_kind(&self, roster: &Roster) -> Vec<Value> {
        let mut fielded: Vec<_> = roster.fielded.iter().map(|(&troop, &count)| (Some(troop), count)).collect();
        fielded.sort_by_key(|(troop, _)| troop.map(|(faction, kind)| (faction.index(), kind.index())));
        let row = |(troop, units): (Option<Troop>, u64)| {
            let Account { dealt, kills, taken, losses } = self.by_kind.get(&troop).copied().unwrap_or_default();
            let (faction, kind) = troop.map(|(faction, kind)| (faction.index(), kind.index())).unzip();
            json!({
                "faction": faction, "kind": kind, "units": units,
                "dealt": dealt, "kills": kills, "taken": taken, "losses": losses,
            })
        };
        fielded.into_iter().chain(self.by_kind.contains_key(&None).then_some((None, 0))).map(row).collect()
    }

    pub fn by_type(&self) -> Vec<Value> {
        let mut rows = Vec::new();
        for ((faction, damage_type), Account { dealt, kills, .. }) in &self.by_type {
            rows.push(json!({ "faction": faction, "type": damage_type, "dealt": dealt, "kills": kills }));
        }
        rows
    }
}
