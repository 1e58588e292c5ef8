//! One seed's battle: a random rule set, random commands, and all who must agree on the outcome.

use crate::audience::Audience;
use crate::chooser::Chooser;
use crate::invariants::{assert_same_events, assert_same_state, assert_sound};
use crate::rule_sets;
use crate::twins::{Habit, Twin, new_battle, twins};
use fastrand::Rng;
use maniple::{Battle, Command, Config, Error, EventKinds, Events, FactionId, Playback, Replay, Reply, Spawn};
use std::collections::BTreeMap;

const TICKS: u32 = 200;
const MOST_STARTING_UNITS: u32 = 80;
const COMMANDS_A_TICK: usize = 3;
/// Some rule sets breed units or hits without end. Their rounds stop early, or they would take all the time.
const MOST_UNITS: usize = 400;
const MOST_WORK: u64 = 200_000;

/// How often each command was accepted or refused and each kind of event seen.
pub type Coverage = BTreeMap<String, usize>;

pub struct Round<'a> {
    seed: u64,
    any: Chooser,
    reference: Battle,
    twins: Vec<Twin>,
    faction: FactionId,
    masked: bool,
    audiences: [Audience; 2],
    /// Each tick's checksum and events.
    history: Vec<(u64, Events)>,
    coverage: &'a mut Coverage,
}

impl<'a> Round<'a> {
    pub fn new(seed: u64, planted: &'static [Habit], coverage: &'a mut Coverage) -> Self {
        let mut rng = Rng::with_seed(seed);
        let rules = rule_sets::random(&mut rng);
        let config = Config { seed, events: EventKinds::all(), ..Config::default() };
        let twins = twins(&rules, &config, EventKinds::from_bits_truncate(rng.u32(..)), planted);
        let (reference, mut any) = (new_battle(&rules, &config), Chooser::new(rng, rules));
        let faction = any.id();
        let audiences = [None, Some(faction)].map(|faction| Audience::new(&reference, faction));
        let history = vec![(reference.checksum(), Events::default())];
        Self { seed, any, reference, twins, faction, masked: false, audiences, history, coverage }
    }

    /// Returns how many ticks it ran.
    pub fn run(mut self) -> u32 {
        let any = &mut self.any;
        self.twins[0].battle.start_recording(any.rng.u32(20..120)).unwrap();
        let army = (0..any.rng.u32(..MOST_STARTING_UNITS)).map(|_| Spawn::new(any.id(), any.id()).at(any.point()));
        let spawns = army.collect();
        self.command("Spawn", &Command::Spawn { spawns });
        self.any.bad_odds = 25;
        while self.reference.tick() < TICKS && !self.has_run_away() {
            self.any.survey(&self.reference);
            for _ in 0..COMMANDS_A_TICK {
                let (name, command) = self.any.command(&self.reference);
                self.command(name, &command);
            }
            self.step();
        }
        self.play_back();
        self.reference.tick()
    }

    fn has_run_away(&self) -> bool {
        let tally = self.reference.tally();
        let work = tally.hits + tally.buff_applications + tally.procs;
        self.reference.unit_count() > MOST_UNITS || work > MOST_WORK || tally.overloads > 0
    }

    fn command(&mut self, name: &str, command: &Command) {
        let when = format!("seed {}, `{name}` after tick {}", self.seed, self.reference.tick());
        let before = self.reference.checksum();
        let result = self.reference.apply(command);
        let checksum = self.reference.checksum();
        assert!(result.is_ok() || checksum == before, "{when}: {result:?} changed the battle");
        if let (Command::SetSight { faction, mask }, Ok(_)) = (command, &result) {
            self.masked = if *faction == self.faction { mask.is_some() } else { self.masked };
        }
        for twin in &mut self.twins {
            let when = format!("{when}, with {}", twin.name);
            assert_eq!(describe(&twin.apply(command, &mut self.any, &when)), describe(&result), "{when}");
            twin.fidget(&mut self.any, &when);
            assert_same_state(&self.reference, checksum, &twin.battle, &when);
        }
        *self.coverage.entry(format!("{name} {}", result.map_or("refused", |_| "accepted"))).or_default() += 1;
    }

    fn step(&mut self) {
        self.reference.step();
        let (when, checksum) =
            (format!("seed {}, tick {}", self.seed, self.reference.tick()), self.reference.checksum());
        assert_sound(&self.reference, &when);
        for twin in &mut self.twins {
            let when = format!("{when}, with {}", twin.name);
            twin.step(&mut self.any, &when);
            twin.fidget(&mut self.any, &when);
            assert_same_state(&self.reference, checksum, &twin.battle, &when);
            for kind in twin.config.events {
                let count = assert_same_events(kind, self.reference.events(), twin.battle.events(), &when);
                *self.coverage.entry(format!("{kind:?}")).or_default() += count;
            }
        }
        // The authority is a twin, so that a feed is seen to change nothing.
        for (audience, name) in self.audiences.iter_mut().zip(["a spectator", "a faction"]) {
            let when = format!("{when}, for {name}");
            audience.follow(&mut self.twins[0].battle, self.masked, &when);
            if self.any.one_in(100) {
                audience.rejoin(&when);
            }
        }
        self.history.push((checksum, self.reference.events().clone()));
    }

    fn play_back(&mut self) {
        let (when, last) = (format!("seed {}, in the replay", self.seed), self.reference.tick());
        let replay = Replay::from_bytes(&self.twins[0].battle.stop_recording().unwrap().to_bytes()).expect(&when);
        assert_eq!(replay.ticks(), 0..=last, "{when}");
        let mut playback =
            Playback::new(replay, Config { events: EventKinds::all(), ..Config::default() }).expect(&when);
        for (tick, (checksum, events)) in self.history.iter().enumerate().skip(1) {
            assert_eq!(playback.step(), Ok(true), "{when}");
            let (battle, when) = (playback.battle(), format!("{when} at tick {tick}"));
            assert_eq!(battle.checksum(), *checksum, "{when}");
            EventKinds::all().iter().for_each(|kind| _ = assert_same_events(kind, events, battle.events(), &when));
        }
        assert_eq!(playback.step(), Ok(false), "{when}");
        for tick in [(); 3].map(|()| self.any.rng.u32(..=last)) {
            playback.seek(tick).expect(&when);
            assert_eq!(playback.battle().checksum(), self.history[tick as usize].0, "{when}: seeking {tick}");
        }
    }
}

/// As text, since NaN differs from itself, and without the indices of ids, which padded rules shift.
fn describe(result: &Result<Reply, Error>) -> String {
    let text = format!("{result:?}");
    let mut pieces = text.split("Id(");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.trim_start_matches(|it: char| it.is_ascii_digit()))
}
