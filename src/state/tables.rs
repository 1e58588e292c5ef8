//! Everything that a battle has besides its units' columns, declared once, as tables of records.

use super::fields::prelude::*;
use super::fields::{Leaf, Record, Viewer};
use super::id::MAX_SLOTS;
use super::{
    ActiveZone, Facts, Flight, Ids, Links, NO_ROW, PoolLink, Relation, Relations, ShotFields, Shots, SightMask, State,
    Tally, UnitId, column,
};
use crate::limits::{MAX_DISTANCE, MAX_LEVEL, MAX_SIGHT_CELLS, MAX_TICKS};
use crate::rules::{Definition, FactionId, UpgradeId};
use glam::Vec2;

pub(crate) trait Table: Record {
    const LEAF: Leaf<'static>;
    /// Whether stat blocks and units need it to be there when they are loaded.
    const COMES_BEFORE_UNITS: bool = false;

    /// In any order.
    fn each(state: &State, visit: impl FnMut(Self));
    /// Files and updates hold the records in this order.
    fn key(&self) -> u64;
    /// Puts these in place of what the state has, or says why they contradict it. The tables before this
    /// one are there already.
    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str>;

    /// Whose it is, for a diff.
    fn unit(&self) -> Option<UnitId> {
        None
    }

    fn sorted(state: &State) -> Vec<Self> {
        let mut records = Vec::new();
        Self::each(state, |record| records.push(record));
        records.sort_by_cached_key(Self::key);
        records
    }
}

pub(crate) trait TableVisitor {
    fn table<T: Table>(&mut self);
}

pub(crate) fn visit_tables(visitor: &mut impl TableVisitor) {
    // A field that is added to the state fails to compile here, until it has a table or a reason for none.
    let _ = |State {
                 facts,
                 units: _,
                 links: _,
                 shots: _,
                 zones: _,
                 tally: _,
                 spawned: _,
                 commands: _,
                 hosts_new_units: _,
                 // A load has targets looked up and checked in any case.
                 rows_moved: _,
                 recheck_targets: _,
                 is_replica: _,
             }: State| {
        let Facts {
            seed: _,
            now: _,
            ids: _,
            relations: _,
            sight: _,
            departed: _,
            // Stored apart, or derived.
            rules: _,
            stat_blocks: _,
            moment: _,
            hosted: _,
            // The host's settings.
            subscribed: _,
            fire_is_checked: _,
        } = facts;
    };
    visitor.table::<Globals>();
    visitor.table::<Slot>();
    visitor.table::<Spawned>();
    visitor.table::<ChangedRelation>();
    visitor.table::<ChangedUpgrade>();
    visitor.table::<SightGrid>();
    visitor.table::<SightCells>();
    visitor.table::<Parent>();
    visitor.table::<LinkedPool>();
    visitor.table::<ShotFields>();
    visitor.table::<ActiveZone>();
    visitor.table::<Departed>();
}

record! {
    pub(crate) struct Globals {
        pub tick: u32 = state(between(0.0, MAX_TICKS as f64)).seen_by(Anyone),
        pub seed: u64 = state(ANY).seen_by(Spectators),
        pub commands: u32 = state(ANY),
        pub hosts_new_units: bool = state(ANY).seen_by(Anyone),
        pub tally: Tally = saved(ANY).seen_by(Spectators),
    }
}

impl Table for Globals {
    const LEAF: Leaf<'static> = Leaf::new("battle", PART);
    const COMES_BEFORE_UNITS: bool = true;

    fn each(state: &State, mut visit: impl FnMut(Self)) {
        let State { ref facts, commands, hosts_new_units, tally, .. } = *state;
        visit(Self { tick: facts.now, seed: facts.seed, commands, hosts_new_units, tally });
    }

    fn key(&self) -> u64 {
        0
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        let Self { tick, seed, commands, hosts_new_units, tally } = records.first().copied().unwrap_or(Self::blank());
        (state.facts.seed, state.commands, state.hosts_new_units, state.tally) =
            (seed, commands, hosts_new_units, tally);
        state.facts.set_tick(tick);
        Ok(())
    }
}

record! {
    /// A free id. One more record ends the list, and has the length of the table of ids as its index.
    pub(crate) struct Slot {
        /// The highest of the free ones is used next.
        pub place: u32 = PART,
        pub id: UnitId = PART,
    }
}

impl Table for Slot {
    const LEAF: Leaf<'static> = Leaf::new("free_ids", state(ANY));

    fn each(state: &State, visit: impl FnMut(Self)) {
        let (vacancies, slots) = state.facts.ids.vacancies();
        (0..)
            .zip(vacancies.chain([UnitId::from_bits(slots.into())]))
            .map(|(place, id)| Self { place, id })
            .for_each(visit);
    }

    fn key(&self) -> u64 {
        self.place.into()
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        let (end, free) =
            records.split_last().filter(|(end, _)| end.id.index() <= MAX_SLOTS).ok_or("its table of ids has no end")?;
        let ids = Ids::assemble(
            state.units.read::<column::Id>().iter().copied(),
            free.iter().map(|slot| slot.id),
            end.id.index(),
        );
        ids.map(|ids| state.facts.ids = ids).ok_or("its unit ids contradict each other")
    }
}

