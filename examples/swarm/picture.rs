//! A picture of the field: all of it, and below that a close-up of the thickest fighting.
#![allow(clippy::disallowed_methods, reason = "a picture need not be the same on every target")]

use anyhow::{Context, Result};
use maniple::{Battle, Definition, FactionId, Vec2, vec2};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke, Transform};

const WIDTH: f32 = 1600.0;
const CLOSE_UP_HEIGHT: f32 = 640.0;
/// The pixels that the usual radius takes in the close-up. A field that fits at half of this needs none.
const CLOSE_UP_RADIUS: f32 = 6.0;
const GROUND: [u8; 3] = [30, 36, 30];
const SHOT: [u8; 3] = [255, 236, 160];
const FRAME: [u8; 3] = [235, 235, 225];
const NAMED: [(&str, [u8; 3]); 6] = [
    ("red", [240, 84, 70]),
    ("blue", [78, 156, 255]),
    ("green", [96, 208, 110]),
    ("yellow", [240, 200, 70]),
    ("purple", [190, 120, 240]),
    ("white", [225, 225, 225]),
];

pub struct Camera {
    path: PathBuf,
    file: File,
    /// The busiest second so far: its hits, and the field at its end.
    busiest: Option<(u64, Field)>,
    hits_before: u64,
}

struct Body {
    position: Vec2,
    facing: Vec2,
    radius: f32,
    color: [u8; 3],
    /// The share of its health that is left, or `None` for a corpse.
    health: Option<f32>,
}

struct Field {
    bodies: Vec<Body>,
    /// Where each shot is, and the way that it flies.
    shots: Vec<(Vec2, Vec2)>,
}

