//! Finding units by place.

use super::{Battle, Error};
use crate::effects::is_in_sight;
use crate::rules::def::Layer;
use crate::rules::tables::UnitFilter;
use crate::rules::{FactionId, TagId};
use crate::space::{Area, Body, Filter, Index};
use crate::state::{Read, Relation, State, UnitId, category, column};
use glam::Vec2;

/// Which living units a query finds. Each call narrows it down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    related: Option<(FactionId, Relation)>,
    faction: Option<FactionId>,
    filter: UnitFilter,
    except: UnitId,
    seen_by: Option<FactionId>,
    /// The first few tags as they were given, each with whether it is wanted. Any more go by their index, in `filter`.
    tags: [Option<(TagId, bool)>; NAMED_TAGS],
}

const NAMED_TAGS: usize = 16;

impl Selection {
    /// Everyone.
    pub const ALL: Self = Self {
        related: None,
        faction: None,
        filter: UnitFilter::ANY,
        except: UnitId::NONE,
        seen_by: None,
        tags: [None; NAMED_TAGS],
    };

    /// The enemies of a faction.
    pub fn hostile_to(faction: FactionId) -> Self {
        Self { related: Some((faction, Relation::Hostile)), ..Self::ALL }
    }

    /// A faction and its allies.
    pub fn allied_with(faction: FactionId) -> Self {
        Self { related: Some((faction, Relation::Allied)), ..Self::ALL }
    }

    /// One faction.
    pub fn of(faction: FactionId) -> Self {
        Self { faction: Some(faction), ..Self::ALL }
    }

    /// Only on one layer.
    pub fn on(self, layer: Layer) -> Self {
        Self { filter: UnitFilter { layers: 1 << layer as u8, ..self.filter }, ..self }
    }

    /// Only with this tag, or with another that was given this way.
    pub fn with_tag(self, tag: TagId) -> Self {
        self.tagged(tag, true)
    }

    /// Not with this tag.
    pub fn without_tag(self, tag: TagId) -> Self {
        self.tagged(tag, false)
    }

    fn tagged(mut self, tag: TagId, wanted: bool) -> Self {
        match self.tags.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some((tag, wanted)),
            None => self.filter.add_tag(tag, wanted),
        }
        self
    }

    /// Only within the `vision_radius` of a unit of this faction or of an ally, whether or not the rules have fog.
    pub fn seen_by(self, faction: FactionId) -> Self {
        Self { seen_by: Some(faction), ..self }
    }

    /// Not this one unit.
    pub fn except(self, unit: UnitId) -> Self {
        Self { except: unit, ..self }
    }
}

/// The living units, indexed by place. Any number of threads may query it at once.
pub struct Space<'a> {
    state: &'a State,
    index: &'a Index,
    ids: Read<'a, column::Id>,
    stat_blocks: Read<'a, column::StatBlock>,
}

impl Battle {
    /// Opens the battle to area and nearest queries. If anyone has moved this builds the index,
    /// which the next step then need not do.
    pub fn space(&mut self) -> Space<'_> {
        let Self { state, engine, pool, .. } = self;
        if !engine.indexed {
            pool.run_if(engine.is_worth_sharing(state.units.len()), |workers| {
                engine.plan(state, workers);
                engine.index(state);
            });
        }
        Space { state, index: &engine.index, ids: state.units.read(), stat_blocks: state.units.read() }
    }
}

impl Space<'_> {
    /// Replaces the contents of `found` with the selected units that the area touches, in id order.
    pub fn within(&self, area: &Area, selection: Selection, found: &mut Vec<UnitId>) -> Result<(), Error> {
        let (filter, accept) = self.select(selection)?;
        found.clear();
        self.index.query(area, filter, |body, _| found.extend(accept(&body).then(|| self.ids[body.row as usize])));
        found.sort_unstable();
        Ok(())
    }

    /// The selected unit whose edge is nearest to `point` and no further than `limit`, with that distance.
    /// The lowest id wins a tie. `limit` may be infinite.
    pub fn nearest(&self, point: Vec2, limit: f32, selection: Selection) -> Result<Option<(UnitId, f32)>, Error> {
        let ((point, limit), (filter, accept)) = (Index::check_search(point, limit)?, self.select(selection)?);
        let id = |body: &Body| self.ids[body.row as usize];
        Ok(self.index.nearest(point, 0.0, limit, filter, accept, id).map(|(body, gap)| (id(&body), gap)))
    }

    fn select(&self, selection: Selection) -> Result<(Filter, impl Fn(&Body) -> bool), Error> {
        let (facts, Selection { mut filter, except, .. }) = (&self.state.facts, selection);
        for &(tag, wanted) in selection.tags.iter().map_while(Option::as_ref) {
            filter.add_tag(self.state.known(tag)?, wanted);
        }
        let factions = match (selection.related, selection.faction) {
            (Some((faction, relation)), _) => facts.relations.with(self.state.known(faction)?, relation),
            (None, Some(faction)) => 1 << self.state.known(faction)?.number(),
            (None, None) => u64::MAX,
        };
        let seen_by = selection.seen_by.map(|faction| self.state.known(faction)).transpose()?;
        let excepted = facts.ids.row(except);
        let accept = move |body: &Body| {
            let by_tags = || {
                let stat_block = facts.stat_blocks.get(self.stat_blocks[body.row as usize]);
                filter.passes(stat_block.movement.layer(), stat_block.tags)
            };
            category::among(body.category, factions)
                && excepted != Some(body.row as usize)
                && (!filter.reads_tags() || by_tags())
                && seen_by
                    .is_none_or(|faction| is_in_sight(facts, self.index, faction, body, |row| self.stat_blocks[row]))
        };
        Ok((Filter(facts.relations.sides(factions), category::layers(filter.layers)), accept))
    }
}

impl std::fmt::Debug for Space<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Space").finish_non_exhaustive()
    }
}
