//! The button scripts of `replay`.

use std::path::PathBuf;

use crate::button::Button;
use crate::text;

const STEPS: &str =
    "down B, up B, tap B, wait N, settle, lid closed, lid open, shot FILE.png, state";

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Down(Button),
    Up(Button),
    Tap(Button),
    Wait(u32),
    Settle,
    Lid { open: bool },
    Shot(PathBuf),
    State,
}

/// Each step, or its fault, with the number of its line.
pub fn parse(script: &str) -> impl Iterator<Item = (usize, Result<Step, String>)> {
    let lines =
        text::lines(script).map(|line| text::trim(line.split('#').next().unwrap_or_default()));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty()).map(|(number, line)| (number, step(line)))
}

fn step(line: &str) -> Result<Step, String> {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let rest = text::unquote(rest);
    let button = || rest.parse::<Button>().map_err(|error| error.to_string());
    match (verb.to_ascii_lowercase().as_str(), rest.to_ascii_lowercase().as_str()) {
        ("down", _) => button().map(Step::Down),
        ("up", _) => button().map(Step::Up),
        ("tap", _) => button().map(Step::Tap),
        ("wait", _) => rest.parse().map(Step::Wait).map_err(|_| {
            format!("wait takes a number of frames from 0 to {}, not {rest:?}", u32::MAX)
        }),
        ("settle", "") => Ok(Step::Settle),
        ("state", "") => Ok(Step::State),
        ("lid", "open") => Ok(Step::Lid { open: true }),
        ("lid", "closed") => Ok(Step::Lid { open: false }),
        ("shot", name) if name.ends_with(".png") => Ok(Step::Shot(rest.into())),
        _ => Err(format!("{:?} is not a step; the steps are {STEPS}", text::abridge(line, 80))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_from_any_editor_read_alike() {
        let script = "\u{feff}# throw\r\n\r\n  TAP\ta # now\r\nshot My Roll.PNG\r\nlid Closed";
        let expected = [
            (3, Step::Tap(Button::A)),
            (4, Step::Shot("My Roll.PNG".into())),
            (5, Step::Lid { open: false }),
        ];
        assert!(parse(script).eq(expected.map(|(line, step)| (line, Ok(step)))));
    }

    #[test]
    fn bad_steps_are_refused() {
        for line in ["tap", "tap Z", "tap A B", "wait", "wait -1", "settle 3", "lid", "shot", "go"]
        {
            assert!(step(line).is_err(), "{line}");
        }
    }
}
