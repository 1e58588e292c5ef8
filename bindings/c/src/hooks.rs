//! The host's own stages of the damage pipeline, and its say on lines of fire.

use crate::battle::{Battle, change, hold};
use crate::damage::{Channel, DamageSource};
use crate::events::combat::Hit;
use crate::ids::{AttackTypeId, DamageTypeId, id, number};
use crate::session::Fight;
use crate::status::Status;
use crate::values::{UnitId, Vec2};
use maniple::{Field, events};
use std::cell::Cell;
use std::ffi::c_void;

/// A hit that has not landed yet. A hook may change the fields from `scale` on.
///
/// A number below 0, NaN, or an id that the rules lack is taken as no change.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PendingHit {
    /// Who takes it.
    pub victim: UnitId,
    /// Who deals it, or no unit. A shot's owner may have been despawned since.
    pub attacker: UnitId,
    /// The roll of its first part after falloff and earlier hooks, before crits, power and mitigation.
    pub amount: f32,
    /// Its channel.
    pub channel: Channel,
    /// How it came about.
    pub source: DamageSource,
    /// Multiplies every part, before mitigation. It starts at 1.
    pub scale: f32,
    /// Multiplies what is left after mitigation. It starts at 1.
    pub scale_mitigated: f32,
    /// Takes up to this much out of the hit, ahead of buffs and shields. It starts at 0.
    pub absorb: f32,
    /// The type of its first part.
    pub damage_type: DamageTypeId,
    /// Its row of the damage matrix.
    pub attack_type: AttackTypeId,
    /// Set this to skip the armor stage.
    pub ignore_armor: bool,
    /// Set this to drop the hit. No later hook can take that back.
    pub cancelled: bool,
}

impl From<&maniple::PendingHit> for PendingHit {
    fn from(hit: &maniple::PendingHit) -> Self {
        Self {
            victim: hit.victim().into(),
            attacker: hit.attacker().into(),
            amount: hit.amount(),
            channel: hit.channel().into(),
            source: hit.source().into(),
            scale: 1.0,
            scale_mitigated: 1.0,
            absorb: 0.0,
            damage_type: number(hit.damage_type()),
            attack_type: number(hit.attack_type()),
            ignore_armor: false,
            cancelled: hit.is_cancelled(),
        }
    }
}

impl PendingHit {
    fn write_to(&self, hit: &mut maniple::PendingHit, rules: &maniple::Rules) {
        hit.scale(self.scale);
        hit.scale_mitigated(self.scale_mitigated);
        hit.absorb(self.absorb);
        _ = id(rules, self.damage_type).map(|damage_type| hit.convert(damage_type));
        _ = id(rules, self.attack_type).map(|attack_type| hit.set_attack_type(attack_type));
        if self.ignore_armor {
            hit.ignore_armor();
        }
        if self.cancelled {
            hit.cancel();
        }
    }
}

/// May change hits before they land.
pub type BeforeHits = Option<unsafe extern "C" fn(context: *mut c_void, hits: *mut PendingHit, count: usize)>;

/// Sees what became of hits.
pub type AfterHits = Option<unsafe extern "C" fn(context: *mut c_void, hits: *const Hit, count: usize)>;

/// Sees each wave of hits as a batch, on one thread, in the same order on every machine.
///
/// The functions run in the order below, and any may be null. They may read the battle through the `maniple_unit_`
/// calls, and must return: no exception or `longjmp` may leave them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DamageHook {
    /// Passed to each function.
    pub context: *mut c_void,
    /// The hits that have an attacker, grouped by attacker.
    pub before_dealing: BeforeHits,
    /// All hits, grouped by victim in the order that they land.
    pub before_taking: BeforeHits,
    /// The hits whose victims were still alive.
    pub after_taking: AfterHits,
    /// Those of them that have an attacker, grouped by attacker.
    pub after_dealing: AfterHits,
}

