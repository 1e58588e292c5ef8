//! Areas, and the filters that choose units.

use super::{Amount, EffectDef, Ratio};
use serde::{Deserialize, Deserializer};
use serde_untagged::UntaggedEnumVisitor;

table! {
    /// A weapon's splash, or an effect over an area. `radius` makes a circle, with `cone` a cone and
    /// with `inner_radius` a ring; `length` and `width` make a line.
    pub struct AreaDef {
        /// From the area's centre to a body's edge.
        pub radius: Option<f64>,
        /// The full angle of a cone, in degrees.
        pub cone: Option<f64>,
        /// The hole of a ring.
        pub inner_radius: Option<f64>,
        /// The length of a line.
        pub length: Option<f64>,
        /// The full width of a line.
        pub width: Option<f64>,
        /// Where it starts. Default: the attacker for a cone or a line, otherwise the target.
        pub at: Option<Anchor>,
        /// How it weakens outward. Default: linear for a circle, otherwise none.
        pub falloff: Option<Falloff>,
        /// How a line weakens toward its sides. Default: none.
        pub side_falloff: Option<Falloff>,
        /// Who it reaches. Default: enemies.
        pub affects: Option<Affects>,
        /// Short for `affects = "others"`.
        pub friendly_fire: bool,
        /// Narrows that down by layer and tag. A splash defaults to its weapon's filter.
        pub targets: Option<FilterDef>,
        /// An area effect reaches corpses, and not the living.
        pub corpses: bool,
        /// Gives a splash damage of its own, dealt beside the weapon's direct hit.
        pub damage: Option<Amount>,
        /// What an area effect does to each unit in it.
        pub effects: Vec<EffectDef>,
    }
}

table! {
    /// Chooses units by layer and tag.
    pub struct FilterDef {
        /// Only these layers. Default: all.
        pub layers: Option<Vec<Layer>>,
        /// Only units with at least one of these tags.
        pub tags: Vec<String>,
        /// No unit with any of these tags.
        pub without_tags: Vec<String>,
    }
}

choice! {
    /// Bodies push each other only within a layer.
    pub enum Layer {
        /// Walking and hovering units.
        Ground,
        /// Flying units.
        Air,
        /// Swimming units.
        Water,
    }
}

choice! {
    /// Who an area or an aura reaches, as seen by the unit that causes it.
    pub enum Affects {
        /// Hostile factions.
        Enemies,
        /// Its own and allied factions, itself included.
        Allies,
        /// Its own and allied factions, but not itself.
        OtherAllies,
        /// Everyone but itself.
        Others,
        /// Everyone.
        All,
    }
}

choice! {
    /// Where an area starts.
    pub enum Anchor {
        /// The aim point, which is the target's centre.
        Target,
        /// The point of the target's edge that faces the attacker.
        TargetEdge,
        /// The attacker's centre.
        Attacker,
    }
}

/// How an area weakens from its start (0) to its rim (1).
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Falloff {
    /// `"none"`: full strength throughout.
    None,
    /// `"linear"`: `1 - t`.
    Linear,
    /// `"quadratic"`: `1 - t^2`.
    Quadratic,
    /// `{ steps = [[distance, strength], ...] }`: each strength holds out to its distance in world units.
    Steps(Vec<(f64, Ratio)>),
    /// `{ curve = [[t, strength], ...] }`: straight lines between points.
    Curve(Vec<(Ratio, Ratio)>),
}

impl<'de> Deserialize<'de> for Falloff {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Points {
            steps: Option<Vec<[Ratio; 2]>>,
            curve: Option<Vec<(Ratio, Ratio)>>,
        }

        UntaggedEnumVisitor::new()
            .expecting("\"none\", \"linear\", \"quadratic\", { steps = [...] } or { curve = [...] }")
            .string(|name| match name {
                "none" => Ok(Self::None),
                "linear" => Ok(Self::Linear),
                "quadratic" => Ok(Self::Quadratic),
                _ => Err(Error::unknown_variant(name, &["none", "linear", "quadratic"])),
            })
            .map(|table| match table.deserialize()? {
                Points { steps: Some(steps), curve: None } => {
                    Ok(Self::Steps(steps.into_iter().map(|[distance, strength]| (distance.0, strength)).collect()))
                }
                Points { steps: None, curve: Some(curve) } => Ok(Self::Curve(curve)),
                _ => Err(Error::custom("give either `steps` or `curve`")),
            })
            .deserialize(deserializer)
    }
}
