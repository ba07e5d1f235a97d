//! What a die's body and its numerals are made of.

use glam::Vec3;

use super::formulas::{luminance, ramp, swell, transmit};
use crate::dice::{Fortune, Shape};
use crate::raster::unpack;
use crate::render::figure::Figure;
use crate::render::scene::Emphasis;
use crate::settings::{DiceSet, Look};

// Taste, as are the recipes of the sets.
/// A dropped die loses this share of its colour, and keeps this share of its light.
const DROPPED_GREYNESS: f32 = 0.6;
const DROPPED_BRIGHTNESS: f32 = 0.3;
/// At the height of its flourish a critical gains this share of its light, and a fumble loses this.
const FLASH: f32 = 0.9;
const GLOOM: f32 = 0.55;
/// No dye takes a channel below this, or its logarithm would be endless.
const DEEPEST_DYE: f32 = 0.02;
/// A colour's brightness is of no account, unless its brightest channel is under this: then the
/// glass is smoked too, down to this share of the light.
const DARK: f32 = 0.4;
const BLACKEST: f32 = 0.35;
/// A pale blue would turn grey over warm wood. So a dye is deepened, by no more than the second of
/// these, until the logarithm of its darkest channel is minus the first.
const PALEST: f32 = 1.6;
const MOST_DEEPENING: f32 = 1.8;
/// Beer's law gives absorption as minus the logarithm of what gets through. These scale that to the
/// size of a die, and from a displayed colour to light.
const DYED_ABSORPTION: f32 = 0.86;
const CLEAR_ABSORPTION: f32 = 1.1;
/// The same for the grey that a pale dye adds.
const MURK: f32 = 0.3;
/// A coin is thin, and so is dyed this much more strongly to show its colour.
const COIN_DYE: f32 = 5.0;
/// What clear glass absorbs of every colour, so that it shows against a pale table.
const CLEAR_MURK: f32 = 0.3;
/// A body's colour is divided by this plus its luminance. That darkens yellows and greens, so that
/// white numerals stand out on every hue.
const LEVELLING: f32 = 0.7;
/// The darkest channel of a dye at which glass starts to count as pale, and does so fully.
const PALE: (f32, f32) = (0.5, 0.9);
/// White would be lost in the shine of metal, so its numerals are filled with black.
const IVORY: Vec3 = Vec3::new(1.0, 0.97, 0.9);
const BLACK_ENAMEL: Vec3 = Vec3::splat(0.008);
const NUMERAL_REFLECTANCE: f32 = 0.6;

/// The Cook-Torrance parameters of a surface.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    /// Linear.
    pub colour: Vec3,
    pub roughness: f32,
    /// At normal incidence.
    pub reflectance: f32,
    /// The share of light that scatters. The rest is mirrored or passes through.
    pub diffuse: f32,
}

/// What happens to the light that is neither scattered nor mirrored by the polish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interior {
    /// It is refracted, and absorbed at this rate per unit of path.
    Glass {
        absorption: Vec3,
    },
    /// It is mirrored in the body's colour.
    Metal,
    Opaque,
}

#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub finish: Finish,
    /// That of the numerals.
    pub numerals: Finish,
    pub interior: Interior,
    /// The colour that light takes on in passing through, displayed, at full brightness.
    pub dye: Vec3,
    /// Near 1 for undyed glass, in which bright facets would be as white as the numerals.
    pub paleness: f32,
    /// Below 1 for a dropped die.
    pub brightness: f32,
    /// The deviation, in world units, of the blur of its inside.
    pub softness: f32,
    /// How far along each side a corner is rounded.
    pub rounding: f32,
}

/// What sets one set of dice apart. Roughness and the diffuse share add to the player's own.
struct Recipe {
    dye_depth: f32,
    roughness: f32,
    diffuse: f32,
    albedo: f32,
    softness: f32,
    rounding: f32,
}

