//! Sets two fresh units against each other, for a designer to see what a hit does.

use super::{Engine, NewUnit, spawn};
use crate::effects::Scene;
use crate::passes::Chunk;
use crate::passes::damage::explain::{Trace, trace};
use crate::rules::{FactionId, KindId, Rules};
use crate::state::events::EventKinds;
use crate::state::{Order, Rows, State};
use glam::Vec2;

impl Engine {
    /// The first hit of each of a fresh unit's weapons on another, at the lowest or the `highest` roll.
    pub fn explain(rules: &Rules, units: [(KindId, FactionId); 2], highest: bool, crit: bool) -> Vec<Trace> {
        // Absorbing uses shields up, so each weapon gets a field of its own.
        let of_slot = |slot| {
            let (mut engine, mut state) = (Self::new(false, None), State::new(rules.clone(), 0, EventKinds::empty()));
            let (position, facing, order) = (Vec2::ZERO, Vec2::X, Order::Stop);
            let new_units = units.map(|(kind, faction)| NewUnit {
                kind,
                faction,
                level: None,
                position,
                facing,
                order,
                user_data: 0,
            });
            spawn(&mut engine, &mut state, (new_units.len(), |number| new_units[number]), 1, drop);
            engine.plan(&mut state, 1);
            let mut columns = state.units.borrow();
            let Rows { bodies, mut internals } = columns.rows();
            let scene = Scene::new(&state.facts, &bodies, &engine.index, &engine.survey);
            let weapon = *scene.stat_block(0).weapons.get(slot)?;
            Some(trace(
                &mut Chunk { scene, me: &mut internals, out: &mut engine.workers[0].out },
                weapon,
                highest,
                crit,
            ))
        };
        (0..).map_while(of_slot).collect()
    }
}