thread_local! {
    /// The battle whose hook this thread is in. That battle is locked, so the hook reads it through this.
    static HOOKED: Cell<Option<(*const Battle, Field<'static>)>> = const { Cell::new(None) };
}

/// The result must not outlive the exported call that asks for it.
pub(crate) unsafe fn field_of<'a>(battle: *const Battle) -> Option<Field<'a>> {
    HOOKED.get().filter(|hooked| hooked.0 == battle).map(|hooked| hooked.1)
}

/// Calls the host's code, with the field open to it.
fn call_host(battle: *const Battle, field: Field<'_>, call: impl FnOnce()) {
    // SAFETY: it is taken out again before this returns, and `extern "C"` code cannot unwind past that.
    let field = unsafe { std::mem::transmute::<Field<'_>, Field<'static>>(field) };
    let outer = HOOKED.replace(Some((battle, field)));
    call();
    HOOKED.set(outer);
}

struct Installed {
    battle: *const Battle,
    hook: DamageHook,
    pending: Vec<PendingHit>,
    landed: Vec<Hit>,
}

// SAFETY: the pointers are only handed back to the host, inside a call that it made.
unsafe impl Send for Installed {}
// SAFETY: nothing is reachable through a shared reference.
unsafe impl Sync for Installed {}

impl Installed {
    fn before(&mut self, function: BeforeHits, field: Field<'_>, hits: &mut [maniple::PendingHit]) {
        let Some(function) = function.filter(|_| !hits.is_empty()) else { return };
        self.pending.clear();
        self.pending.extend(hits.iter().map(PendingHit::from));
        // SAFETY: the host vouched for its function and context when it added them.
        call_host(self.battle, field, || unsafe { function(self.hook.context, self.pending.as_mut_ptr(), hits.len()) });
        self.pending.iter().zip(hits).for_each(|(pending, hit)| pending.write_to(hit, field.rules()));
    }

    fn after(&mut self, function: AfterHits, field: Field<'_>, hits: &[events::Hit]) {
        let Some(function) = function.filter(|_| !hits.is_empty()) else { return };
        self.landed.clear();
        self.landed.extend(hits.iter().map(Hit::from));
        // SAFETY: as above.
        call_host(self.battle, field, || unsafe { function(self.hook.context, self.landed.as_ptr(), hits.len()) });
    }
}

impl maniple::DamageHook for Installed {
    fn before_dealing(&mut self, field: Field<'_>, hits: &mut [maniple::PendingHit]) {
        self.before(self.hook.before_dealing, field, hits);
    }

    fn before_taking(&mut self, field: Field<'_>, hits: &mut [maniple::PendingHit]) {
        self.before(self.hook.before_taking, field, hits);
    }

    fn after_taking(&mut self, field: Field<'_>, hits: &[events::Hit]) {
        self.after(self.hook.after_taking, field, hits);
    }

    fn after_dealing(&mut self, field: Field<'_>, hits: &[events::Hit]) {
        self.after(self.hook.after_dealing, field, hits);
    }
}

/// Adds a copy of a hook, to run after those that were added before it. For lockstep, every peer needs the same ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_add_hook(battle: *mut Battle, hook: *const DamageHook) -> Status {
    hold(battle, |session| {
        let hook = Installed { battle, hook: *given!(hook), pending: Vec::new(), landed: Vec::new() };
        match &mut session.fight {
            Fight::Replay(playback) => playback.add_hook(hook),
            other => other.battle_mut()?.add_hook(hook),
        }
        Ok(())
    })
}

/// A weapon that is about to wind up or fire.
#[repr(C)]
pub struct LineOfFire {
    /// Who fires.
    pub shooter: UnitId,
    /// At whom, or no unit if it is at the ground.
    pub target: UnitId,
    /// The shooter's centre.
    pub from: Vec2,
    /// The target's centre, or the point on the ground.
    pub to: Vec2,
    /// The weapon's place among the shooter's, from 0.
    pub weapon: u32,
    /// Set this to hold the weapon's fire for this tick. It stays ready, and asks again on the next.
    pub vetoed: bool,
}

/// May veto lines of fire.
pub type CheckLines = Option<unsafe extern "C" fn(context: *mut c_void, lines: *mut LineOfFire, count: usize)>;

/// Sees, once a tick and as one batch, every weapon that is about to wind up or fire. It is bound as a damage hook is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct FireHook {
    /// Passed to the function.
    pub context: *mut c_void,
    /// The function.
    pub check: CheckLines,
}

struct Gunner {
    battle: *const Battle,
    hook: FireHook,
    lines: Vec<LineOfFire>,
}

// SAFETY: as for `Installed`.
unsafe impl Send for Gunner {}
// SAFETY: as for `Installed`.
unsafe impl Sync for Gunner {}

impl maniple::FireHook for Gunner {
    fn check(&mut self, field: Field<'_>, lines: &mut [maniple::LineOfFire]) {
        let Some(check) = self.hook.check.filter(|_| !lines.is_empty()) else { return };
        self.lines.clear();
        self.lines.extend(lines.iter().map(|line| LineOfFire {
            shooter: line.shooter().into(),
            target: line.target().into(),
            from: line.from().into(),
            to: line.to().into(),
            weapon: line.weapon() as u32,
            vetoed: line.is_vetoed(),
        }));
        // SAFETY: the host vouched for its function and context when it set them.
        call_host(self.battle, field, || unsafe { check(self.hook.context, self.lines.as_mut_ptr(), lines.len()) });
        self.lines.iter().zip(lines).filter(|(ours, _)| ours.vetoed).for_each(|(_, line)| line.veto());
    }
}

/// Installs a copy of the hook for lines of fire, in place of any before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_set_fire_hook(battle: *mut Battle, hook: *const FireHook) -> Status {
    change(battle, |own| {
        own.set_fire_hook(Gunner { battle, hook: *given!(hook), lines: Vec::new() });
        Ok(())
    })
}

/// Removes every hook, of both sorts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_clear_hooks(battle: *mut Battle) -> Status {
    change(battle, |battle| {
        battle.clear_hooks();
        Ok(())
    })
}