impl Recipe {
    fn of(set: DiceSet) -> Self {
        let (dye_depth, roughness, diffuse, albedo, softness, rounding) = match set {
            DiceSet::Coloured => (1.0, 0.0, 0.0, 0.4, 0.0, 0.0),
            DiceSet::Clear => (0.06, 0.0, 0.0, 0.2, 0.0, 0.0),
            DiceSet::Frosted => (0.6, 0.15, 0.06, 0.4, 0.045, 0.0),
            DiceSet::Resin => (1.0, 0.05, 0.8, 0.5, 0.04, 0.24),
            DiceSet::Metal => (0.5, 0.1, 0.0, 0.85, 0.0, 0.13),
        };
        Self { dye_depth, roughness, diffuse, albedo, softness, rounding }
    }
}

impl Material {
    pub fn of(figure: &Figure, look: &Look) -> Self {
        let (die, colour) = (&figure.die, figure.skin.colour);
        let (recipe, dropped) = (Recipe::of(look.set), die.emphasis == Emphasis::Dropped);
        let mut hue = unpack(colour);
        if dropped {
            hue = hue.lerp(Vec3::splat(luminance(hue)), DROPPED_GREYNESS);
        }
        // Twice the dye lets through the square of the light, so its depth scales the logarithm.
        let hue = hue.max(Vec3::splat(f32::EPSILON));
        let smoke = (unpack(colour).max_element() / DARK).clamp(BLACKEST, 1.0);
        let pure = (hue / hue.max_element() * smoke).max(Vec3::splat(DEEPEST_DYE)).map(f32::ln);
        let most = if dropped { 1.0 } else { MOST_DEEPENING };
        let deepening = (PALEST / pure.min_element().abs()).clamp(1.0, most);
        let log_dye = pure * (deepening * recipe.dye_depth * look.tint);
        let dye = log_dye.exp();
        // A pale dye also greys the glass a little, so that no hue outshines the others.
        let murk = luminance(dye * dye) * recipe.dye_depth * look.tint.min(1.0);
        let strength = if die.kind.shape() == Shape::Disc { COIN_DYE } else { 1.0 };
        let interior = match look.set {
            DiceSet::Resin => Interior::Opaque,
            DiceSet::Metal => Interior::Metal,
            DiceSet::Clear => {
                Interior::Glass { absorption: CLEAR_MURK - CLEAR_ABSORPTION * log_dye }
            }
            DiceSet::Coloured | DiceSet::Frosted => {
                Interior::Glass { absorption: (MURK * murk - DYED_ABSORPTION * log_dye) * strength }
            }
        };
        // The sum of two shares that stays below 1.
        let combined = |first: f32, second: f32| first + second - first * second;
        Self {
            finish: Finish {
                colour: dye * dye * recipe.albedo / (LEVELLING + luminance(dye * dye)),
                roughness: combined(look.roughness, recipe.roughness),
                reflectance: look.reflectance,
                diffuse: combined(look.diffuse, recipe.diffuse),
            },
            numerals: Finish {
                colour: if interior == Interior::Metal { BLACK_ENAMEL } else { IVORY },
                roughness: look.numeral_roughness,
                reflectance: NUMERAL_REFLECTANCE,
                diffuse: look.numeral_diffuse,
            },
            interior,
            dye,
            paleness: ramp(dye.min_element(), PALE.0, PALE.1),
            brightness: match figure.flourish {
                Some((Fortune::Critical, progress)) => 1.0 + FLASH * swell(progress),
                Some((Fortune::Fumble, progress)) => 1.0 - GLOOM * swell(progress),
                None if dropped => DROPPED_BRIGHTNESS,
                None => 1.0,
            },
            softness: recipe.softness,
            rounding: recipe.rounding,
        }
    }

    /// The share of light that passes through, dye apart.
    pub fn clarity(&self) -> f32 {
        if self.is_glass() { 1.0 - self.finish.diffuse } else { 0.0 }
    }

    /// What the dye leaves of light that goes so far through it.
    pub fn filter(&self, path: f32) -> Vec3 {
        match self.interior {
            Interior::Glass { absorption } => transmit(absorption * path),
            _ => Vec3::ZERO,
        }
    }

    pub fn is_frosted(&self) -> bool {
        self.is_glass() && self.softness > 0.0
    }

    pub fn is_glass(&self) -> bool {
        matches!(self.interior, Interior::Glass { .. })
    }
}
