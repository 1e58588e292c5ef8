//! Compiles buffs.

use super::check::{AMOUNT, COORDINATE, PERIOD, SECONDS, between};
use super::{Compiler, priority};
use crate::limits::{MAX_INSTANCES, MAX_SECONDS};
use crate::rules::def::{BuffDef, Control, EffectDef, PulseDef, RemoveOn, Stacking};
use crate::rules::tables::{Buff, Pulse};
use crate::rules::{At, BuffId, Source, Time};

const DEFAULT_SECONDS: f64 = 5.0;

impl Compiler<'_> {
    pub(super) fn buff(&mut self, at: At<'_>, def: &BuffDef) -> Buff {
        let stacking = def.stacking.unwrap_or(Stacking::Refresh);
        let displaces = matches!(def.control, Some(Control::Fear | Control::Knockback));
        let clashes = [
            ("duration", def.permanent && def.duration.is_some(), "a permanent buff has no duration"),
            (
                "max_stacks",
                def.max_stacks.is_some() && !matches!(stacking, Stacking::Counted | Stacking::Independent),
                "this key needs `stacking = \"counted\"` or `\"independent\"`",
            ),
            (
                "max_duration",
                def.max_duration.is_some() && stacking != Stacking::AddDuration,
                "this key needs `stacking = \"add_duration\"`",
            ),
            (
                "distance",
                def.distance.is_some() && def.control != Some(Control::Knockback),
                "this key needs `control = \"knockback\"`",
            ),
            ("permanent", def.permanent && def.control == Some(Control::Knockback), "a knockback must end"),
            ("absorb", displaces && def.absorb.is_some(), "a fear or knockback cannot also absorb; use two buffs"),
        ];
        self.check.refuse_clashes(at, &clashes);

        let stack_limit = if stacking == Stacking::Independent { MAX_INSTANCES } else { u16::MAX };
        let timed = self.time(at.key("duration"), def.duration.unwrap_or(DEFAULT_SECONDS), PERIOD);
        let source = self.source(at, &def.source(), priority::BUFF, Source::default());
        let hurts =
            def.pulse.iter().flat_map(|pulse| &pulse.effects).any(|effect| matches!(effect, EffectDef::Damage(_)));
        let sleep_breaks = (def.control == Some(Control::Sleep)).then_some(&RemoveOn::Damage);
        let remove_on = def.remove_on.iter().chain(sleep_breaks).fold(0, |bits, &on| bits | 1 << on as u8);
        let (absorb, absorbed_types) = def.absorb.as_ref().map_or((0.0, 0), |absorb| {
            let at = at.key("absorb");
            let amount = self.check.required(at.key("amount"), absorb.amount).unwrap_or_default();
            let types = absorb.types.as_ref().map_or(u64::MAX, |names| self.damage_type_bits(at.key("types"), names));
            (self.check.real(at.key("amount"), amount, AMOUNT), types)
        });
        Buff {
            duration: if def.permanent { Time::NEVER } else { timed },
            stacking,
            max_stacks: def.max_stacks.map_or(stack_limit, |most| {
                self.check.whole(at.key("max_stacks"), most, between(1.0, stack_limit.into())) as u16
            }),
            max_duration: def.max_duration.map_or(Time::NEVER, |most| self.time(at.key("max_duration"), most, SECONDS)),
            harmful: def.harmful.unwrap_or(def.control.is_some() || hurts),
            dispellable: def.dispellable.unwrap_or(true),
            group: self.group(&def.group),
            dodge: false,
            pulse: def.pulse.as_ref().map(|pulse| self.pulse(at.key("pulse"), pulse)),
            absorb,
            absorbed_types,
            control: def.control,
            throw: self.check.real(at.key("distance"), def.distance.unwrap_or(3.0), COORDINATE)
                / timed.next_tick() as f32,
            removes: self.ids(at.key("removes"), &def.removes),
            remove_on,
            keep_on_death: def.keep_on_death,
            alters_stats: source != Source::default() || def.control.is_some() || remove_on != 0 || absorb > 0.0,
            source,
        }
    }

    pub(super) fn pulse(&mut self, at: At<'_>, def: &PulseDef) -> Pulse {
        let every = self.time(at.key("every"), def.every.unwrap_or(1.0), PERIOD);
        Pulse { every, effects: self.effects(at.key("effects"), &def.effects) }
    }

    /// How long a buff lasts, which buffs that come before it need to know. `None` if it is permanent.
    pub(super) fn authored_duration(&self, buff: BuffId) -> Option<Time> {
        let def = self.def.buffs.get(&self.tables.names::<BuffId>().info(buff.number().into())?.name)?;
        let seconds = crate::lanes::lesser(def.duration.unwrap_or(DEFAULT_SECONDS), MAX_SECONDS);
        (!def.permanent).then(|| Time::from_seconds(seconds, self.tables.tuning.tick_rate))
    }
}