record! {
    pub(crate) struct Spawned {
        pub faction: FactionId = PART,
        pub count: u32 = PART,
    }
    impl {
        const IS_DISPENSABLE: bool = true;
    }
}

impl Table for Spawned {
    const LEAF: Leaf<'static> = Leaf::new("spawned", state(ANY));

    fn each(state: &State, visit: impl FnMut(Self)) {
        let counts = state.facts.rules.all().zip(&state.spawned).filter(|(_, count)| **count > 0);
        counts.map(|(faction, &count)| Self { faction, count }).for_each(visit);
    }

    fn key(&self) -> u64 {
        self.faction.index() as u64
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        records.iter().for_each(|record| state.spawned[record.faction.index()] = record.count);
        Ok(())
    }
}

record! {
    /// One that is not as the rules have it, so that a patch can change the others.
    pub(crate) struct ChangedRelation {
        pub a: FactionId = PART,
        pub b: FactionId = PART,
        pub relation: Relation = PART,
    }
}

impl Table for ChangedRelation {
    const LEAF: Leaf<'static> = Leaf::new("relations", PART);

    fn each(State { facts, .. }: &State, visit: impl FnMut(Self)) {
        facts.relations.changed(&facts.rules.0).map(|(a, b, relation)| Self { a, b, relation }).for_each(visit);
    }

    fn key(&self) -> u64 {
        (self.a.index() as u64) << 32 | self.b.index() as u64
    }

    fn restore(State { facts, .. }: &mut State, records: &[Self]) -> Result<(), &'static str> {
        facts.relations = Relations::new(&facts.rules.0);
        records.iter().filter(|it| it.a != it.b).for_each(|it| facts.relations.set(it.a, it.b, it.relation));
        Ok(())
    }
}

record! {
    /// One that is not as the rules have it.
    pub(crate) struct ChangedUpgrade {
        pub faction: FactionId = PART,
        pub upgrade: UpgradeId = PART,
        pub level: u32 = state(between(0.0, MAX_LEVEL as f64)).seen_by(Anyone),
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            viewer.is_ally(self.faction) || viewer.has_met(self.faction)
        }
    }
}

impl Table for ChangedUpgrade {
    const LEAF: Leaf<'static> = Leaf::new("upgrades", PART);
    const COMES_BEFORE_UNITS: bool = true;

    fn each(State { facts, .. }: &State, mut visit: impl FnMut(Self)) {
        for (faction, def) in facts.rules.all().zip(&facts.rules.0.factions) {
            let (first, now) = (&def.upgrades, facts.stat_blocks.upgrades(faction));
            let lost = first.iter().filter(|had| now.iter().all(|has| has.0 != had.0)).map(|had| (had.0, 0));
            let changed = lost.chain(now.iter().copied().filter(|has| !first.contains(has)));
            changed.for_each(|(upgrade, level)| visit(Self { faction, upgrade, level }));
        }
    }

    fn key(&self) -> u64 {
        (self.faction.index() as u64) << 32 | self.upgrade.index() as u64
    }

    fn restore(State { facts, .. }: &mut State, records: &[Self]) -> Result<(), &'static str> {
        facts.stat_blocks.reset_upgrades(&facts.rules.0);
        records.iter().for_each(|it| facts.stat_blocks.set_upgrade(it.faction, it.upgrade, it.level));
        Ok(())
    }
}

record! {
    pub(crate) struct SightGrid {
        pub faction: FactionId = PART,
        pub corner: Vec2 = state(POSITION),
        pub cell_size: f32 = state(between(f32::MIN_POSITIVE as f64, MAX_DISTANCE as f64)),
        pub columns: u32 = PART,

    }
}

impl SightMask {
    pub(crate) fn grid(&self, faction: FactionId) -> SightGrid {
        let Self { corner, cell_size, columns, seen: _ } = *self;
        SightGrid { faction, corner, cell_size, columns }
    }

    pub(crate) fn cells(&self, faction: FactionId) -> impl Iterator<Item = SightCells> {
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        (0..).zip(self.seen.chunks(8)).map(move |(place, bytes)| SightCells { faction, place, seen: word(bytes) })
    }
}

fn masks(state: &State) -> impl Iterator<Item = (FactionId, &SightMask)> {
    state.facts.rules.all().zip(&state.facts.sight).filter_map(|(faction, mask)| Some((faction, mask.as_ref()?)))
}

impl Table for SightGrid {
    const LEAF: Leaf<'static> = Leaf::new("sight", state(ANY));

    fn each(state: &State, visit: impl FnMut(Self)) {
        masks(state).map(|(faction, mask)| mask.grid(faction)).for_each(visit);
    }

    fn key(&self) -> u64 {
        self.faction.index() as u64
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        for &Self { faction, corner, cell_size, columns, .. } in records {
            state.facts.sight[faction.index()] = Some(SightMask { corner, cell_size, columns, seen: [].into() });
        }
        Ok(())
    }
}

