//! Turns the numbers that one rule set gave its definitions into those of another, by name.

use super::tables::Names;
use super::{Definition, Immunity, LISTS, Modifier, Override, Rules, SORTS, Source, TagId, Tags, Trait};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Each sort of definition, with its names in id order. What has only a path for a name has a hash of its content too,
/// and anything else 0.
#[derive(Serialize, Deserialize)]
pub(crate) struct Vocabulary(pub Vec<(String, Vec<(String, u64)>)>);

impl Vocabulary {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("every list has a length")
    }
}

impl Rules {
    /// As [`Vocabulary::to_bytes`] gives it.
    pub(crate) fn vocabulary(&self) -> &[u8] {
        self.0.vocabulary.get_or_init(|| {
            let entries = |names: &Names| names.all().map(String::from).zip(names.contents().iter().copied()).collect();
            Vocabulary(SORTS.iter().zip(&self.0.names).map(|(&sort, names)| (sort.into(), entries(names))).collect())
                .to_bytes()
        })
    }
}

pub(crate) enum Untranslatable {
    /// The new rules lack a name.
    Missing { sort: &'static str, name: String },
    /// The old ones had no such number.
    Unknown { sort: &'static str, index: usize },
}

/// For each old number of a sort, the new one or else the name that is missing.
type Places = Vec<Result<usize, String>>;

pub(crate) struct Dictionary {
    pub rules: Rules,
    /// `None` if every number stays.
    places: Option<[Places; LISTS]>,
}

impl Dictionary {
    /// It only refuses numbers that stand for nothing.
    pub fn identity(rules: &Rules) -> Self {
        Self { rules: rules.clone(), places: None }
    }

    pub fn new(vocabulary: &[u8], rules: &Rules) -> postcard::Result<Self> {
        if vocabulary == rules.vocabulary() {
            return Ok(Self::identity(rules));
        }
        let mut places: [Places; LISTS] = Default::default();
        for (sort, entries) in postcard::from_bytes::<Vocabulary>(vocabulary)?.0 {
            if let Some(list) = SORTS.iter().position(|&known| known == sort) {
                places[list] = match_up(entries, &rules.0.names[list]);
            }
        }
        Ok(Self { rules: rules.clone(), places: Some(places) })
    }

    #[inline]
    pub fn place(&self, list: usize, index: usize) -> Result<usize, Untranslatable> {
        let sort = SORTS[list];
        match self.places.as_ref().map(|places| places[list].get(index)) {
            None if index < self.rules.0.names[list].len() => Ok(index),
            Some(Some(Ok(place))) => Ok(*place),
            Some(Some(Err(name))) => Err(Untranslatable::Missing { sort, name: name.clone() }),
            _ => Err(Untranslatable::Unknown { sort, index }),
        }
    }

    pub fn tags(&self, tags: &mut Tags) -> Result<(), Untranslatable> {
        let old = std::mem::take(tags);
        let mut bits = (0..Tags::BITS - old.leading_zeros()).filter(|bit| old >> bit & 1 == 1);
        bits.try_for_each(|bit| self.place(<TagId as super::Listed>::LIST, bit as usize).map(|tag| *tags |= 1 << tag))
    }
}

/// A path without its places in lists, which all the entries of one list share.
fn list_of(path: &str) -> String {
    path.split(['[', ']']).step_by(2).collect()
}

/// Finds a place for a name and its content, given the places that are claimed.
type Pick<'a> = dyn FnMut(&str, u64, &[bool]) -> Option<usize> + 'a;

/// A weapon, a proc or the like is the one in its list with the same content, wherever that now stands. Failing that
/// it has been edited, and is the one at its path, or else the first in its list that nothing else has claimed.
fn match_up(entries: Vec<(String, u64)>, names: &Names) -> Places {
    let contents = names.contents();
    let mut claimed = vec![false; names.len()];
    let mut found = vec![None; entries.len()];
    let mut pass = |pick: &mut Pick<'_>| {
        for ((name, content), found) in entries.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = pick(name, *content, &claimed).filter(|&place| !std::mem::replace(&mut claimed[place], true));
        }
    };
    pass(&mut |name, content, _| names.find(name).filter(|&place| content == 0 || contents[place] == content));
    for by_content in [true, false] {
        if !by_content {
            pass(&mut |name, _, _| names.find(name));
        }
        let key = |path: &str, content: u64| (list_of(path), if by_content { content } else { 0 });
        let mut lists = BTreeMap::<_, VecDeque<_>>::new();
        for (place, path) in names.all().enumerate().filter(|&(place, _)| contents[place] != 0) {
            lists.entry(key(path, contents[place])).or_default().push_back(place);
        }
        pass(&mut |name, content, claimed| {
            let list = lists.get_mut(&key(name, content)).filter(|_| content != 0)?;
            std::iter::from_fn(|| list.pop_front()).find(|&place| !claimed[place])
        });
    }
    entries.into_iter().zip(found).map(|((name, _), found)| found.ok_or(name)).collect()
}

