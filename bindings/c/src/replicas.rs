//! A server's updates, and the clients' copies that follow them.

use crate::arguments::{create, destroy};
use crate::battle::{Battle, change, hold, read};
use crate::ids::{FactionId, NO_ID, id};
use crate::rules::Rules;
use crate::saves::Bytes;
use crate::session::Fight;
use crate::status::{Failure, Status, guard};

/// Makes the updates for one audience. Use it from one thread at a time.
pub struct Feed(maniple::Feed);

/// Makes a feed of what a faction may know of a battle, or with no id, of everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_feed_new(battle: *const Battle, faction: FactionId, feed: *mut *mut Feed) -> Status {
    read(battle, |battle| {
        create(out!(feed), || match faction {
            NO_ID => Ok(Feed(maniple::Feed::of_all())),
            faction => {
                let info = battle.rules().info::<maniple::FactionId>(id(battle.rules(), faction)?);
                Ok(Feed(maniple::Feed::seen_by(info.map_or("", |info| &info.name))))
            }
        })
    })
}

/// Frees a feed, if it is not null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_feed_free(feed: *mut Feed) -> Status {
    guard(|| destroy(feed))
}

/// Keeps the battle's events for the next update. Call it after each step that no update follows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_feed_watch(feed: *mut Feed, battle: *mut Battle) -> Status {
    change(battle, |battle| Ok(given_mut!(feed).0.watch(battle)?))
}

/// Gives what has changed since the last update, with the subscribed events. The first update holds everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_feed_update(feed: *mut Feed, battle: *mut Battle, update: *mut Bytes) -> Status {
    change(battle, |battle| Ok(_ = out!(update).write(given_mut!(feed).0.update(battle)?.into())))
}

/// Gives the battle as of the last update, whole, for a replica that joins late or has missed one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_feed_catch_up(feed: *const Feed, update: *mut Bytes) -> Status {
    guard(|| {
        let too_soon = || Failure(Status::Refused, "the feed has made no update yet".into());
        Ok(_ = out!(update).write(given!(feed).0.catch_up().ok_or_else(too_soon)?.into()))
    })
}

/// Makes an empty battle that follows a feed. It is read as any other, but takes no commands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_battle_new_replica(rules: *const Rules, battle: *mut *mut Battle) -> Status {
    guard(|| {
        create(out!(battle), || {
            let rules = given!(rules);
            Ok(Battle::new(Fight::Replica(Box::new(maniple::Replica::new(rules.rules.clone()))), rules.numbering()))
        })
    })
}

/// Applies a feed's next update to a replica, or at any time one for catching up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn maniple_replica_apply(battle: *mut Battle, update: *const u8, length: usize) -> Status {
    hold(battle, |session| match &mut session.fight {
        Fight::Replica(replica) => Ok(replica.apply(list!(update, length))?),
        _ => Err(Failure(Status::Refused, "this battle is not a replica".into())),
    })
}
