//! Fights the pinned battles, and carries on from saves that another machine wrote.

#[path = "../../../tests/determinism/pins.rs"]
mod pins;
#[cfg(target_arch = "wasm32")]
mod wasm;

use maniple::{Battle, Config};

const TICKS_AFTER_SAVE: u32 = 30;

/// For each pin, the save of its last tick and the checksum that the unbroken battle goes on to.
type Saves = Vec<(Vec<u8>, u64)>;

fn go_on(mut battle: Battle) -> u64 {
    (0..TICKS_AFTER_SAVE).for_each(|_| battle.step());
    battle.checksum()
}

/// This machine's saves, for [`check`] on another.
pub fn write() -> Vec<u8> {
    let battles = pins::all().into_iter().map(|pin| pin.fight(Config::default()));
    postcard::to_stdvec(&battles.map(|battle| (battle.save(), go_on(battle))).collect::<Saves>()).unwrap()
}

/// Says how each battle went, and returns whether all matched.
pub fn check(saves: &[u8], say: impl Fn(&str)) -> bool {
    let (pins, saves) = (pins::all(), postcard::from_bytes::<Saves>(saves).unwrap());
    assert_eq!(pins.len(), saves.len(), "the saves are of other pins");
    let mut all_match = true;
    for (pin, (save, expected)) in pins.iter().zip(saves) {
        let fought = pin.fight(Config::default());
        let mut loaded = Battle::new(fought.rules().clone(), Config::default()).unwrap();
        let save_fault = match loaded.load(&save).map(|()| go_on(loaded)) {
            Ok(found) => (found != expected).then(|| format!("its save goes on to {found:016x}, not {expected:016x}")),
            Err(error) => Some(format!("its save does not load: {error}")),
        };
        let faults: Vec<_> = pin.mismatch(&fought).into_iter().chain(save_fault).collect();
        all_match &= faults.is_empty();
        let verdict = if faults.is_empty() { "the pin and the save match".into() } else { faults.join("; ") };
        say(&format!("{:8}{:>7}  {verdict}", pin.battle, pin.units));
    }
    all_match
}
