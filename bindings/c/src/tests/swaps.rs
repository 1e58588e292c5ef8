//! Ids that a host keeps through a swap of rules.

use super::{get, last_error, ok};
use crate::battle::*;
use crate::rules::*;
use crate::saves::*;
use crate::spawn::{Spawn, maniple_battle_spawn};
use crate::status::Status;
use crate::views::maniple_battle_columns;
use std::ffi::CStr;
use std::mem::MaybeUninit;

fn rules_of(kinds: &[&str]) -> *mut Rules {
    let units: String = kinds.iter().map(|kind| format!("units.{kind}.pools.health.max = {}\n", kind.len())).collect();
    let text = format!("factions.red = {{}}\n{units}");
    get(|rules| unsafe { maniple_rules_from_toml(text.as_ptr().cast(), text.len(), rules) })
}

fn kind(rules: *mut Rules, name: &CStr) -> u16 {
    get(|id| unsafe { maniple_rules_find(rules, MaybeUninit::new(Sort::Kind), name.as_ptr(), id) })
}

/// The new unit's kind and health, as the columns give them.
fn spawn(battle: *mut Battle, kind: u16) -> Result<(u16, f64), Status> {
    let spawn = Spawn { kind, ..unsafe { std::mem::zeroed() } };
    match unsafe { maniple_battle_spawn(battle, &spawn, 1, std::ptr::null_mut()) } {
        Status::Ok => {
            let units = get(|columns| unsafe { maniple_battle_columns(battle, columns) });
            Ok(unsafe { (*units.kinds.add(units.count - 1), *units.health.add(units.count - 1)) })
        }
        status => Err(status),
    }
}

#[test]
fn a_kept_id_means_its_name_or_is_an_error() {
    let (old, new) = (rules_of(&["knight", "monk"]), rules_of(&["ape", "bandits", "knight"]));
    let (knight, monk) = (kind(old, c"knight"), kind(old, c"monk"));
    let battle = get(|battle| unsafe { maniple_battle_new(old, &Config::default(), battle) });
    let before = get(|snapshot| unsafe { maniple_snapshot_new(snapshot) });
    ok(unsafe { maniple_battle_snapshot(battle, before) });
    ok(unsafe { maniple_battle_swap_rules(battle, new) });

    assert_eq!(spawn(battle, knight), Ok((knight, 6.0)));
    assert_eq!(spawn(battle, monk), Err(Status::UnknownDefinition));
    assert_eq!(last_error(), "these rules have no KindId 1");
    assert_eq!([c"knight", c"ape", c"bandits"].map(|name| kind(new, name)), [knight, 2, 3]);
    assert_eq!(spawn(battle, 2), Ok((2, 3.0)));

    ok(unsafe { maniple_battle_rollback(battle, before) });
    assert_eq!(spawn(battle, monk), Ok((monk, 4.0)));
    ok(unsafe { maniple_snapshot_free(before) });
    ok(unsafe { maniple_battle_free(battle) });
    [old, new].map(|rules| unsafe { maniple_rules_free(rules) }).into_iter().for_each(ok);
}

#[test]
fn ids_that_were_looked_up_in_the_new_rules_first_hold() {
    let (old, new) = (rules_of(&["knight"]), rules_of(&["ape", "knight"]));
    let battle = get(|battle| unsafe { maniple_battle_new(old, &Config::default(), battle) });
    let (ape, knight) = (kind(new, c"ape"), kind(new, c"knight"));
    ok(unsafe { maniple_battle_swap_rules(battle, new) });
    assert_eq!([ape, knight].map(|kind| spawn(battle, kind)), [Ok((ape, 3.0)), Ok((knight, 6.0))]);
    ok(unsafe { maniple_battle_free(battle) });
    [old, new].map(|rules| unsafe { maniple_rules_free(rules) }).into_iter().for_each(ok);
}
