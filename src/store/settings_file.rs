//! `settings.toml`: one `key = value` a line.
//!
//! It is written as TOML, but read a line at a time and leniently, so that one slip in an editor
//! costs one setting. Saving changes only the value on one line.

use std::fmt::Write;

use super::text::{self, BadLine};
use super::{SETTINGS, Setting, SettingError, Settings};

pub const NAME: &str = "settings.toml";

/// A new file. Its settings are comments, so that they follow the defaults of later versions.
pub fn template() -> String {
    let mut file = String::from("# Glass Dice settings. To change one, remove the # before it.\n");
    let defaults = Settings::default();
    for group in SETTINGS.chunk_by(|a, b| a.group == b.group) {
        let _ = writeln!(file, "\n## {}", group[0].group);
        for setting in group {
            let assignment = format!("{} = {}", setting.key, setting.literal(&defaults));
            let valid = match setting.range {
                super::Range::Switch => "true or false".into(),
                range => range.describe(),
            };
            let _ = writeln!(file, "# {assignment:24} # {} ({valid})", setting.help);
        }
    }
    file
}

/// A line's setting, and the text of its value.
fn split(line: &str) -> Result<(&'static Setting, &str), SettingError> {
    let code = line.split('#').next().unwrap_or_default();
    let (key, value) =
        code.split_once('=').ok_or_else(|| SettingError::Form(text::trim(code).into()))?;
    Ok((Setting::named(key)?, text::trim(value)))
}

pub fn read(file: &str) -> (Settings, Vec<BadLine>) {
    let mut settings = Settings::default();
    let mut bad = Vec::new();
    for (line, number) in text::lines(file).zip(1..) {
        if text::says_nothing(line) || text::heading(line).is_some() {
            continue;
        }
        if let Err(error) = split(line).and_then(|(row, text)| row.parse_into(&mut settings, text))
        {
            bad.push(BadLine { number, cause: error.to_string() });
        }
    }
    (settings, bad)
}

/// The file with this setting changed to a TOML literal.
pub fn write(file: &str, setting: &Setting, literal: &str) -> String {
    let lines: Vec<&str> = text::lines(file).collect();
    let value_in = |line| split(line).ok().filter(|(row, _)| row.key == setting.key).map(|it| it.1);
    let new = format!("{} = {literal}", setting.key);
    let last = lines.iter().enumerate().rev().find_map(|(at, line)| Some((at, value_in(line)?)));
    let Some((at, old)) = last else {
        let example = |line: &&str| line.strip_prefix('#').and_then(split_key) == Some(setting.key);
        let at = lines.iter().position(example).map_or(lines.len(), |at| at + 1);
        return text::insert_lines(file, at, &[&new]);
    };
    if setting.parse_into(&mut Settings::default(), old).is_err() {
        // What the player typed stays, as a comment.
        let file = text::replace_line(file, at, &format!("# {}", lines[at]));
        return text::insert_lines(&file, at + 1, &[&new]);
    }
    let (key, rest) = lines[at].split_once('=').unwrap_or_default();
    text::replace_line(file, at, &format!("{key}={}", rest.replacen(old, literal, 1)))
}

fn split_key(line: &str) -> Option<&'static str> {
    split(line).ok().map(|(setting, _)| setting.key)
}
