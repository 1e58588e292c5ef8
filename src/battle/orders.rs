//! Giving orders.

use super::{Battle, Error};
use crate::limits::MAX_COORDINATE;
use crate::passes::Actor;
use crate::space::AreaError;
use crate::state::{Order, UnitId, column};
use glam::{DVec2, Vec2};

impl Order {
    pub(super) fn checked(self) -> Result<Self, AreaError> {
        let (duty, goal) = self.split();
        Ok(Self::join(duty, AreaError::check_position(goal.unwrap_or_default())?))
    }

    fn shifted(self, offset: Vec2) -> Self {
        let (duty, goal) = self.split();
        let edge = Vec2::splat(MAX_COORDINATE);
        Self::join(duty, (goal.unwrap_or_default() + offset).clamp(-edge, edge).map(crate::lanes::snap))
    }
}

impl Battle {
    /// Replaces the units' orders. A group keeps its shape: its centre goes to the point.
    pub fn order(&mut self, units: &[UnitId], order: Order) -> Result<(), Error> {
        self.order_group(units, order, replace)
    }

    /// Adds an order for after the moves that the units already have. A unit with none starts on it at once.
    pub fn queue_order(&mut self, units: &[UnitId], order: Order) -> Result<(), Error> {
        self.order_group(units, order, |unit, order| {
            if unit.is_busy() { unit.me.queued[unit.at].insert(0, order) } else { unit.begin(order) }
        })
    }

    /// Gives each unit an order of its own, to exactly its point.
    pub fn order_each(&mut self, orders: &[(UnitId, Order)]) -> Result<(), Error> {
        let checked = orders.iter().map(|&(unit, order)| Ok((self.row(unit)?, order.checked()?)));
        let (rows, orders): (Vec<_>, Vec<_>) = checked.collect::<Result<_, Error>>()?;
        let mut orders = orders.into_iter();
        self.edit_rows(rows, &[], |settler, row| {
            orders.next().into_iter().for_each(|order| replace(&mut settler.actor(row), order))
        });
        Ok(())
    }

    fn order_group(
        &mut self,
        units: &[UnitId],
        order: Order,
        give: impl Fn(&mut Actor<'_, '_>, Order),
    ) -> Result<(), Error> {
        let (order, rows) = (order.checked()?, self.rows(units)?);
        let center = {
            let (x, y) = (self.state.units.read::<column::X>(), self.state.units.read::<column::Y>());
            (rows.iter().map(|&row| Vec2::new(x[row], y[row]).as_dvec2()).sum::<DVec2>() / rows.len() as f64).as_vec2()
        };
        self.edit_rows(rows, &[], |settler, row| {
            let mut unit = settler.actor(row);
            let order = order.shifted(unit.position() - center);
            give(&mut unit, order);
        });
        Ok(())
    }
}

fn replace(unit: &mut Actor<'_, '_>, order: Order) {
    unit.me.queued[unit.at].clear();
    unit.begin(order);
}
