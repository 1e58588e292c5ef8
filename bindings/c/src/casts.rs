//! Casting, and reading cooldowns.

use crate::arguments::{fill, offer_all};
use crate::battle::Battle;
use crate::commands::{command, command_with_reply};
use crate::ids::{AbilityId, NO_ID, PoolId, id, number};
use crate::status::{Checked, Status};
use crate::unit::read_unit;
use crate::values::{UnitId, Vec2, all};
use bytemuck::CheckedBitPattern;
use maniple::{CastRefusal, CastStart, Command, Reply};
use std::mem::MaybeUninit;

/// What a cast or an effect can be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern)]
#[repr(u32)]
pub enum TargetKind {
    /// The unit that casts or causes it.
    Caster,
    /// The unit.
    Unit,
    /// The point.
    Point,
    /// The direction from the caster that the point gives.
    Direction,
}

/// An aim. Each kind reads only the field that it names.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    /// What sort of aim it is.
    pub kind: MaybeUninit<TargetKind>,
    /// The point or the direction.
    pub point: Vec2,
    /// The unit.
    pub unit: UnitId,
}

impl Target {
    pub(crate) unsafe fn checked(&self) -> Checked<maniple::Target> {
        Ok(match choice!(self.kind) {
            TargetKind::Caster => maniple::Target::Caster,
            TargetKind::Unit => maniple::Target::Unit(self.unit.into()),
            TargetKind::Point => maniple::Target::Point(self.point.into()),
            TargetKind::Direction => maniple::Target::Direction(self.point.into()),
        })
    }
}

impl From<maniple::Target> for Target {
    fn from(target: maniple::Target) -> Self {
        let (kind, point, unit) = match target {
            maniple::Target::Unit(unit) => (TargetKind::Unit, Vec2::default(), unit.into()),
            maniple::Target::Point(point) => (TargetKind::Point, point.into(), UnitId::default()),
            maniple::Target::Direction(way) => (TargetKind::Direction, way.into(), UnitId::default()),
            _ => (TargetKind::Caster, Vec2::default(), UnitId::default()),
        };
        Self { kind: MaybeUninit::new(kind), point, unit }
    }
}

/// A cast to make.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cast {
    /// The caster.
    pub unit: UnitId,
    /// The ability.
    pub ability: AbilityId,
    /// Its aim.
    pub target: Target,
}

/// Whether a cast began, and if not, why. All from `NotGranted` on are refusals, which change nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum CastVerdict {
    /// It has begun. One with no cast time has taken effect already.
    Started,
    /// It waits for the present cast or the global cooldown, and is checked again then.
    Queued,
    /// It went into a draft, so nothing is known yet.
    Drafted,
    /// The unit does not have the ability.
    NotGranted,
    /// The unit is dead or off the field.
    Absent,
    /// Crowd control or a trait keeps it from casting.
    Prevented,
    /// It is occupied, and another cast is queued already.
    Busy,
    /// The ability is on cooldown.
    OnCooldown,
    /// The ability has no charge left.
    NoCharges,
    /// A pool is missing or holds too little.
    CannotAfford,
    /// The ability is aimed in another way.
    WrongTargeting,
    /// The unit aimed at is gone, unseen, or not one that the ability can be aimed at.
    InvalidTarget,
    /// The target is too far away.
    OutOfRange,
    /// Something that this list lacks.
    Other = 255,
}

report!(CastStart => CastVerdict: Started Queued, else Other);
report!(CastRefusal => CastVerdict: NotGranted Absent Prevented Busy InvalidTarget OutOfRange, else Other);

/// What became of a cast.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CastOutcome {
    /// Whether it began.
    pub verdict: CastVerdict,
    /// The seconds until the cooldown is over or a charge returns, if that is what it lacks.
    pub ready_in: f32,
    /// The pool that it cannot pay from, or else no id.
    pub pool: PoolId,
}

