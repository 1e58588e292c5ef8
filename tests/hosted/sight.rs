//! The host's masks of what each faction sees.

use crate::stage::{Arena, hosted};
use maniple::limits::MAX_SIGHT_CELLS;
use maniple::{Area, AreaError, Battle, Config, Error, FactionId, Rules, Selection, SightMask, UnitId, Vec2, vec2};

const FOGGY: &str = "
tuning = { tick_rate = 10, fog = true }
units.post = { radius = 0.5, vision_radius = 0, pools.health.max = 1000 }
units.gun = { extends = 'post', aggro_range = 30, vision_radius = 5, weapons = [{ damage = 10, range = 30 }] }
";

fn side(battle: &Battle, name: &str) -> FactionId {
    battle.rules().faction(name).unwrap()
}

/// Red sees the cells of a row along x, each 10 wide, the first centred on the origin.
fn show_red(battle: &mut Battle, cells: &[bool]) {
    let mask = SightMask::new(Vec2::splat(-5.0), 10.0, cells.len(), cells).unwrap();
    battle.set_sight(side(battle, "red"), Some(mask)).unwrap();
}

fn seen_by(battle: &mut Battle, faction: &str) -> Vec<UnitId> {
    let (selection, mut found) = (Selection::of(side(battle, "blue")).seen_by(side(battle, faction)), Vec::new());
    battle.space().within(&Area::circle(Vec2::ZERO, 1000.0).unwrap(), selection, &mut found).unwrap();
    found.sort_unstable();
    found
}

#[test]
fn a_mask_replaces_the_factions_own_vision_until_it_is_taken_away() {
    let mut arena = Arena::new(FOGGY);
    let gun = arena.add("gun", "red", 0.0, 0.0);
    let [near, far] = [3.0, 20.0].map(|x| arena.add("post", "blue", x, 0.0));
    let target_after_a_second = |arena: &mut Arena| {
        arena.run(1.0);
        arena.get(gun).target()
    };
    assert_eq!(target_after_a_second(&mut arena), Some(near));
    show_red(&mut arena, &[false, false, true]);
    assert_eq!(target_after_a_second(&mut arena), Some(far));
    show_red(&mut arena, &[false; 3]);
    assert_eq!(target_after_a_second(&mut arena), None);
    let red = side(&arena, "red");
    arena.set_sight(red, None).unwrap();
    assert_eq!(target_after_a_second(&mut arena), Some(near));
}

#[test]
fn a_mask_is_for_one_faction() {
    let mut arena = Arena::new(FOGGY);
    let (red, blue) = (arena.add("gun", "red", 0.0, 0.0), arena.add("gun", "blue", 20.0, 0.0));
    show_red(&mut arena, &[true; 3]);
    arena.run(0.5);
    assert_eq!((arena.lost(red), arena.lost(blue)), (0.0, 10.0));
}

#[test]
fn a_body_is_seen_exactly_when_its_centre_is_in_a_seen_cell() {
    const COLUMNS: i32 = 7;
    const ROWS: i32 = 5;
    let (corner, cell_size) = (vec2(-6.0, 8.0), 2.0);
    let is_seen = |x: i32, y: i32| (0..COLUMNS).contains(&x) && (0..ROWS).contains(&y) && (x * x + 2 * y) % 3 != 1;
    let (mut arena, mut expected) = (Arena::new(FOGGY), Vec::new());
    for (x, y) in (-2..COLUMNS + 2).flat_map(|x| (-2..ROWS + 2).map(move |y| (x, y))) {
        for within_cell in [0.0, 0.99] {
            let place = corner + (vec2(x as f32, y as f32) + within_cell) * cell_size;
            let post = arena.add("post", "blue", place.x, place.y);
            expected.extend(is_seen(x, y).then_some(post));
        }
    }
    let cells: Vec<_> = (0..COLUMNS * ROWS).map(|cell| is_seen(cell % COLUMNS, cell / COLUMNS)).collect();
    let red = side(&arena, "red");
    arena.set_sight(red, Some(SightMask::new(corner, cell_size, COLUMNS as usize, &cells).unwrap())).unwrap();
    assert_eq!(seen_by(&mut arena, "red"), expected);
}

#[test]
fn a_mask_is_part_of_the_state() {
    let mut arena = Arena::new(FOGGY);
    let post = arena.add("post", "blue", 10.0, 0.0);
    show_red(&mut arena, &[false, true]);
    let (checksum, save, snapshot) = (arena.checksum(), arena.save(), arena.snapshot());
    show_red(&mut arena, &[true, false]);
    assert_ne!(arena.checksum(), checksum);
    assert_eq!(seen_by(&mut arena, "red"), []);

    let mut loaded = Battle::new(arena.rules().clone(), Config::default()).unwrap();
    loaded.load(&save).unwrap();
    arena.rollback(&snapshot).unwrap();
    for battle in [&mut loaded, &mut arena.0] {
        assert_eq!((battle.checksum(), seen_by(battle, "red")), (checksum, vec![post]));
    }
}

#[test]
fn bad_grids_are_refused() {
    let refusal = |corner, cell_size, columns| SightMask::new(corner, cell_size, columns, &[true; 6]).unwrap_err();
    for columns in [0, 4, 7, MAX_SIGHT_CELLS + 1, usize::MAX] {
        assert_eq!(refusal(Vec2::ZERO, 1.0, columns), AreaError::Grid { cells: 6, columns });
    }
    for no_size in [0.0, 1e-40] {
        assert_eq!(refusal(Vec2::ZERO, no_size, 3), AreaError::Grid { cells: 6, columns: 3 });
    }
    for cell_size in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(refusal(Vec2::ZERO, cell_size, 3), AreaError::Distance(_)));
    }
    for corner in [Vec2::NAN, vec2(0.0, 2e6)] {
        assert!(matches!(refusal(corner, 1.0, 3), AreaError::Position(_)));
    }
}

#[test]
fn a_mask_needs_fog_and_a_faction_of_these_rules() {
    let (mut clear, mask) = (hosted(), SightMask::new(Vec2::ZERO, 1.0, 1, &[true]).ok());
    let red = side(&clear, "red");
    assert_eq!(clear.set_sight(red, mask.clone()), Err(Error::NoFog));
    assert_eq!(clear.set_sight(red, None), Ok(()));

    let third = Rules::from_toml("factions = { a = {}, b = {}, c = {} }").unwrap().faction("c").unwrap();
    assert!(matches!(Arena::new(FOGGY).set_sight(third, mask), Err(Error::UnknownDefinition { .. })));
}
