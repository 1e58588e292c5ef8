//! What a worker produces besides changes to its own rows.

use super::events::Events;
use super::{ActiveZone, Delivery, Flight, LineOfFire, Mail, Shot, Summons, Tally, UnitId};

/// All that a worker produces besides changes to its own rows.
#[derive(Default)]
pub(crate) struct Outbox {
    pub mail: Mail,
    /// What a hit grants its own victim lands in the same wave, so it skips the mail.
    pub victim: Option<u32>,
    pub for_victims: Vec<Delivery>,
    /// Deaths that something follows from. They are posted with the next wave, whenever that is.
    pub deaths: Vec<(UnitId, Delivery)>,
    pub launched: Vec<(Shot, Flight)>,
    pub claims: Vec<LineOfFire>,
    pub zones: Vec<ActiveZone>,
    pub summons: Vec<Summons>,
    pub events: Events,
    pub tally: Tally,
    /// What it has done in this phase besides posting mail, and the most that all workers may do.
    pub work: usize,
    pub allowance: usize,
    /// Rows that need a stat block that no unit has had yet.
    pub unresolved: Vec<u32>,
    pub corpses: Vec<UnitId>,
    pub bodies_changed: bool,
    pub recheck_targets: bool,
}

impl Outbox {
    /// What is in it, if anything. All must be seen to before a public call returns.
    pub fn still_pending(&self) -> Option<&'static str> {
        let Self {
            mail,
            victim,
            for_victims,
            deaths,
            launched,
            claims,
            zones,
            summons,
            events,
            tally,
            work: _,
            allowance: _,
            unresolved,
            corpses,
            bodies_changed,
            recheck_targets,
        } = self;
        let contents = [
            (mail.len() + for_victims.len() > 0 || victim.is_some(), "mail"),
            (!deaths.is_empty(), "deaths"),
            (launched.len() + claims.len() + zones.len() > 0, "shots or zones"),
            (summons.len() + corpses.len() > 0, "summons or corpses"),
            (*events != Events::default() || *tally != Tally::default(), "events"),
            (!unresolved.is_empty() || *bodies_changed || *recheck_targets, "changes to units"),
        ];
        contents.into_iter().find(|it| it.0).map(|it| it.1)
    }

    #[inline(always)]
    pub fn deliver(&mut self, delivery: Delivery) {
        if Some(delivery.target) == self.victim {
            self.for_victims.push(delivery)
        } else if self.spend(0) {
            self.mail.deliveries.post(delivery)
        }
    }

    /// Counts work, and says whether to do it.
    #[inline(always)]
    pub fn spend(&mut self, work: u32) -> bool {
        self.work = self.work.saturating_add(work as usize);
        self.mail.len() <= self.allowance.saturating_sub(self.work) && self.work <= self.allowance
    }
}
