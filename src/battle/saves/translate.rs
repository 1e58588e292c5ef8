//! Turns the ids of one rule set into those of another, by name. It also refuses ids that stand for nothing.

use super::LoadError;
use super::image::{BuffRecord, Image, ShotRecord, StatBlockRecord, UnitRecord};
use crate::battle::{BuffApplication, Damage, Mover, PoolSwitch, Spawn};
use crate::engine::NewUnit;
use crate::rules::tables::Form;
use crate::rules::{
    AbilityId, Definition, Goods, Immunity, LISTS, Modifier, Override, ProcId, ProjectileId, Rules, SORTS, Source,
    TagId, Tags, Trait, VolleyId, WeaponId, ZoneId,
};
use crate::state::events::{BuffEvent, CastEvent, CustomEffect, Death, Events, Hit, Loot, PoolEvent};
use crate::state::{
    ActiveZone, Cast, Extras, Link, Order, Payload, PoolLink, PoolState, Provenance, Relation, SightMask, Target,
    Timer, TimerKey, UnitId,
};
use serde::{Deserialize, Serialize};

/// Each sort of definition, with its names in id order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Vocabulary(Vec<(String, Vec<String>)>);

impl Vocabulary {
    pub fn of(rules: &Rules) -> Self {
        let lists = SORTS.iter().zip(&rules.0.names);
        Self(lists.map(|(&sort, names)| (sort.into(), names.all().map(String::from).collect())).collect())
    }
}

/// For each sort and each old id, the new id or else the name that is missing.
pub(crate) struct Dictionary([Vec<Result<usize, String>>; LISTS], Rules);

impl Dictionary {
    pub fn new(vocabulary: Vocabulary, rules: &Rules) -> Self {
        let mut lists: [Vec<_>; LISTS] = Default::default();
        for (sort, names) in vocabulary.0 {
            if let Some(list) = SORTS.iter().position(|&known| known == sort) {
                lists[list] = names.into_iter().map(|name| rules.0.names[list].find(&name).ok_or(name)).collect();
            }
        }
        Self(lists, rules.clone())
    }

    fn id<Id: Definition>(&self, index: usize) -> Result<Id, LoadError> {
        match self.0[Id::LIST].get(index) {
            Some(Ok(index)) => Ok(self.1.0.nth(*index)),
            Some(Err(name)) => Err(LoadError::MissingDefinition { sort: Id::SORT, name: name.clone() }),
            None => Err(LoadError::Invalid(format!("it uses {} number {index}, and has no such name", Id::SORT))),
        }
    }

    fn place<Id: Definition>(&self, place: &mut u32) -> Result<(), LoadError> {
        self.id::<Id>(*place as usize).map(|id| *place = id.index() as u32)
    }

    fn tags(&self, tags: &mut Tags) -> Result<(), LoadError> {
        let old = std::mem::take(tags);
        let mut bits = (0..Tags::BITS - old.leading_zeros()).filter(|bit| old >> bit & 1 == 1);
        bits.try_for_each(|bit| self.id::<TagId>(bit as usize).map(|tag| *tags |= 1 << tag.number()))
    }

    /// For what means nothing without its definition, and so cannot be missed.
    fn keep_known<T: Translate>(&self, items: &mut Vec<T>) {
        items.retain_mut(|item| item.translate(self).is_ok());
    }
}

pub(crate) trait Translate {
    fn translate(&mut self, dictionary: &Dictionary) -> Result<(), LoadError>;
}

/// Each entry is a type, the fields of it that hold ids, and perhaps more to do.
macro_rules! translate {
    ($(
        $(<$($T:ident $(: $Bound:ident)?),*>)? for $Type:ty { $($($field:tt).+),* } $(|$it:ident, $dictionary:ident| $more:expr)?;
    )*) => {$(
        impl$(<$($T: Translate),*>)? Translate for $Type {
            #[allow(unused_variables, reason = "some types hold no ids")]
            fn translate(&mut self, dictionary: &Dictionary) -> Result<(), LoadError> {
                $(self.$($field).+.translate(dictionary)?;)*
                $(
                    let ($it, $dictionary) = (self, dictionary);
                    $more?;
                )?
                Ok(())
            }
        }
    )*};
}

impl<Id: Definition> Translate for Id {
    fn translate(&mut self, dictionary: &Dictionary) -> Result<(), LoadError> {
        // A command may have held an id from rules that came before those of its keyframe.
        let named = self.name_hash().and_then(|_| dictionary.1.own(*self));
        named.map_or_else(|| dictionary.id(self.index()), Ok).map(|id| *self = id)
    }
}

fn each<'a, T: Translate + 'a>(
    items: impl IntoIterator<Item = &'a mut T>,
    dictionary: &Dictionary,
) -> Result<(), LoadError> {
    items.into_iter().try_for_each(|item| item.translate(dictionary))
}

