//! The keys of the on-screen keyboards.

pub const COLUMNS: usize = 10;

/// Four rows of keys that type, each with a blank between its keys.
pub struct Layer {
    /// On the key that leads to it.
    pub name: &'static str,
    pub rows: [&'static str; 4],
}

const DIGITS: &str = "1 2 3 4 5 6 7 8 9 0";

const LETTERS: Layer = Layer {
    name: "abc",
    rows: ["a b c d e f g h i j", "k l m n o p q r s t", "u v w x y z ' - + .", DIGITS],
};

const SIGNS: Layer = Layer {
    name: "123",
    rows: [DIGITS, "- + * / ( ) , _ $ d", "min max ceil vs [ ] [[ ]] | %", ": ; ! ? # = < > & \""],
};

pub const FOR_LINES: [Layer; 2] = [LETTERS, SIGNS];
pub const FOR_FORMULAS: [Layer; 2] = [SIGNS, LETTERS];

pub const FOR_NAMES: [Layer; 2] = [
    LETTERS,
    Layer {
        name: "àéö",
        rows: [
            "à á â ä ã å æ ç è é",
            "ê ë ì í î ï ñ ò ó ô",
            "ö õ ø œ ß ù ú û ü ý",
            "ł ś ż č š ž ( ) , &",
        ],
    },
];

pub const FOR_NOTATION: [Layer; 2] = [
    Layer {
        name: "Dice",
        rows: [
            DIGITS,
            "d4 d6 d8 d10 d12 d20 d% d + -",
            "kh kl dl ! ro >= vs { } ,",
            "r dh = < <= > * / ( )",
        ],
    },
    Layer {
        name: "abc",
        rows: ["a b c d e f g h i j", "k l m n o p q r s t", "u v w x y z [ ] F C", DIGITS],
    },
];

/// What a key of notation is for.
pub fn help(key: &str) -> &'static str {
    match key {
        "d" => "Any other die, as in 2d3 or d30",
        "d%" => "A percentile roll, from 1 to 100",
        "d4" | "d6" | "d8" | "d10" | "d12" | "d20" => {
            "A die. For several, type the number first: 8d6"
        }
        "+" | "-" => "Adds or takes away a number, or more dice",
        "kh" => "Keep the highest, as in 2d20kh1",
        "kl" => "Keep the lowest, as in 2d20kl1",
        "dl" => "Drop the lowest, as in 4d6dl1",
        "dh" => "Drop the highest, as in 4d6dh1",
        "!" => "Explode: a top face adds a die, as in 3d6!",
        "ro" => "Reroll once, as in 2d6ro1 or 2d6ro<3",
        "r" => "Reroll for as long as it shows, as in 2d6r1",
        ">=" => "Count the hits, as in 10d6>=4",
        "=" | "<" | "<=" | ">" => "Which faces are hits, or are rerolled",
        "vs" => "A target for the total, as in d20+5 vs 15",
        "{" | "}" | "," => "Separate rolls, as in 6{d20+2} or {d20,d8}",
        "*" | "/" | "(" | ")" => "Multiply, divide and bracket, as in (2d6+6)*5",
        "[" | "]" => "A label with its own colour, as in 2d6[fire]",
        "F" | "C" => "After d: a Fate die, or a coin",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_full_and_the_font_has_every_key_in_both_cases() {
        for row in
            FOR_NAMES.iter().chain(&FOR_NOTATION).chain(&FOR_LINES).flat_map(|layer| layer.rows)
        {
            assert_eq!(row.split(' ').count(), COLUMNS, "{row}");
            assert_eq!(crate::font::lacking(&format!("{row}{}", row.to_uppercase())), None);
        }
    }
}
