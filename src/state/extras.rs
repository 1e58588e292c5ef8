//! What only some units have to remember. A unit gets this the first time that it needs any of it.

use super::{Digest, Target, UnitId};
use crate::rules::{AbilityId, PoolId, Time};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Extras {
    /// Those that have run out mean nothing, and are cleared away when another starts.
    pub timers: SmallVec<[Timer; 4]>,
    pub cast: Option<Cast>,
    /// What the cast has cost, until it takes effect.
    pub paid: Vec<(PoolId, f64)>,
    pub queued_cast: Option<(AbilityId, Target)>,
    /// In id order.
    pub threat: SmallVec<[(UnitId, f32); 6]>,
    /// The level that experience has brought it to, and its experience toward the next.
    pub level: Option<u32>,
    pub experience: f64,
    /// Who summoned it, and the tick on which it is despawned.
    pub owner: UnitId,
    pub vanishes_at: Option<u32>,
    /// The unit of an attack order, and the other end of a patrol.
    pub ordered_target: UnitId,
    pub patrol_from: Vec2,
    pub roams_at: Option<u32>,
    /// Its leash is pulling it home.
    pub returning: bool,
    /// Where it will stand once the tick settles.
    #[serde(skip)]
    pub blink: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Timer {
    pub key: TimerKey,
    pub from: Time,
    pub until: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TimerKey {
    GlobalCooldown,
    Cooldown(AbilityId),
    /// One for each spent charge.
    Charge(AbilityId),
    Rotation(u32),
    Proc(u32),
    /// A proc that another has set off rests for the tick, which is what makes every chain end.
    Chained(u32),
    /// One for each time that a cast has rolled in this tick.
    Released,
    /// How long a leashed unit may take to get home.
    Return,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cast {
    pub ability: AbilityId,
    pub target: Target,
    /// Of the cast time or, once that is over, of the channel.
    pub from: Time,
    pub until: Time,
    /// Set while it channels.
    pub next_pulse: Option<Time>,
}

impl Extras {
    pub fn running(&self, key: TimerKey, now: Time) -> impl Iterator<Item = &Timer> {
        self.timers.iter().filter(move |timer| timer.key == key && timer.until > now)
    }

    /// The running timer of a key that ends first.
    pub fn timer(&self, key: TimerKey, now: Time) -> Option<&Timer> {
        self.running(key, now).min_by_key(|timer| timer.until)
    }

    pub fn start(&mut self, key: TimerKey, now: Time, duration: Time) {
        self.timers.retain(|timer| timer.until > now);
        self.timers.push(Timer { key, from: now, until: now + duration });
    }

    /// Feeds nothing for what is as it was at the start.
    pub fn digest<'d>(&self, digest: &'d mut Digest, now: Time) -> &'d mut Digest {
        digest.each(10, self.timers.iter().filter(|timer| timer.until > now), |digest, timer| {
            let (sort, number): (u8, u32) = match timer.key {
                TimerKey::GlobalCooldown => (0, 0),
                TimerKey::Cooldown(ability) => (1, ability.number().into()),
                TimerKey::Charge(ability) => (2, ability.number().into()),
                TimerKey::Rotation(entry) => (3, entry),
                TimerKey::Proc(proc) => (4, proc),
                TimerKey::Chained(proc) => (5, proc),
                TimerKey::Released => (6, 0),
                TimerKey::Return => (7, 0),
            };
            digest.pair(sort, number).word(timer.from.0).word(timer.until.0)
        });
        digest.each(11, self.cast, |digest, cast| {
            cast.target.digest(digest.word(cast.ability.number())).word(cast.from.0).word(cast.until.0);
            digest.each(12, cast.next_pulse, |digest, time| digest.word(time.0))
        });
        digest.each(23, &self.paid, |digest, &(pool, paid)| digest.word(pool.number()).word(paid.to_bits()));
        digest.each(13, self.queued_cast, |digest, (ability, target)| target.digest(digest.word(ability.number())));
        digest.each(14, &self.threat, |digest, &(unit, threat)| digest.word(unit.to_bits()).real(threat));
        digest.each(15, self.level, Digest::word).each(16, Some(self.experience).filter(|&it| it > 0.0), Digest::real);
        digest.each(17, self.owner.some().map(UnitId::to_bits), Digest::word).each(18, self.vanishes_at, Digest::word);
        digest.each(19, self.ordered_target.some().map(UnitId::to_bits), Digest::word);
        digest.each(20, Some(self.patrol_from).filter(|&it| it != Vec2::ZERO), Digest::point);
        digest.each(21, self.roams_at, Digest::word).each(22, self.returning.then_some(1u8), Digest::word)
    }
}