translate! {
    for bool {}; for u16 {}; for u32 {}; for i32 {}; for f32 {}; for f64 {}; for String {}; for glam::Vec2 {};
    for UnitId {}; for Order {}; for Target {}; for Relation {}; for Mover {}; for PoolSwitch {}; for SightMask {};
    <A, B> for (A, B) { 0, 1 };
    <A, B, C> for (A, B, C) { 0, 1, 2 };
    <T> for Vec<T> {} |items, dictionary| each(items, dictionary);
    <T> for Option<T> {} |item, dictionary| each(item, dictionary);

    for NewUnit { kind, faction };
    for Spawn { 0 };
    for Form { damage_type, attack_type };
    for Damage { form };
    for BuffApplication { buff };
    for Modifier { stat };
    for Source { modifiers, overrides, immunities } |source, dictionary| dictionary.tags(&mut source.tags);
    for Override {} |value, dictionary| match value {
        Override::Trait(Trait::ArmorType(id)) => id.translate(dictionary),
        Override::Trait(Trait::AttackType(id)) => id.translate(dictionary),
        Override::Trait(Trait::DamageType(id)) => id.translate(dictionary),
        _ => Ok(()),
    };
    for Immunity {} |immunity, dictionary| match immunity {
        Immunity::Damage(id) => id.translate(dictionary),
        Immunity::Buff(id) => id.translate(dictionary),
        Immunity::Control(_) => Ok(()),
    };

    for Hit { damage_type, ability };
    for Death { kind, faction };
    for BuffEvent { buff };
    for PoolEvent { pool };
    for CastEvent { ability };
    for CustomEffect { effect };
    for Loot {} |loot, dictionary| match &mut loot.goods {
        Goods::Item(id) => id.translate(dictionary),
        Goods::Resource(id) => id.translate(dictionary),
    };
    // Which events there are depends on subscriptions, so they must never decide whether a load succeeds.
    for Events {} |events, dictionary| {
        dictionary.keep_known(&mut events.hits);
        dictionary.keep_known(&mut events.deaths);
        dictionary.keep_known(&mut events.buffs);
        dictionary.keep_known(&mut events.pools);
        dictionary.keep_known(&mut events.casts);
        dictionary.keep_known(&mut events.custom_effects);
        dictionary.keep_known(&mut events.loot);
        Ok::<_, LoadError>(())
    };

    for Provenance {} |provenance, dictionary| {
        let ability = provenance.ability().map(|it| dictionary.id::<AbilityId>(it.index())).transpose();
ability.map(|ability| *provenance = provenance.with_ability(ability.map(Into::into)))
    };
    for Timer {} |timer, dictionary| match &mut timer.key {
        TimerKey::Cooldown(id) | TimerKey::Charge(id) => id.translate(dictionary),
        TimerKey::Proc(place) | TimerKey::Chained(place) => dictionary.place::<ProcId>(place),
        TimerKey::GlobalCooldown | TimerKey::Rotation(_) | TimerKey::Released | TimerKey::Return => Ok(()),
    };
    for Cast { ability };
    for Extras { cast, paid, queued_cast } |extras, dictionary| {
        extras.timers.retain(|timer| timer.translate(dictionary).is_ok());
        Ok::<_, LoadError>(())
    };
    for PoolState { pool };
    for PoolLink { pool };
    for Link { pools };
    for BuffRecord { id, provenance };
    for UnitRecord { pools, pool_states, buffs } |unit, dictionary| {
        each(unit.link.as_deref_mut(), dictionary).and(each(unit.extras.as_deref_mut(), dictionary))
    };
    for ShotRecord { shot.provenance } |record, dictionary| match &mut record.shot.payload {
        Payload::Weapon(place) => dictionary.place::<WeaponId>(place),
        Payload::Volley(place) => dictionary.place::<VolleyId>(place),
    }
    .and(dictionary.place::<ProjectileId>(&mut record.shot.projectile));
    for ActiveZone { cause.provenance } |zone, dictionary| dictionary.place::<ZoneId>(&mut zone.zone);
    for StatBlockRecord {
        loadout.kind, loadout.faction, loadout.items, loadout.immunities, loadout.abilities, loadout.aura_switches,
        condition.charmed_by, upgrades
    } |stat_block, dictionary| {
        each(&mut stat_block.condition.buffs, dictionary)
            .and(each(stat_block.loadout.sources.iter_mut().map(|named| std::sync::Arc::make_mut(&mut named.1)), dictionary))
            .and(dictionary.tags(&mut stat_block.loadout.added_tags))
            .and(dictionary.tags(&mut stat_block.loadout.removed_tags))
    };
    for Image { whole.relations, whole.upgrades, whole.sight } |image, dictionary| {
        dictionary.keep_known(&mut image.whole.spawned);
        each(image.stat_blocks.values_mut(), dictionary)
            .and(image.units.translate(dictionary))
            .and(image.shots.translate(dictionary))
            .and(image.zones.translate(dictionary))
            .and(image.pending.translate(dictionary))
            .and(image.published.translate(dictionary))
    };
}
