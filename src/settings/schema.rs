//! The schema of the settings. A row added here appears on the panel, in `--set`, in the stored
//! file and in the manual.

use constcat::concat_slices;

use super::layers::{Layer, Names};
use super::look::{DiceSet, Lining, RoomChoice};
use super::setting::{Place, Range, Setting};
use super::values::Rotate;
use crate::dice::{Hue, Kind};

pub const DICE: &str = "Dice and sound";
pub const COLOURS: &str = "Colours";
const GLASS: &str = "Glass";
const MATERIAL: &str = "Material";
const LIGHT: &str = "Light";
const LAYERS: &str = "Layers";
pub const DEVICE: &str = "Device";

macro_rules! switch {
    ($group:ident, $key:literal, $($field:ident).+, $label:literal, $help:literal) => {
        Setting {
            key: $key,
            label: $label,
            group: $group,
            help: $help,
            range: Range::Switch,
            place: Place::Field {
                get: |settings| f32::from(settings.$($field).+),
                set: |settings, value| settings.$($field).+ = value >= 0.5,
            },
        }
    };
}

macro_rules! number {
    ($group:ident, $key:literal, $($field:ident).+ $([$index:literal])?,
     $min:literal, $max:literal, $step:literal, $label:literal, $help:literal) => {
        Setting {
            key: $key,
            label: $label,
            group: $group,
            help: $help,
            range: Range::Number { min: $min, max: $max, step: $step },
            place: Place::Field {
                get: |settings| settings.$($field).+ $([$index])?,
                set: |settings, value| settings.$($field).+ $([$index])? = value,
            },
        }
    };
}

/// The variants must be listed in the order of their declaration.
macro_rules! choice {
    ($group:ident, $key:literal, $($field:ident).+, $type:ident, $label:literal, $help:literal,
     [$($variant:ident = $name:literal),+]) => {
        Setting {
            key: $key,
            label: $label,
            group: $group,
            help: $help,
            range: Range::Choice(&[$($name),+]),
            place: Place::Field {
                get: |settings| f32::from(settings.$($field).+ as u8),
                set: |settings, value| settings.$($field).+ = [$($type::$variant),+][value as usize],
            },
        }
    };
}

macro_rules! colour {
    ($kind:ident, $key:literal, $label:literal) => {
        Setting {
            key: concat!("colour_", $key),
            label: $label,
            group: COLOURS,
            help: concat!("The colour of every ", $label),
            range: Range::Choice(&HUE_NAMES),
            place: Place::Field {
                get: |settings| f32::from(settings.colours.of(Kind::$kind) as u8),
                set: |settings, value| settings.colours.set(Kind::$kind, Hue::ALL[value as usize]),
            },
        }
    };
}

#[rustfmt::skip]
const HUE_NAMES: [&str; Hue::COUNT] =
    ["amber", "ruby", "emerald", "amethyst", "teal", "sapphire", "rose", "orange", "lime", "smoke"];

/// Every setting, in the panel's order, with those of each group together.
pub static SETTINGS: &[Setting] =
    concat_slices!([Setting]: EVERYDAY, DIE_COLOURS, APPEARANCE, &LAYER_SWITCHES, BEHAVIOUR);

/// What a player wants first.
#[rustfmt::skip]
const EVERYDAY: &[Setting] = &[
    choice!(DICE, "set", look.set, DiceSet, "Dice set", "What the dice are made of",
        [Coloured = "coloured", Clear = "clear", Frosted = "frosted", Resin = "resin", Metal = "metal"]),
    choice!(DICE, "room", look.room, RoomChoice, "Table and room", "Where the dice are thrown",
        [Lounge = "lounge", Studio = "studio", Stars = "stars"]),
    choice!(DICE, "tray", look.lining, Lining, "Tray", "A bare wooden frame, or one that is lined",
        [Wood = "wood", Felt = "felt", Leather = "leather"]),
    switch!(DICE, "pips", look.pips, "Pips", "Spots in place of numerals on every d6"),
    number!(DICE, "tint", look.tint, 0.0, 2.0, 0.1, "Colour strength",
        "How deeply the glass is dyed"),
    switch!(DICE, "sound", sound, "Sound", "Clicks of the dice, and a chime for a critical"),
    number!(DICE, "volume", volume, 0.0, 1.0, 0.1, "Volume",
        "Loudness of the sound"),
    switch!(DICE, "rumble", rumble, "Rumble", "A buzz as the dice rattle and land"),
    switch!(DICE, "quick", quick, "Quick throw", "Skip the physics: land in under a second"),
    switch!(DICE, "close_up", close_up, "Close-up", "Ease in on a result of up to three dice"),
    switch!(DICE, "d4_centred", look.d4_centred, "Centred d4 digit", "One digit on each face of a d4"),
];

const DIE_COLOURS: &[Setting] = &[
    colour!(D4, "d4", "d4"),
    colour!(D6, "d6", "d6"),
    colour!(D8, "d8", "d8"),
    colour!(D10, "d10", "d10"),
    colour!(D12, "d12", "d12"),
    colour!(D20, "d20", "d20"),
    colour!(Tens, "percentile", "d%"),
    colour!(Fate, "fate", "dF"),
    colour!(Coin, "coin", "coin"),
    colour!(D2, "d2", "d2"),
    colour!(D3, "d3", "d3"),
    colour!(D5, "d5", "d5"),
    colour!(D7, "d7", "d7"),
    colour!(D14, "d14", "d14"),
    colour!(D15, "d15", "d15"),
    colour!(D16, "d16", "d16"),
    colour!(D24, "d24", "d24"),
    colour!(D30, "d30", "d30"),
];