impl From<Result<CastStart, CastRefusal>> for CastOutcome {
    fn from(outcome: Result<CastStart, CastRefusal>) -> Self {
        let (verdict, ready_in, pool) = match outcome {
            Ok(start) => (start.into(), 0.0, NO_ID),
            Err(CastRefusal::OnCooldown(seconds)) => (CastVerdict::OnCooldown, seconds, NO_ID),
            Err(CastRefusal::NoCharges(seconds)) => (CastVerdict::NoCharges, seconds, NO_ID),
            Err(CastRefusal::CannotAfford(pool)) => (CastVerdict::CannotAfford, 0.0, number(pool)),
            Err(CastRefusal::WrongTargeting(_)) => (CastVerdict::WrongTargeting, 0.0, NO_ID),
            Err(other) => (other.into(), 0.0, NO_ID),
        };
        Self { verdict, ready_in, pool }
    }
}

/// A timer, for a user interface.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Countdown {
    /// The seconds left.
    pub remaining: f32,
    /// The share that is left: 1 as it starts, 0 when it is over.
    pub fraction: f32,
}

impl From<maniple::Countdown> for Countdown {
    fn from(maniple::Countdown { remaining, fraction, .. }: maniple::Countdown) -> Self {
        Self { remaining, fraction }
    }
}

/// One ability of one unit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct AbilityStatus {
    /// The ability.
    pub ability: AbilityId,
    /// Whether it works by charges.
    pub has_charges: bool,
    /// The charges that it holds.
    pub charges: u32,
    /// Its own cooldown.
    pub cooldown: Countdown,
    /// The global cooldown, if this ability waits for that.
    pub global_cooldown: Countdown,
    /// The return of the next charge.
    pub next_charge: Countdown,
}

/// What a unit is casting.
#[repr(C)]
pub struct CastStatus {
    /// The ability, or no id if it is not casting.
    pub ability: AbilityId,
    /// Whether the cast time is over and the channel has begun.
    pub channelling: bool,
    /// What it is aimed at.
    pub target: Target,
    /// The rest of the cast time or of the channel.
    pub time: Countdown,
}

/// Has units cast now or, if they are occupied, as soon as they are free. They do not walk into range.
///
/// A refused cast is no error. Unless `outcomes` is null, it gets what became of each of the `count` casts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_cast(
    battle: *mut Battle,
    casts: *const Cast,
    count: usize,
    outcomes: *mut CastOutcome,
) -> Status {
    let cast = |rules: &_| {
        let checked = |cast: &Cast| Ok((cast.unit.into(), id(rules, cast.ability)?, cast.target.checked()?));
        Ok(Command::Cast { casts: list!(casts, count).iter().map(checked).collect::<Checked<_>>()? })
    };
    let drafted = CastOutcome { verdict: CastVerdict::Drafted, ready_in: 0.0, pool: NO_ID };
    command_with_reply(battle, cast, |reply| match reply {
        Reply::Casts(made) => offer_all(outcomes, made.into_iter().map(CastOutcome::from)),
        _ => offer_all(outcomes, std::iter::repeat_n(drafted, count)),
    })
}

/// Ends the units' casts, and forgets their queued ones. A cast that has not taken effect is refunded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_interrupt(battle: *mut Battle, units: *const UnitId, count: usize) -> Status {
    command(battle, |_| Ok(Command::Interrupt { units: all(list!(units, count)) }))
}

/// Lists a unit's abilities in id order, with their cooldowns and charges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_abilities(
    battle: *const Battle,
    unit: UnitId,
    buffer: *mut AbilityStatus,
    capacity: usize,
    count: *mut usize,
) -> Status {
    let convert = |status: maniple::AbilityStatus| AbilityStatus {
        ability: number(status.ability),
        has_charges: status.charges.is_some(),
        charges: status.charges.unwrap_or_default(),
        cooldown: status.cooldown.into(),
        global_cooldown: status.global_cooldown.into(),
        next_charge: status.next_charge.into(),
    };
    read_unit(battle, unit, |unit, _| {
        fill(buffer, capacity, count, unit.abilities().iter().filter_map(|&ability| unit.ability(ability)).map(convert))
    })
}

/// Gives what a unit is casting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_unit_cast(battle: *const Battle, unit: UnitId, cast: *mut CastStatus) -> Status {
    read_unit(battle, unit, |unit, _| {
        let target = maniple::Target::Caster.into();
        let idle = CastStatus { ability: NO_ID, channelling: false, target, time: Countdown::default() };
        out!(cast).write(unit.cast().map_or(idle, |cast| CastStatus {
            ability: number(cast.ability),
            channelling: cast.channelling,
            target: cast.target.into(),
            time: cast.time.into(),
        }));
        Ok(())
    })
}