record! {
    /// 64 cells of a sight mask.
    pub(crate) struct SightCells {
        pub faction: FactionId = PART,
        pub place: u32 = PART,
        pub seen: u64 = PART,
    }
}

impl Table for SightCells {
    const LEAF: Leaf<'static> = Leaf::new("sight_cells", state(ANY));

    fn each(state: &State, visit: impl FnMut(Self)) {
        masks(state).flat_map(|(faction, mask)| mask.cells(faction)).for_each(visit);
    }

    fn key(&self) -> u64 {
        (self.faction.index() as u64) << 32 | u64::from(self.place)
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        for cells in records.chunk_by(|a, b| a.faction == b.faction) {
            let mask =
                state.facts.sight[cells[0].faction.index()].as_mut().filter(|_| cells.len() <= MAX_SIGHT_CELLS / 64);
            mask.ok_or("it has cells of no sight mask")?.seen =
                cells.iter().flat_map(|it| it.seen.to_le_bytes()).collect();
        }
        Ok(())
    }
}

record! {
    pub(crate) struct Parent {
        pub child: UnitId = PART,
        pub parent: UnitId = PART,
    }
    impl {
        fn conceal(&mut self, viewer: &impl Viewer) -> bool {
            !(viewer.is_hidden(self.child) || viewer.is_hidden(self.parent))
        }
    }
}

impl Table for Parent {
    const LEAF: Leaf<'static> = Leaf::new("links", PART);

    fn each(state: &State, visit: impl FnMut(Self)) {
        state.links.of_child.iter().map(|(&child, link)| Self { child, parent: link.parent }).for_each(visit);
    }

    fn key(&self) -> u64 {
        self.child.to_bits()
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        state.links = Links::default();
        records.iter().for_each(|it| _ = state.links.link(it.child, it.parent));
        Ok(())
    }

    fn unit(&self) -> Option<UnitId> {
        Some(self.child)
    }
}

record! {
    pub(crate) struct LinkedPool {
        pub child: UnitId = PART,
        pub link: PoolLink = PART,
    }
}

impl Table for LinkedPool {
    const LEAF: Leaf<'static> = Leaf::new("linked_pools", state(ANY));

    fn each(state: &State, mut visit: impl FnMut(Self)) {
        for (&child, link) in &state.links.of_child {
            link.pools.iter().for_each(|&link| visit(Self { child, link }));
        }
    }

    fn key(&self) -> u64 {
        (self.child.index() as u64) << 32 | self.link.pool.index() as u64
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        for record in records {
            state
                .links
                .of_child
                .get_mut(&record.child)
                .ok_or("it links a pool of a unit without a parent")?
                .pools
                .push(record.link);
        }
        Ok(())
    }

    fn unit(&self) -> Option<UnitId> {
        Some(self.child)
    }
}

impl Table for ShotFields {
    const LEAF: Leaf<'static> = Leaf::new("shots", PART);

    #[inline(always)]
    fn each(state: &State, mut visit: impl FnMut(Self)) {
        for (shot, Flight { position, aim, step, chased }) in state.shots.iter().flat_map(Shots::iter) {
            visit(Self { position, aim, step, homing: chased != NO_ROW, shot });
        }
    }

    fn key(&self) -> u64 {
        self.shot.id
    }

    /// Each goes on the page of its target, which looks its row up on the next tick.
    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        state.shots.iter_mut().for_each(Shots::clear);
        let (pages, units) = (state.shots.len(), state.units.len());
        for &Self { position, aim, step, homing, shot } in records {
            let page = state.facts.ids.row(shot.target).map_or(0, |row| row * pages / units);
            state.shots[page].push(shot, Flight { position, aim, step, chased: if homing { 0 } else { NO_ROW } });
        }
        Ok(())
    }

    fn unit(&self) -> Option<UnitId> {
        self.shot.dealer.id.some()
    }
}

impl Table for ActiveZone {
    const LEAF: Leaf<'static> = Leaf::new("zones", PART);

    fn each(state: &State, visit: impl FnMut(Self)) {
        state.zones.iter().copied().for_each(visit);
    }

    fn key(&self) -> u64 {
        self.id
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        records.clone_into(&mut state.zones);
        Ok(())
    }

    fn unit(&self) -> Option<UnitId> {
        self.cause.dealer.id.some()
    }
}

record! {
    /// A despawned unit whose shot, buff or zone is still about.
    pub(crate) struct Departed {
        pub id: UnitId = PART,
        pub user_data: u64 = PART,
    }
}

impl Table for Departed {
    const LEAF: Leaf<'static> = Leaf::new("departed", saved(ANY));

    fn each(state: &State, visit: impl FnMut(Self)) {
        state.departed_still_named().into_iter().map(|(id, user_data)| Self { id, user_data }).for_each(visit);
    }

    fn key(&self) -> u64 {
        self.id.to_bits()
    }

    fn restore(state: &mut State, records: &[Self]) -> Result<(), &'static str> {
        state.facts.departed.keep_only(records.iter().map(|it| (it.id, it.user_data)).collect());
        Ok(())
    }
}
