//! Giving orders.

use super::{Battle, Error};
use crate::rules::{Definition, FactionId};
use crate::space::{AreaError, within_world};
use crate::state::{Order, Relation, UnitId, column};
use crate::unit::{Actor, orders};
use glam::{DVec2, Vec2};

impl Order {
    pub(super) fn checked(self) -> Result<Self, AreaError> {
        let goal = self.split().1.map(AreaError::check_position).transpose()?;
        Ok(self.moved(|point| goal.unwrap_or(point)))
    }
}

impl Battle {
    pub(super) fn run_order(&mut self, units: &[UnitId], order: Order) -> Result<(), Error> {
        self.order_group(units, order, orders::replace)
    }

    pub(super) fn run_queue_order(&mut self, units: &[UnitId], order: Order) -> Result<(), Error> {
        self.order_group(units, order, orders::queue)
    }

    pub(super) fn run_order_each(&mut self, orders: &[(UnitId, Order)]) -> Result<(), Error> {
        let checked = orders.iter().map(|&(unit, order)| {
            self.check_attack(order, self.unit(unit).into_iter().map(|unit| unit.faction()))?;
            Ok((self.row(unit)?, order.checked()?))
        });
        let (rows, orders): (Vec<_>, Vec<_>) = checked.collect::<Result<_, Error>>()?;
        let mut orders = orders.into_iter();
        self.edit_rows(rows, |settler, row| {
            orders.next().into_iter().for_each(|order| orders::replace(&mut settler.actor(row), order))
        });
        Ok(())
    }

    /// Checks that units of these factions may carry out an order, if it is to attack someone.
    pub(super) fn check_attack(
        &self,
        order: Order,
        mut factions: impl Iterator<Item = FactionId>,
    ) -> Result<(), Error> {
        let Order::Attack(id) = order else { return Ok(()) };
        let ordered_target = self.unit(id).ok_or(Error::StaleUnit(id))?;
        let (side, attackable) =
            (ordered_target.faction(), self.rules().0.kinds[ordered_target.kind().index()].attackable);
        let allowed = attackable || factions.all(|faction| self.relation(faction, side) == Some(Relation::Hostile));
        (allowed && ordered_target.is_alive()).then_some(()).ok_or(Error::NotAttackable(id))
    }

    fn order_group(
        &mut self,
        units: &[UnitId],
        order: Order,
        give: impl Fn(&mut Actor<'_, '_>, Order),
    ) -> Result<(), Error> {
        let (order, rows) = (order.checked()?, self.rows(units)?);
        self.check_attack(order, units.iter().filter_map(|&unit| Some(self.unit(unit)?.faction())))?;
        let keeps_shape = !matches!(order, Order::AttackGround(_));
        let center = {
            let (x, y) = (self.state.units.read::<column::X>(), self.state.units.read::<column::Y>());
            (rows.iter().map(|&row| Vec2::new(x[row], y[row]).as_dvec2()).sum::<DVec2>() / rows.len() as f64).as_vec2()
        };
        self.edit_rows(rows, |settler, row| {
            let mut unit = settler.actor(row);
            let order =
                order.moved(|goal| if keeps_shape { within_world(goal + (unit.position() - center)) } else { goal });
            give(&mut unit, order);
        });
        Ok(())
    }
}
