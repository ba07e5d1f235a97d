//! A chart of the faces rolled so far, for each kind of die.

use super::page::Page;
use crate::app::effect::Effect;
use crate::app::session::Session;
use crate::dice::{Kind, Tally};
use crate::play::step::cycle;
use crate::raster::Rect;
use crate::text::counted;
use crate::ui::{Bar, Canvas, Chart, Shade};

pub struct Fairness {
    kind: Kind,
}

impl Fairness {
    /// Opens at a kind of die that is on the table.
    pub fn new(session: &Session) -> Self {
        Self { kind: session.table().roller.dice().last().map_or(Kind::D20, |die| die.kind) }
    }

    pub fn step_kind(&mut self, by: i32) {
        self.kind = Kind::ALL[cycle(self.kind as usize, by, Kind::COUNT)];
    }

    fn faces(&self, session: &Session) -> Tally {
        session.history.as_ref().map_or(Tally::new(self.kind), |(it, _)| it.faces(self.kind))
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
        format!("{judgement} (chi-square {:.1})", faces.chi_square()),
        format!("A fair die is this uneven {share}% of the time"),
    ]
}

impl Page for Fairness {
    fn name(&self) -> &'static str {
        "fairness"
    }

    fn heading(&self, session: &Session) -> [String; 2] {
        let is_digit = matches!(self.kind, Kind::Hundreds | Kind::Tens | Kind::Units);
        let title =
            format!("Fairness of the {}{}", self.kind.name(), if is_digit { " die" } else { "" });
        [title, counted(self.faces(session).total() as usize, "fair throw")]
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas, body: Rect) {
        let faces = self.faces(session);
        let bar = |&(value, count): &(i32, u64)| Bar {
            label: self.kind.badge(value),
            height: count as f64,
            figure: count.to_string(),
            shade: Shade::Tinted(session.settings().colours.of(self.kind).rgb()),
        };
        let mut chart =
            Chart { empty: "This die has not been thrown yet".into(), ..Chart::default() };
        if faces.total() > 0 {
            chart.lines = verdict(&faces).map(|line| (line, Shade::Plain)).into();
            chart.bars = faces.counts.iter().map(bar).collect();
            chart.level = Some(faces.total() as f64 / faces.counts.len() as f64);
        }
        chart.draw(canvas, body);
    }

    fn fetch(&self, session: &mut Session) {
        session.effects.push(Effect::ReadHistory);
    }
}
