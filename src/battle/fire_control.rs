//! The host's say on lines of fire.

use super::{Battle, Field};
use crate::state::{LineOfFire, State, UnitId};

/// Sees, once a tick and as one batch, every weapon that is about to wind up or fire. The order is the same on
/// every machine. Casts are not shown.
///
/// ```
/// use maniple::{Field, FireHook, LineOfFire};
///
/// /// Nothing is fired across the y axis.
/// struct Wall;
///
/// impl FireHook for Wall {
///     fn check(&mut self, _: Field<'_>, lines: &mut [LineOfFire]) {
///         lines.iter_mut().filter(|line| line.from().x * line.to().x < 0.0).for_each(LineOfFire::veto);
///     }
/// }
/// ```
pub trait FireHook: Send + Sync {
    /// May veto any of the lines.
    fn check(&mut self, field: Field<'_>, lines: &mut [LineOfFire]);
}

impl Battle {
    /// Installs the hook for lines of fire, in place of any before it. A recording keeps its vetoes, so a
    /// replay plays without it.
    pub fn set_fire_hook(&mut self, hook: impl FireHook + 'static) {
        self.fire_control.hook = Some(Box::new(hook));
    }
}

/// A shooter, and the place of one of its weapons.
pub(crate) type Veto = (UnitId, usize);

#[derive(Default)]
pub(crate) struct FireControl {
    pub hook: Option<Box<dyn FireHook>>,
    /// Those of the last tick.
    pub vetoes: Vec<Veto>,
}

impl FireControl {
    pub fn check(&mut self, state: &State, lines: &mut [LineOfFire]) {
        self.hook.iter_mut().for_each(|hook| hook.check(Field(state), lines));
        self.vetoes.extend(lines.iter().filter(|line| line.is_vetoed()).map(|line| (line.shooter(), line.weapon())));
    }
}
