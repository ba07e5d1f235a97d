//! Everything about the picture that a player can set.

use super::layers::Layers;

/// What the dice are made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiceSet {
    /// Glass, with a colour for each kind of die.
    #[default]
    Coloured,
    Clear,
    Frosted,
    Resin,
    Metal,
}

/// Which of the built-in rooms the table stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoomChoice {
    #[default]
    Lounge,
    Studio,
    Stars,
}

/// What the inside of the tray is covered with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lining {
    /// Nothing: the tray is a wooden frame, and dice land on the room's table.
    #[default]
    Wood,
    Felt,
    Leather,
}

/// The picture's settings. Each number's comment gives the range that the renderer supports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub set: DiceSet,
    pub room: RoomChoice,
    pub lining: Lining,
    pub layers: Layers,
    /// A d4 shows one centred digit a face, in place of one at each corner.
    pub d4_centred: bool,
    /// Every d6 has pips, in place of numerals.
    pub pips: bool,
    /// The key light is a lamp above the table, in place of a distant one.
    pub point_light: bool,
    /// Index of refraction, 1 to 2.4.
    pub ior: f32,
    /// How far resting glass parts light into colours, 0 to 1.
    pub dispersion: f32,
    /// How deeply the glass is dyed, 0 to 2.
    pub tint: f32,
    /// Glow of faces seen edge-on, 0 to 2.
    pub rim: f32,
    /// Highlights of the key and fill lights, 0 to 2.
    pub specular: f32,
    /// The polish that mirrors the room, 0 to 2.
    pub clearcoat: f32,
    /// Cook-Torrance roughness, 0 to 1. A set's own material is added to these three.
    pub roughness: f32,
    /// Reflectance at normal incidence, 0 to 1.
    pub reflectance: f32,
    /// The share of light that is reflected diffusely, 0 to 1.
    pub diffuse: f32,
    /// Red, green and blue of the ambient light, each 0 to 2.
    pub ambient: [f32; 3],
    /// The numerals' own roughness, 0 to 1.
    pub numeral_roughness: f32,
    /// The numerals' own diffuse share, 0 to 1.
    pub numeral_diffuse: f32,
    /// How plainly numerals on the far side show through, 0 to 1.
    pub far_numerals: f32,
    /// Strength of the key light, 0 to 2.
    pub key_light: f32,
    /// Strength of the fill light, 0 to 2.
    pub fill_light: f32,
    /// Brightness of the bevels, 0 to 1.
    pub edge_strength: f32,
    /// Depth of the scratches, 0 to 1.
    pub scratch_depth: f32,
    /// Darkness of shadows, 0 to 1.
    pub shadow_strength: f32,
    /// Width of the penumbra, 0 to 1.
    pub shadow_softness: f32,
    /// Brightness of the light that a die focuses into its shadow, 0 to 1.
    pub caustics: f32,
    /// How much the table mirrors the dice, 0 to 1.
    pub floor_gloss: f32,
    /// Spread of light from highlights, 0 to 1.
    pub bloom: f32,
    /// Depth fog, 0 to 1.
    pub fog: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            set: DiceSet::default(),
            room: RoomChoice::default(),
            lining: Lining::default(),
            layers: Layers::default(),
            d4_centred: false,
            pips: false,
            point_light: false,
            ior: 1.5,
            dispersion: 0.4,
            tint: 1.0,
            rim: 0.5,
            specular: 1.0,
            clearcoat: 1.0,
            roughness: 0.1,
            reflectance: 0.04,
            diffuse: 0.03,
            ambient: [1.0; 3],
            numeral_roughness: 0.4,
            numeral_diffuse: 0.75,
            far_numerals: 0.4,
            key_light: 1.0,
            fill_light: 0.5,
            edge_strength: 0.5,
            scratch_depth: 0.3,
            shadow_strength: 0.5,
            shadow_softness: 0.5,
            caustics: 0.5,
            floor_gloss: 0.4,
            bloom: 0.5,
            fog: 0.4,
        }
    }
}
