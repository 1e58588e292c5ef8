//! The numbers of the brawl workload, as scenarios/skirmish.toml gives them. Times are in ticks.

pub const DT: f32 = 1.0 / 30.0;
pub const RADIUS: f32 = 0.5;
pub const AGGRO: f32 = 10.0;
pub const RESCAN: u32 = 8;
pub const RESPAWN: u32 = 60;
pub const AURA_RADIUS: f32 = 6.0;
pub const AURA_EVERY: u32 = 15;
pub const CONE_RADIUS: f32 = 2.5;
pub const CONE_COS: f32 = 0.5;
pub const SPLASH_RADIUS: f32 = 2.0;
pub const POISON_DAMAGE: f32 = 3.0;
pub const POISON_EVERY: u32 = 30;

pub const SWORDSMAN: u8 = 0;
pub const CLEAVER: u8 = 1;
pub const ARCHER: u8 = 2;
pub const MAGE: u8 = 3;
pub const BANNER: u8 = 4;

pub const POISON: u8 = 0;
pub const SLOW: u8 = 1;
pub const RALLY: u8 = 2;
pub const BUFF_TICKS: [u32; 3] = [120, 60, 30];

#[derive(Clone, Copy)]
pub struct Sheet {
    pub max_hp: f32,
    pub regen: f32,
    pub armor: f32,
    pub speed: f32,
    pub damage: (u32, u32),
    pub interval: u32,
    pub range: f32,
    pub shot_speed: f32,
    pub crit: f32,
    pub evade: f32,
    pub lifesteal: f32,
    pub thorns: f32,
    pub resist_fire: f32,
}

const fn plain(max_hp: f32, armor: f32, speed: f32, damage: (u32, u32), interval: u32, range: f32) -> Sheet {
    Sheet {
        max_hp,
        armor,
        speed,
        damage,
        interval,
        range,
        regen: 1.0,
        shot_speed: 0.0,
        crit: 0.0,
        evade: 0.0,
        lifesteal: 0.0,
        thorns: 0.0,
        resist_fire: 0.0,
    }
}

pub const SHEETS: [Sheet; 5] = [
    Sheet { crit: 0.1, lifesteal: 0.1, ..plain(300.0, 5.0, 3.0, (14, 20), 30, 0.5) },
    Sheet { thorns: 0.1, ..plain(420.0, 8.0, 2.5, (20, 28), 45, 0.8) },
    Sheet { evade: 0.1, shot_speed: 20.0, ..plain(180.0, 1.0, 3.0, (9, 13), 36, 7.0) },
    Sheet { shot_speed: 12.0, ..plain(160.0, 0.0, 2.5, (18, 26), 60, 6.0) },
    Sheet { resist_fire: 0.25, ..plain(360.0, 4.0, 3.0, (6, 10), 30, 0.5) },
];

/// Position, faction and kind of unit `i` of `n`.
pub fn place(i: usize, n: usize) -> ([f32; 2], u8, u8) {
    let side = (n as f64).sqrt().ceil() as usize;
    let (col, row) = (i % side, i / side);
    let kind = match (col * 7 + row * 3) % 20 {
        0..8 => SWORDSMAN,
        8..10 => CLEAVER,
        10..16 => ARCHER,
        16..19 => MAGE,
        _ => BANNER,
    };
    ([col as f32 * 1.5, row as f32 * 1.5], ((col / 10 + row / 10) % 2) as u8, kind)
}

pub fn apply_buff_stats(sheet: &mut Sheet, buff: u8) {
    match buff {
        SLOW => sheet.speed *= 0.7,
        RALLY => {
            sheet.armor += 3.0;
            sheet.regen += 2.0;
        }
        _ => {}
    }
}