/// The renderer's knobs.
#[rustfmt::skip]
const APPEARANCE: &[Setting] = &[
    number!(GLASS, "ior", look.ior, 1.0, 2.4, 0.05, "Refraction",
        "Index of refraction: glass 1.5, diamond 2.4"),
    number!(GLASS, "dispersion", look.dispersion, 0.0, 1.0, 0.1, "Dispersion",
        "How far resting glass parts light into colours"),
    number!(GLASS, "rim", look.rim, 0.0, 2.0, 0.1, "Rim",
        "Glow of faces seen edge-on"),
    number!(GLASS, "specular", look.specular, 0.0, 2.0, 0.1, "Specular",
        "Highlights of the key and fill lights"),
    number!(GLASS, "clearcoat", look.clearcoat, 0.0, 2.0, 0.1, "Clearcoat",
        "The polish that mirrors the room"),
    number!(GLASS, "edge_strength", look.edge_strength, 0.0, 1.0, 0.05, "Bevels",
        "Brightness of the bevels"),
    number!(GLASS, "scratch_depth", look.scratch_depth, 0.0, 1.0, 0.05, "Scratch depth",
        "How worn the faces are"),
    number!(GLASS, "far_numerals", look.far_numerals, 0.0, 1.0, 0.05, "Far numerals",
        "How plainly the far side shows through"),
    number!(MATERIAL, "roughness", look.roughness, 0.0, 1.0, 0.05, "Roughness",
        "How widely highlights spread"),
    number!(MATERIAL, "reflectance", look.reflectance, 0.0, 1.0, 0.02, "Reflectance",
        "Share of light mirrored head-on"),
    number!(MATERIAL, "diffuse", look.diffuse, 0.0, 1.0, 0.05, "Diffuse share",
        "Share of light that is scattered"),
    number!(MATERIAL, "ambient_red", look.ambient[0], 0.0, 2.0, 0.1, "Ambient red",
        "Red in the ambient light"),
    number!(MATERIAL, "ambient_green", look.ambient[1], 0.0, 2.0, 0.1, "Ambient green",
        "Green in the ambient light"),
    number!(MATERIAL, "ambient_blue", look.ambient[2], 0.0, 2.0, 0.1, "Ambient blue",
        "Blue in the ambient light"),
    number!(MATERIAL, "numeral_roughness", look.numeral_roughness, 0.0, 1.0, 0.05, "Numeral roughness",
        "Roughness of the numerals"),
    number!(MATERIAL, "numeral_diffuse", look.numeral_diffuse, 0.0, 1.0, 0.05, "Numeral diffuse",
        "Diffuse share of the numerals"),
    switch!(LIGHT, "point_light", look.point_light, "Point light", "The key light is a lamp above the table"),
    number!(LIGHT, "key_light", look.key_light, 0.0, 2.0, 0.1, "Key light",
        "Strength of the main light"),
    number!(LIGHT, "fill_light", look.fill_light, 0.0, 2.0, 0.1, "Fill light",
        "Strength of the light from the other side"),
    number!(LIGHT, "shadow_strength", look.shadow_strength, 0.0, 1.0, 0.05, "Shadow strength",
        "Darkness of the shadows"),
    number!(LIGHT, "shadow_softness", look.shadow_softness, 0.0, 1.0, 0.05, "Shadow softness",
        "Width of the penumbra"),
    number!(LIGHT, "caustics", look.caustics, 0.0, 1.0, 0.05, "Caustics",
        "Light that a die focuses into its shadow"),
    number!(LIGHT, "floor_gloss", look.floor_gloss, 0.0, 1.0, 0.05, "Floor gloss",
        "How much the table mirrors the dice"),
    number!(LIGHT, "bloom", look.bloom, 0.0, 1.0, 0.05, "Bloom",
        "Spread of light from highlights"),
    number!(LIGHT, "fog", look.fog, 0.0, 1.0, 0.05, "Fog",
        "Haze that deepens with distance"),
];

/// A switch for each row of the table of layers.
const LAYER_SWITCHES: [Setting; Layer::COUNT] = {
    let mut switches = [layer_switch(Layer::ALL[0]); Layer::COUNT];
    let mut index = 1;
    while index < Layer::COUNT {
        switches[index] = layer_switch(Layer::ALL[index]);
        index += 1;
    }
    switches
};

const fn layer_switch(layer: Layer) -> Setting {
    let Names { key, label, help } = *layer.row();
    Setting { key, label, group: LAYERS, help, range: Range::Switch, place: Place::Layer(layer) }
}

#[rustfmt::skip]
const BEHAVIOUR: &[Setting] = &[
    choice!(DEVICE, "rotate", rotate, Rotate, "Rotate screen", "Turn the picture by 180°; auto does on a Miyoo",
        [Auto = "auto", On = "on", Off = "off"]),
    switch!(DEVICE, "full_panel", full_panel, "Full panel", "Use all of a 752×560 panel, from the next start"),
    switch!(DEVICE, "governor", governor, "Governor", "Drop effects while frames run late"),
    Setting {
        key: "idle_sleep",
        label: "Idle sleep",
        group: DEVICE,
        help: "Idle minutes before sleep; 0 is never",
        range: Range::Number { min: 0.0, max: 60.0, step: 1.0 },
        place: Place::Field {
            get: |settings| settings.idle_sleep as f32,
            set: |settings, value| settings.idle_sleep = value as u32,
        },
    },
];
