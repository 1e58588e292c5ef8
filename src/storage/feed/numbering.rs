//! The numbers that a feed gives stat blocks. A battle's own ids for them depend on how its work was shared, and on
//! units that the audience may not see.

use crate::rules::{FactionId, KindId};
use crate::state::{Condition, Facts, Loadout, StatBlocks};
use crate::storage::stat_blocks::StoredBlock;
use hashbrown::HashMap;

#[derive(Default)]
pub(super) struct Numbering {
    /// For each of the battle's ids its number, or 0.
    pub whole: Vec<u32>,
    /// The same for dealers, of whom a faction learns only the kind and the side.
    pub outlines: Vec<u32>,
    outlines_by_key: HashMap<(KindId, FactionId, Option<FactionId>), u32>,
    /// For each id, the digest of the block that had it when it was numbered.
    digests: Vec<u64>,
    /// What each number from 1 stands for.
    pub blocks: Vec<StoredBlock>,
    /// Those that the next update must carry.
    pub fresh: Vec<u32>,
    free: Vec<u32>,
}

impl Numbering {
    /// Takes back the numbers of ids that the battle has since given to other blocks.
    pub fn begin_update(&mut self, stat_blocks: &StatBlocks) {
        let count = stat_blocks.id_count().max(self.digests.len());
        self.digests.resize(count, 0);
        [&mut self.whole, &mut self.outlines].into_iter().for_each(|numbers| numbers.resize(count, 0));
        for (id, (held, &digest)) in self.digests.iter_mut().zip(stat_blocks.digests()).enumerate() {
            if std::mem::replace(held, digest) != digest {
                self.free.extend(Some(std::mem::take(&mut self.whole[id])).filter(|&number| number > 0));
                self.outlines[id] = 0;
            }
        }
        self.fresh.clear();
    }

    #[inline(always)]
    pub fn of_whole(&mut self, id: u32, facts: &Facts) -> u32 {
        if self.whole[id as usize] == 0 && id != StatBlocks::NOBODY {
            self.whole[id as usize] = self.add(StoredBlock::of(0, facts.stat_blocks.get(id), &facts.rules.0));
        }
        self.whole[id as usize]
    }

    /// Numbers every block if there are few, which is quicker than to find those that are named. Returns whether it has.
    pub fn cover_the_few(&mut self, facts: &Facts) -> bool {
        const FEW: usize = 512;
        let digests = facts.stat_blocks.digests();
        if digests.len() <= FEW {
            let mut ids: Vec<_> = (1..digests.len() as u32).filter(|&id| self.whole[id as usize] == 0).collect();
            ids.sort_unstable_by_key(|&id| digests[id as usize]);
            ids.into_iter().for_each(|id| _ = self.of_whole(id, facts));
        }
        digests.len() <= FEW
    }

    #[inline(always)]
    pub fn of_outline(&mut self, id: u32, facts: &Facts) -> u32 {
        if self.outlines[id as usize] == 0 && id != StatBlocks::NOBODY {
            self.outlines[id as usize] = self.find_outline(id, facts);
        }
        self.outlines[id as usize]
    }

    fn find_outline(&mut self, id: u32, facts: &Facts) -> u32 {
        let key = facts.stat_blocks.get(id).key();
        let outline @ (kind, faction, charmed_by) = (key.loadout.kind, key.loadout.faction, key.condition.charmed_by);
        self.outlines_by_key.get(&outline).copied().unwrap_or_else(|| {
            let (loadout, condition) =
                (Loadout::new(&facts.rules.0, kind, faction), Condition { charmed_by, ..Condition::default() });
            let number = self.add(StoredBlock { loadout, condition, ..StoredBlock::default() });
            self.outlines_by_key.insert(outline, number);
            number
        })
    }

    #[inline(never)]
    fn add(&mut self, block: StoredBlock) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.blocks.push(StoredBlock::default());
            self.blocks.len() as u32
        });
        // A replica has the authority's rules, so it needs no word of what those give a block.
        self.blocks[number as usize - 1] = StoredBlock { number, pools: Vec::new(), weapons: Vec::new(), ..block };
        self.fresh.push(number);
        number
    }
}