impl Camera {
    /// Creates the file at once, so that a bad path does not cost a whole battle.
    pub fn new(path: &Path) -> Result<Self> {
        let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.into(), file, busiest: None, hits_before: 0 })
    }

    pub fn watch(&mut self, battle: &Battle) {
        if battle.tick().is_multiple_of(battle.rules().tick_rate()) {
            let hits = battle.tally().hits - std::mem::replace(&mut self.hits_before, battle.tally().hits);
            if hits > self.busiest.as_ref().map_or(0, |busiest| busiest.0) {
                self.busiest = Some((hits, Field::of(battle)));
            }
        }
    }

    pub fn save(mut self, battle: &Battle) -> Result<()> {
        let field = self.busiest.map_or_else(|| Field::of(battle), |busiest| busiest.1);
        let png = field.draw().context("the field cannot be drawn")?.encode_png()?;
        self.file.write_all(&png).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// A faction that is named for a colour gets it, and the others share the rest.
fn colors(battle: &Battle) -> Vec<[u8; 3]> {
    let rules = battle.rules();
    let names: Vec<_> = rules.all::<FactionId>().filter_map(|id| Some(rules.info(id)?.name.as_str())).collect();
    let mut spare = NAMED.iter().filter(|named| !names.contains(&named.0)).cycle();
    names
        .iter()
        .map(|name| NAMED.iter().find(|named| named.0 == *name).or_else(|| spare.next()).map_or(FRAME, |named| named.1))
        .collect()
}

fn paint([red, green, blue]: [u8; 3], opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

/// The middle of the values, and their width without the furthest strays.
fn span(mut values: Vec<f32>) -> (f32, f32) {
    values.sort_unstable_by(f32::total_cmp);
    let strays = values.len() / 2000;
    values
        .get(strays)
        .zip(values.iter().nth_back(strays))
        .map_or((0.0, 0.0), |(low, high)| ((low + high) / 2.0, high - low))
}

impl Field {
    fn of(battle: &Battle) -> Self {
        let (columns, colors) = (battle.columns(), colors(battle));
        let body = |row: usize| Body {
            position: vec2(columns.x()[row], columns.y()[row]),
            facing: vec2(columns.facing_x()[row], columns.facing_y()[row]),
            radius: columns.radii()[row],
            color: colors[columns.factions()[row].index()],
            health: columns.alive()[row]
                .then(|| (columns.health()[row] as f32 + 1e-6) / (columns.max_health()[row] + 1e-6)),
        };
        let mut bodies: Vec<_> = (0..columns.ids().len()).map(body).collect();
        bodies.sort_by_key(|body| body.health.is_some());
        let shots = battle.projectiles().map(|shot| (shot.position, (shot.aim - shot.origin).normalize_or_zero()));
        Self { bodies, shots: shots.collect() }
    }

    fn draw(&self) -> Option<Pixmap> {
        let (x, y) = self.bodies.iter().map(|body| (body.position.x, body.position.y)).unzip();
        let ((center_x, width), (center_y, height)) = (span(x), span(y));
        let radius = self
            .bodies
            .get(self.bodies.len() / 2)
            .map(|body| body.radius)
            .filter(|&radius| radius > 0.0)
            .unwrap_or(0.5);
        let (center, size) = (vec2(center_x, center_y), vec2(width, height) * 1.06 + 16.0 * radius);
        let scale = (vec2(WIDTH, 1000.0) / size).min_element();
        let overview_height = (size.y * scale).clamp(240.0, 1000.0).round();
        let mut overview = self.view(center, scale, overview_height, radius)?;
        if scale * radius >= CLOSE_UP_RADIUS / 2.0 {
            return Some(overview);
        }

        let zoom = CLOSE_UP_RADIUS / radius;
        let window = vec2(WIDTH, CLOSE_UP_HEIGHT) / zoom;
        let focus = self.thickest_fighting(window.y / 4.0).unwrap_or(center);
        let corner = (focus - center) * vec2(scale, -scale) + (vec2(WIDTH, overview_height) - window * scale) / 2.0;
        let frame = PathBuilder::from_rect(Rect::from_xywh(corner.x, corner.y, window.x * scale, window.y * scale)?);
        overview.stroke_path(&frame, &paint(FRAME, 1.0), &Stroke::default(), Transform::identity(), None);

        let mut picture = Pixmap::new(WIDTH as u32, (overview_height + 2.0 + CLOSE_UP_HEIGHT) as u32)?;
        picture.fill(Color::WHITE);
        for (top, part) in [(0.0, overview), (overview_height + 2.0, self.view(focus, zoom, CLOSE_UP_HEIGHT, radius)?)]
        {
            picture.draw_pixmap(0, top as i32, part.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
        }
        Some(picture)
    }

    /// The middle of the wounded in the square that holds the most of them.
    fn thickest_fighting(&self, square: f32) -> Option<Vec2> {
        let mut squares: BTreeMap<[i32; 2], (u32, Vec2)> = BTreeMap::new();
        for body in self.bodies.iter().filter(|body| body.health.is_some_and(|health| health < 1.0)) {
            let (count, sum) =
                squares.entry((body.position / square).floor().to_array().map(|along| along as i32)).or_default();
            (*count, *sum) = (*count + 1, *sum + body.position);
        }
        squares.into_values().max_by_key(|&(count, _)| count).map(|(count, sum)| sum / count as f32)
    }

    fn view(&self, center: Vec2, scale: f32, height: f32, usual_radius: f32) -> Option<Pixmap> {
        let mut pixmap = Pixmap::new(WIDTH as u32, height as u32)?;
        pixmap.fill(Color::from_rgba8(GROUND[0], GROUND[1], GROUND[2], 255));
        let to_pixels = |point: Vec2| (point - center) * vec2(scale, -scale) + vec2(WIDTH, height) / 2.0;
        let line = |pixmap: &mut Pixmap, from: Vec2, to: Vec2, paint: Paint<'_>, width: f32| {
            let (mut path, from, to) = (PathBuilder::new(), to_pixels(from), to_pixels(to));
            path.move_to(from.x, from.y);
            path.line_to(to.x, to.y);
            path.finish().map(|path| {
                pixmap.stroke_path(&path, &paint, &Stroke { width, ..Stroke::default() }, Transform::identity(), None)
            })
        };
        for body in &self.bodies {
            let (at, radius) = (to_pixels(body.position), (body.radius * scale).max(0.6));
            if at.cmplt(Vec2::splat(-radius)).any() || at.cmpgt(vec2(WIDTH, height) + radius).any() {
                continue;
            }
            // The wounded fade, and corpses are small stains.
            let (opacity, radius) = body.health.map_or((0.16, 0.7 * radius), |health| (0.4 + 0.6 * health, radius));
            let disc = PathBuilder::from_circle(at.x, at.y, radius)?;
            pixmap.fill_path(&disc, &paint(body.color, opacity), FillRule::Winding, Transform::identity(), None);
            if body.health.is_some() && radius >= 3.0 {
                let toward = body.facing * body.radius;
                line(
                    &mut pixmap,
                    body.position + toward * 0.3,
                    body.position + toward * 1.25,
                    paint(FRAME, 0.8),
                    radius / 4.0,
                );
            }
        }
        for &(position, way) in &self.shots {
            line(
                &mut pixmap,
                position - way * 2.0 * usual_radius,
                position,
                paint(SHOT, 1.0),
                (usual_radius * scale / 3.0).max(0.8),
            );
        }
        Some(pixmap)
    }
}
