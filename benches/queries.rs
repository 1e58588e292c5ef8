//! `SpatialIndex` beside the k-d trees of `kiddo`: `cargo bench --bench queries -- nearest/uniform`.
//!
//! An iteration is what a game does in a tick: it builds the index, and asks one question for each point.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_main};
use kiddo::SquaredEuclidean;
use kiddo::float::kdtree::KdTree;
use kiddo::immutable::float::kdtree::ImmutableKdTree;
use maniple::{Area, Disc, SpatialIndex, Vec2, vec2};
use std::hint::black_box;
use std::time::Duration;

const SIZES: [usize; 2] = [1_000, 100_000];
const SPACING: f32 = 1.5;
const POINTS_A_CLUSTER: usize = 250;
/// Points lie on a lattice this fine, and none of its distances is within rounding of `RADIUS`.
const LATTICE: f32 = 1.0 / 64.0;
/// Holds about a dozen uniform points.
const RADIUS: f32 = 3.003;

struct Scene {
    points: Vec<[f32; 2]>,
    /// Spread as the points are, and like them in no spatial order.
    probes: Vec<[f32; 2]>,
}

impl Scene {
    /// Clusters are bell-shaped, several times as dense in the middle, and have empty ground between them.
    fn new(count: usize, clustered: bool) -> Self {
        let (mut rng, side) = (fastrand::Rng::with_seed(1), SPACING * (count as f32).sqrt());
        let mut unit_square = move || vec2(rng.f32(), rng.f32());
        let centers: Vec<_> = (0..count / POINTS_A_CLUSTER).map(|_| 4.0 * side * unit_square()).collect();
        let mut place = |nth: usize| {
            let point = match clustered {
                true => centers[nth % centers.len()] + 8.0 * (0..3).map(|_| unit_square()).sum::<Vec2>(),
                false => side * unit_square(),
            };
            ((point / LATTICE).round() * LATTICE).to_array()
        };
        Self { points: (0..count).map(&mut place).collect(), probes: (0..count).map(&mut place).collect() }
    }
}

trait Contestant {
    fn build(&mut self, points: &[[f32; 2]]);
    fn within(&mut self, probe: [f32; 2], visit: impl FnMut(usize));
    /// The point, and how far it is.
    fn nearest(&self, probe: [f32; 2]) -> (usize, f32);
}

#[derive(Default)]
struct Ours {
    index: SpatialIndex,
    found: Vec<usize>,
}

impl Contestant for Ours {
    fn build(&mut self, points: &[[f32; 2]]) {
        self.index.build(points.iter().map(|&point| Disc { position: point.into(), radius: 0.0 })).unwrap();
    }

    fn within(&mut self, probe: [f32; 2], visit: impl FnMut(usize)) {
        self.index.within(&Area::circle(probe.into(), RADIUS).unwrap(), &mut self.found);
        self.found.iter().copied().for_each(visit);
    }

    fn nearest(&self, probe: [f32; 2]) -> (usize, f32) {
        self.index.nearest(probe.into(), f32::INFINITY).unwrap().unwrap()
    }
}

/// Which of kiddo's trees is fastest depends on the case, so all that come close take part.
macro_rules! kiddo_trees {
    ($($Name:ident: $Tree:ty = |$points:ident| $build:expr;)*) => {$(
        #[derive(Default)]
        struct $Name(Option<$Tree>);

        impl Contestant for $Name {
            fn build(&mut self, $points: &[[f32; 2]]) {
                self.0 = Some($build);
            }

            fn within(&mut self, probe: [f32; 2], visit: impl FnMut(usize)) {
                let found = self.0.as_ref().unwrap().within_unsorted::<SquaredEuclidean>(&probe, RADIUS * RADIUS);
                found.iter().map(|neighbour| neighbour.item as usize).for_each(visit);
            }

            fn nearest(&self, probe: [f32; 2]) -> (usize, f32) {
                let neighbour = self.0.as_ref().unwrap().nearest_one::<SquaredEuclidean>(&probe);
                (neighbour.item as usize, neighbour.distance.sqrt())
            }
        }
    )*};
}

kiddo_trees! {
    Immutable32: ImmutableKdTree<f32, u32, 2, 32> = |points| ImmutableKdTree::new_from_slice(points);
    Immutable64: ImmutableKdTree<f32, u32, 2, 64> = |points| ImmutableKdTree::new_from_slice(points);
    Mutable32: KdTree<f32, u32, 2, 32, u32> = |points| {
        let mut tree = KdTree::with_capacity(points.len());
        points.iter().zip(0..).for_each(|(point, item)| tree.add(point, item));
        tree
    };
}

/// For each probe, the points within the radius and the distance to the nearest. Ties may go to either point.
fn answers(index: &mut impl Contestant, scene: &Scene) -> Vec<(Vec<usize>, f32)> {
    index.build(&scene.points);
    let answer = |&probe: &[f32; 2]| {
        let (mut within, (nearest, distance)) = (Vec::new(), index.nearest(probe));
        assert_eq!(Vec2::from(scene.points[nearest]).distance(probe.into()), distance);
        index.within(probe, |point| within.push(point));
        within.sort_unstable();
        (within, distance)
    };
    scene.probes.iter().map(answer).collect()
}

fn enter(group: &mut BenchmarkGroup<'_, WallTime>, case: &str, scene: &Scene, name: &str, mut index: impl Contestant) {
    let mut is_checked = false;
    for query in ["area", "nearest"] {
        group.bench_function(format!("{query}/{case}/{name}"), |bencher| {
            if !std::mem::replace(&mut is_checked, true) {
                assert!(answers(&mut index, scene) == answers(&mut Ours::default(), scene), "{name} differs in {case}");
            }
            bencher.iter(|| {
                let mut sum = 0;
                index.build(black_box(&scene.points));
                match query {
                    "area" => scene.probes.iter().for_each(|&probe| index.within(probe, |point| sum += point)),
                    _ => scene.probes.iter().for_each(|&probe| sum += index.nearest(probe).0),
                }
                sum
            });
        });
    }
}

fn queries() {
    let criterion = Criterion::default().sample_size(10).nresamples(10_000).warm_up_time(Duration::from_millis(400));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    let group = &mut criterion.benchmark_group("queries");
    for (spread, count) in ["uniform", "clustered"].into_iter().flat_map(|spread| SIZES.map(|count| (spread, count))) {
        let (case, scene) = (&format!("{spread}/{count}"), &Scene::new(count, spread == "clustered"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(count as u64));
        enter(group, case, scene, "maniple", Ours::default());
        enter(group, case, scene, "kiddo_immutable_32", Immutable32::default());
        enter(group, case, scene, "kiddo_immutable_64", Immutable64::default());
        enter(group, case, scene, "kiddo_mutable_32", Mutable32::default());
    }
}

criterion_main!(queries);
