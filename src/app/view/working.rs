//! How a result came about: its dice, in the order of the arithmetic that adds them up.

use crate::app::session::Session;
use crate::dice::{Hue, Kind};
use crate::notation::{Keep, Label, Node, Operator, Rounding};
use crate::play::badges::{Badge, follows_table, is_tallied};
use crate::play::throw::Throw;
use crate::report::Report;
use crate::text::{signed, with_minus};
use crate::ui::{Chip, ChipForm};

/// A tally of more faces than this gives way to a sum for each kind of die.
const MOST_FACES: usize = 20;
/// More dice than this stand side by side, without a plus between those of one term.
const MOST_WITH_SIGNS: usize = 8;

pub fn working(session: &Session, throw: &Throw) -> Vec<Chip> {
    let (table, roll, report) = (session.table(), &throw.roll, throw.report.as_ref());
    let badges = session.badges();
    let mut line = Line { session, throw, badges: &badges, chips: vec![], asides: vec![], term: 0 };
    let is_listed =
        |report: &&Report| report.passed.is_some() || report.verdict.is_some() || is_tallied(table);
    match (roll.separate_rolls(), report.filter(is_listed)) {
        (Some(members), Some(report)) if session.hold().is_none() => line.results(members, report),
        _ if is_tallied(table) => line.tally(),
        (Some(members), _) => line.separate(members),
        (None, _) => line.sum(),
    }
    line.chips
}

/// A label in the colour of its dice, with any subtotal.
pub fn label_chip(session: &Session, form: ChipForm, label: &Label) -> Chip {
    let report = session.table().report().filter(|report| report.has_subtotals);
    let mut parts = report.into_iter().flat_map(|report| &report.parts);
    let part = parts.find(|part| part.label.as_deref().map(Label::new).as_ref() == Some(label));
    Chip {
        count: part.map(|part| with_minus(part.total)),
        colour: session.table().palette().colour(label).unwrap_or(Hue::Smoke.rgb()),
        ..Chip::of(form, label.as_str())
    }
}

struct Line<'a> {
    session: &'a Session,
    throw: &'a Throw,
    badges: &'a [Badge],
    chips: Vec<Chip>,
    /// The dice that a game does not add, each with its word for that.
    asides: Vec<Chip>,
    /// The index of the next term.
    term: usize,
}

impl<'a> Line<'a> {
    fn sign(&mut self, text: impl Into<String>) {
        self.chips.push(Chip::of(ChipForm::Sign, text));
    }

    /// The whole roll, and what it comes to.
    fn sum(&mut self) {
        let Throw { roll, request, report, .. } = self.throw;
        if follows_table(self.session.table(), roll) {
            let (modifier, has_signs) = (roll.node().without_modifier().1, self.has_signs());
            let plain = roll.node().without_modifier().0;
            self.dice(self.badges.iter().collect(), has_signs.then_some("+"));
            numbers(plain).into_iter().chain([modifier]).for_each(|number| self.add_number(number));
        } else {
            self.node(roll.node(), 0);
        }
        let ending =
            report.as_ref().filter(|_| request.rules().shows_total).map(|it| self.ending(it));
        let comma = if self.asides.is_empty() { "" } else { "," };
        self.chips.extend(
            ending
                .map(|it| it + comma)
                .filter(|it| !it.is_empty())
                .map(|it| Chip::of(ChipForm::Sign, it)),
        );
        if !self.asides.is_empty() {
            self.chips.retain(|chip| chip.form != ChipForm::Label);
            self.chips.append(&mut self.asides);
        }
    }

    /// What the dice come to, unless a lone one says that, and what the game makes of it.
    fn ending(&self, Report { total, sum, parts, .. }: &Report) -> String {
        let is_aside = |label: &String| self.throw.request.aside(&Label::new(label)).is_some();
        let asides = parts.iter().filter(|part| part.label.as_ref().is_some_and(is_aside));
        let sum = sum - asides.map(|part| part.total).sum::<i64>();
        let counts_hits = self.throw.roll.terms().iter().all(|term| term.hits.is_some());
        let equals = match self.chips.iter().filter(|it| it.form != ChipForm::Label).count() {
            0 => return with_minus(total),
            _ if counts_hits => format!("= {sum} {}", if sum == 1 { "hit" } else { "hits" }),
            1 => String::new(),
            _ => format!("= {sum}"),
        };
        with_minus(if sum == *total { equals } else { format!("{equals} → {total}") })
    }

    fn add_number(&mut self, number: i64) {
        if number != 0 {
            self.sign(format!("{} {}", if number < 0 { "−" } else { "+" }, number.abs()));
        }
    }

    /// Whether a plus stands between the dice of a term that is added up.
    fn has_signs(&self) -> bool {
        let rules = self.throw.request.rules();
        let has_signed_faces = self.badges.iter().any(|badge| badge.kind == Kind::Fate);
        self.badges.len() <= MOST_WITH_SIGNS
            && rules.shows_total
            && !self.throw.is_turn()
            && !has_signed_faces
    }

