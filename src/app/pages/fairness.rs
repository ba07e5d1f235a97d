//! A chart of the faces rolled so far, for each kind of die.

use super::{Navigation, Page, counted};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::session::Session;
use crate::dice::{Kind, Tally};
use crate::ui::{Bar, Canvas, Chart, Shade};

pub struct Fairness {
    kind: Kind,
}

impl Fairness {
    /// Opens at a kind of die that is on the table.
    pub fn new(session: &Session) -> Self {
        Self { kind: session.game().roller.dice().last().map_or(Kind::D20, |die| die.kind) }
    }
}

fn verdict(faces: &Tally) -> [String; 2] {
    let (chance, needed) = (faces.p_value(), faces.throws_needed());
    if faces.total() < needed {
        return ["Too few to judge".into(), format!("The test needs {needed} throws of this die")];
    }
    let judgement = if chance < 0.001 {
        "More uneven than chance explains"
    } else {
        "As even as chance allows"
    };
    let share = if chance < 0.01 { "under 1".into() } else { format!("{:.0}", 100.0 * chance) };
    [
        judgement.into(),
        format!(
            "A fair die is this uneven {share}% of the time (chi-square {:.1})",
            faces.chi_square()
        ),
    ]
}

impl Page for Fairness {
    fn name(&self) -> &'static str {
        "fairness"
    }

    fn press(&mut self, _session: &mut Session, button: Button) -> Navigation {
        if matches!(button, Button::Left | Button::Right) {
            self.kind = Kind::ALL[cycle(self.kind as usize, button.sign(), Kind::ALL.len())];
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let faces = session.store().history().faces(self.kind);
        let bar = |&(value, count): &(i32, u64)| Bar {
            label: self.kind.badge(value),
            height: count as f64,
            figure: count.to_string(),
            shade: Shade::Tinted(session.store().settings().colours.of(self.kind).rgb()),
        };
        let mut chart = Chart {
            title: format!("Fairness of the {}", self.kind.name()),
            remark: format!("{}, not counting rigged", counted(faces.total() as usize, "throw")),
            empty: "This die has not been thrown yet".into(),
            ..Chart::default()
        };
        if matches!(self.kind, Kind::Hundreds | Kind::Tens | Kind::Units) {
            chart.title.push_str(" die");
        }
        if faces.total() > 0 {
            chart.lines = verdict(&faces).map(|line| (line, Shade::Plain)).into();
            chart.bars = faces.counts.iter().map(bar).collect();
            chart.level = Some(faces.total() as f64 / faces.counts.len() as f64);
        }
        chart.draw(canvas, &session.hints(&[("←→", "Another die"), ("B", "Back")]));
    }
}