/// For what is stored by serde and not as records: commands, and what stat blocks are resolved from.
pub(crate) trait Translate {
    fn translate(&mut self, dictionary: &Dictionary) -> Result<(), Untranslatable>;
}

/// Each entry is a type, the fields of it that hold ids, and perhaps more to do.
macro_rules! translate {
    ($(
        $(<$($T:ident),*>)? for $Type:ty { $($($field:tt).+),* } $(|$it:ident, $dictionary:ident| $more:expr)?;
    )*) => {$(
        impl$(<$($T: $crate::rules::Translate),*>)? $crate::rules::Translate for $Type {
            #[allow(unused_variables, reason = "some types hold no ids")]
            fn translate(&mut self, dictionary: &$crate::rules::Dictionary) -> Result<(), $crate::rules::Untranslatable> {
                $($crate::rules::Translate::translate(&mut self.$($field).+, dictionary)?;)*
                $(
                    let ($it, $dictionary) = (self, dictionary);
                    $more?;
                )?
                Ok(())
            }
        }
    )*};
}

pub(crate) use translate;

impl<Id: Definition> Translate for Id {
    #[inline]
    fn translate(&mut self, dictionary: &Dictionary) -> Result<(), Untranslatable> {
        // An id that has its name needs no dictionary. In a command, it may be older than the dictionary's old rules.
        *self = match self.name_hash().map(|_| dictionary.rules.own(*self)) {
            Some(Some(own)) => own,
            Some(None) => {
                dictionary.place(Id::LIST, self.index())?;
                return Err(Untranslatable::Unknown { sort: Id::SORT, index: self.index() });
            }
            None => dictionary.rules.0.nth(dictionary.place(Id::LIST, self.index())?),
        };
        Ok(())
    }
}

translate! {
    for bool {}; for u16 {}; for u32 {}; for i32 {}; for f32 {}; for f64 {}; for String {}; for glam::Vec2 {};
    <A, B> for (A, B) { 0, 1 };
    <A, B, C> for (A, B, C) { 0, 1, 2 };
    <T> for Vec<T> {} |items, dictionary| items.iter_mut().try_for_each(|item| item.translate(dictionary));
    <T> for Option<T> {} |item, dictionary| item.iter_mut().try_for_each(|item| item.translate(dictionary));

    for super::tables::Form { damage_type, attack_type };
    for Modifier { stat };
    for Source { modifiers, overrides, immunities } |source, dictionary| dictionary.tags(&mut source.tags);
    for Override {} |value, dictionary| match value {
        Override::Trait(Trait::ArmorType(id)) => id.translate(dictionary),
        Override::Trait(Trait::AttackType(id)) => id.translate(dictionary),
        Override::Trait(Trait::DamageType(id)) => id.translate(dictionary),
        Override::Tag(id) => id.translate(dictionary),
        _ => Ok(()),
    };
    for Immunity {} |immunity, dictionary| match immunity {
        Immunity::Damage(id) => id.translate(dictionary),
        Immunity::Buff(id) => id.translate(dictionary),
        Immunity::Control(_) => Ok(()),
    };
}