    /// How tightly it binds: a sum least, then a product. A clause such as "at least 1" is below all.
    fn precedence(&self, node: &Node) -> i32 {
        match node {
            Node::Dice(_) if self.badges.iter().filter(|it| it.term == self.term).count() > 1 => 1,
            Node::Labelled(inner, _) => self.precedence(inner),
            Node::Binary(_, Operator::Add | Operator::Subtract, _) | Node::Group(_, None) => 1,
            Node::Binary(_, Operator::Multiply | Operator::Divide, _) => 2,
            Node::Binary(..) => 0,
            _ => 3,
        }
    }

    /// In brackets if it binds less tightly than `least`.
    fn node(&mut self, node: &Node, least: i32) {
        let is_bracketed = self.precedence(node) < least && !matches!(node, Node::Labelled(..));
        self.chips.extend(is_bracketed.then(|| Chip::of(ChipForm::Sign, "(")));
        match node {
            Node::Number(number) => self.sign(with_minus(number)),
            Node::Dice(term) => {
                let is_open = term.keep.is_some() && self.throw.report.is_none();
                let is_sum = !is_open
                    && term.hits.is_none()
                    && term.own_faces.is_none()
                    && term.sides.is_one_die();
                let own = self.own_badges();
                self.dice(own, (is_sum && self.has_signs()).then_some("+"));
            }
            Node::Labelled(inner, label) => self.labelled(inner, label, least),
            Node::Negate(inner) => {
                self.sign("−");
                self.node(inner, 3);
            }
            Node::Absolute(inner) => {
                self.sign("size of");
                self.node(inner, 3);
            }
            Node::Binary(left, operator, right) => self.binary(left, *operator, right),
            Node::Group(members, keep) => self.group(members, *keep),
        }
        self.chips.extend(is_bracketed.then(|| Chip::of(ChipForm::Sign, ")")));
    }

    fn labelled(&mut self, inner: &Node, label: &Label, least: i32) {
        let Some(word) = self.throw.request.aside(label) else {
            self.chips.push(label_chip(self.session, ChipForm::Label, label));
            return self.node(inner, least);
        };
        let main = std::mem::take(&mut self.chips);
        self.sign(word);
        for _ in 0..inner.term_count() {
            let own = self.own_badges();
            self.dice(own, Some("and"));
        }
        self.asides.extend(std::mem::replace(&mut self.chips, main));
    }

    fn binary(&mut self, left: &Node, operator: Operator, right: &Node) {
        let (sign, binds, after) = match operator {
            Operator::Add => ("+", [1, 1], ""),
            Operator::Subtract => ("−", [1, 2], ""),
            Operator::Multiply => ("×", [2, 3], ""),
            Operator::Divide | Operator::Rounded(Rounding::Down) => ("÷", [2, 3], ""),
            Operator::Rounded(Rounding::Up) => ("÷", [2, 3], "rounded up"),
            Operator::Rounded(Rounding::Nearest) => ("÷", [2, 3], "rounded"),
            Operator::AtLeast => ("but at least", [1, 3], ""),
            Operator::AtMost => ("but at most", [1, 3], ""),
        };
        self.node(left, binds[0]);
        let (start, is_sum) = (self.chips.len(), binds[0] == 1 && sign.chars().count() == 1);
        if is_sum && *right.without_label() == Node::Number(0) {
            return;
        }
        self.node(right, binds[1]);
        // Where the verdict says it all, the dice are not added to each other.
        let is_apart = !self.throw.request.rules().shows_total
            && matches!(right, Node::Labelled(..) | Node::Dice(_));
        if (1..self.chips.len()).contains(&start) && !(operator == Operator::Add && is_apart) {
            self.chips.insert(start, Chip::of(ChipForm::Sign, sign));
        }
        self.chips.extend((!after.is_empty()).then(|| Chip::of(ChipForm::Sign, after)));
    }

    fn group(&mut self, members: &[Node], keep: Option<Keep>) {
        let word = keep.map(|keep| if keep.keeps_high() { "best of (" } else { "worst of (" });
        word.into_iter().for_each(|word| self.sign(word));
        for (place, member) in members.iter().enumerate() {
            self.chips
                .extend((place > 0).then(|| Chip::of(ChipForm::Sign, word.map_or("+", |_| ","))));
            self.node(member, 1);
        }
        word.into_iter().for_each(|_| self.sign(")"));
    }

    /// The verdict's line has their totals, in the same order.
    fn separate(&mut self, members: &[Node]) {
        for (place, member) in members.iter().enumerate() {
            self.chips.extend((place > 0).then(|| Chip::of(ChipForm::Sign, " · ")));
            self.node(member, 0);
        }
    }

