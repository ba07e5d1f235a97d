//! The odds of the chosen roll: its verdicts as a list, and its totals as a chart.

use super::list::{Entries, Entry, List};
use super::odds_chart::{bars, lines};
use super::page::{Outcome, Page, open};
use crate::app::effect::OddsProgress;
use crate::app::session::Session;
use crate::games::{Request, VerdictOdds};
use crate::notation::{Comparison, Roll};
use crate::play::step::cycle;
use crate::raster::Rect;
use crate::text::percent;
use crate::ui::{Canvas, Chart, Icon, Row, Shade};

pub fn open_page(session: &Session) -> Outcome {
    let request = session.sheet().request()?;
    if !request.rules().has_verdicts() {
        return open(OddsChart::new(request));
    }
    let mut list = List::new("odds", format!("Odds of {}", session.sheet().roll_name()), verdicts);
    list.fetch = |session| {
        if let Ok(request) = session.sheet().request().cloned() {
            session.work_out_odds(request.roll().clone(), Some(request));
        }
    };
    open(list)
}

fn verdicts(session: &Session) -> Entries<'_> {
    let chart = Entry::new(Icon::Bars, "The chart of totals", "")
        .on("Open", |session| open(OddsChart::new(session.sheet().request()?)));
    let first = |remark: String| Entries::of([chart.clone(), Entry::heading(remark)]);
    let VerdictOdds { verdicts, samples, .. } = match &session.odds {
        OddsProgress::Done { verdicts: Some(verdicts), .. } => match &**verdicts {
            Ok(odds) if odds.verdicts.is_empty() => {
                return first("No verdicts, with these numbers".into());
            }
            Ok(odds) => odds,
            Err(fault) => return first(fault.cause().into()),
        },
        other => return first(progress(other)),
    };
    let how = samples.map_or(String::new(), |it| format!(", estimated from {it} throws"));
    first(format!("Verdicts{how}")).then(Entries::lazy(verdicts.len(), |index| {
        let (verdict, chance) = &verdicts[index];
        Row { lead: percent(*chance), ..Row::of(verdict, "") }.into()
    }))
}

fn progress(odds: &OddsProgress) -> String {
    match odds {
        OddsProgress::None => "The odds could not be worked out".into(),
        OddsProgress::Working(percent) => format!("Working them out… {percent}%"),
        OddsProgress::Done { .. } => "This roll has no total".into(),
    }
}

pub struct OddsChart {
    /// The roll, or else each distinct one of its separate rolls, whose sum means little.
    rolls: Vec<Roll>,
    /// The index of the one that is charted.
    shown: usize,
    /// If it works out a total of its own.
    request: Option<Request>,
    /// The page's own, which starts as the roll's.
    target: Option<Comparison>,
    are_separate: bool,
}

impl OddsChart {
    fn new(request: &Request) -> Self {
        let roll = request.roll();
        let members: Vec<Roll> = roll.distinct_members().into_iter().map(|it| it.0).collect();
        let are_separate = !members.is_empty();
        let rolls = if are_separate { members } else { vec![roll.clone()] };
        let request = (request.rules().has_own_total() && !are_separate).then(|| request.clone());
        Self { rolls, shown: 0, request, target: roll.target(), are_separate }
    }

    pub fn has_other_rolls(&self) -> bool {
        self.rolls.len() > 1
    }

    pub fn step_roll(&mut self, session: &mut Session, by: i32) {
        self.shown = cycle(self.shown, by, self.rolls.len());
        self.fetch(session);
    }

    /// A new target starts at the mean.
    pub fn step_target(&mut self, session: &Session, by: i32) {
        let OddsProgress::Done { totals, .. } = &session.odds else { return };
        let relation = self.rolls[self.shown].node().usual_relation();
        let stepped = |old: Comparison| Comparison { value: old.value + i64::from(by), ..old };
        let first = Comparison { relation, value: totals.mean.round() as i64 };
        self.target = Some(self.target.map_or(first, stepped));
    }
}

impl Page for OddsChart {
    fn name(&self) -> &'static str {
        "odds"
    }

    fn heading(&self, _: &Session) -> [String; 2] {
        let title = if self.are_separate { "Odds of one roll" } else { "Odds" };
        [title.into(), self.rolls[self.shown].in_words()]
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas, body: Rect) {
        let mut chart = Chart { empty: progress(&session.odds), ..Chart::default() };
        if let OddsProgress::Done { totals, .. } = &session.odds {
            let (table, roll) = (session.table(), &self.rolls[self.shown]);
            let result = table.report().filter(|_| table.roll() == Some(roll)).map(|it| it.total);
            let relation = self.target.map_or(roll.node().usual_relation(), |it| it.relation);
            let merged;
            (chart.bars, merged) = bars(totals, self.target, result);
            chart.lines = lines(totals, self.target, result.map(|total| (total, relation)));
            let estimate = totals.samples.map(|it| format!("Estimated from {it} throws"));
            let joined = (merged > 1).then(|| format!("Each bar has {merged} totals"));
            chart.lines.extend(estimate.into_iter().chain(joined).map(|line| (line, Shade::Plain)));
        }
        chart.draw(canvas, body);
    }

    fn fetch(&self, session: &mut Session) {
        session.work_out_odds(self.rolls[self.shown].clone(), self.request.clone());
    }
}