    /// Numbered, in the colours of their dice.
    fn results(&mut self, members: &[Node], report: &Report) {
        for (place, (member, total)) in members.iter().zip(&report.results).enumerate() {
            let badge = self.badges.iter().find(|it| it.term == self.term).or(self.badges.first());
            self.term += member.term_count();
            self.chips.push(Chip {
                count: Some(with_minus(total)),
                colour: badge.map_or(Hue::Smoke.rgb(), |badge| badge.style.colour),
                passes: report.passes.get(place).copied(),
                ..Chip::of(ChipForm::Result, format!("#{}", place + 1))
            });
        }
    }

    /// A badge for each face, or if they are too many for each kind of die.
    fn tally(&mut self) {
        let (table, hold) = (self.session.table(), self.session.hold());
        // The faces of percentile dice mean nothing apart from their pairs.
        let is_paired = table.read_dice().iter().any(|die| die.pair.is_some());
        if (is_paired || self.badges.len() > MOST_FACES) && hold.is_none() {
            self.chips = Kind::ALL.into_iter().filter_map(|kind| self.sum_of_kind(kind)).collect();
        } else {
            for badge in self.badges {
                let (count, is_held) =
                    (badge.ids.len(), |&&id: &&usize| hold.is_some_and(|it| it.is_held(id)));
                let held = badge.ids.iter().filter(is_held).count();
                let some = if (1..count).contains(&held) {
                    format!(", {held} held")
                } else {
                    String::new()
                };
                let text = badge.value.map_or(badge.kind.name().into(), |_| badge.face());
                let count = Some(format!("×{count}{some}"));
                self.chips.push(Chip { text, count, held: held > 0, ..self.die(badge) });
            }
        }
        let modifier = signed(self.throw.roll.node().without_modifier().1);
        self.chips.extend((!modifier.is_empty()).then(|| Chip::of(ChipForm::Sign, modifier)));
    }

    /// Of the values that count, or their hits. Percentile pairs go under `Tens`.
    fn sum_of_kind(&self, kind: Kind) -> Option<Chip> {
        let (table, terms) = (self.session.table(), self.throw.roll.terms());
        let term = terms.iter().find(|term| term.sides.kind() == kind)?;
        let scores = table.evaluation()?.scores().iter();
        let kept = scores.filter(|score| score.kept && terms[score.term].sides.kind() == kind);
        let count = match (&self.throw.report, term.hits) {
            (None, _) => "?".into(),
            (_, Some(_)) => format!("{} hits", kept.filter(|score| score.hit).count()),
            (_, None) => with_minus(kept.map(|score| score.value).sum::<i64>()),
        };
        let colour = table.palette().usual(kind).rgb();
        Some(Chip { count: Some(count), colour, ..Chip::of(ChipForm::Die, term.sides.to_string()) })
    }

    /// Those of the next term.
    fn own_badges(&mut self) -> Vec<&'a Badge> {
        self.term += 1;
        self.badges.iter().filter(|badge| badge.term + 1 == self.term).collect()
    }

    /// `between` stands before each die that counts, but for the first.
    fn dice(&mut self, badges: Vec<&Badge>, between: Option<&str>) {
        let table = self.session.table();
        let scores = table.evaluation().map_or(&[][..], |throw| throw.scores());
        let mut has_begun = false;
        for badge in badges {
            let is_next = badge.kept && std::mem::replace(&mut has_begun, true);
            between.filter(|_| is_next).into_iter().for_each(|sign| self.sign(sign));
            // A face may count as a bound that it was raised or lowered to.
            let term = &self.throw.roll.terms()[badge.term];
            let score = scores.iter().find(|score| score.dice == badge.ids).zip(badge.value);
            let other = score.filter(|(score, face)| score.value != term.worth((*face).into()));
            let count = other.map(|(score, _)| with_minus(format!("as {}", score.value)));
            let on_table = table.roller.dice().iter().find(|die| badge.ids == [die.id]);
            let held = on_table.is_some_and(|die| self.session.is_held(die));
            self.chips.push(Chip { count, held, ..self.die(badge) });
        }
    }

    fn die(&self, badge: &Badge) -> Chip {
        let read = self.session.table().read_dice().get(badge.ids[0]);
        let counted = read.filter(|die| self.throw.roll.terms()[die.term].hits.is_some());
        Chip {
            colour: badge.style.colour,
            dropped: !badge.kept,
            passes: counted.map(|die| die.hit),
            cursor: self.session.choices().is_some_and(|hold| badge.ids.contains(&hold.cursor())),
            ..Chip::of(ChipForm::Die, badge.face())
        }
    }
}

/// Those that a plain sum adds, in order.
fn numbers(node: &Node) -> Vec<i64> {
    match node {
        Node::Number(number) => vec![*number],
        _ => node.children().flat_map(numbers).collect(),
    }
}
