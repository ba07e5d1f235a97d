//! The one list page. Its entries are made afresh from the session whenever they are wanted, and
//! each says what can be done with it.

use std::rc::Rc;

use super::page::{Outcome, Page, back, open, stay};
use crate::app::session::Session;
use crate::play::step::{Step, cycle};
use crate::raster::Rect;
use crate::ui::{Canvas, Icon, Layout, Row, Rows};

/// The rows that a leap passes.
pub const LEAP: i32 = 5;

type Act = Rc<dyn Fn(&mut Session) -> Outcome>;
type Adjust = Rc<dyn Fn(&mut Session, Step) -> Result<(), String>>;

#[derive(Clone, Default)]
pub struct Entry {
    row: Row,
    /// Said under the list while the cursor is on it.
    note: String,
    /// What it is for, and a second use, each with its word for the hints.
    pub uses: [Option<(String, Act)>; 2],
    pub delete: Option<Act>,
    pub adjust: Option<Adjust>,
}

impl Entry {
    pub fn new(icon: Icon, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Row { icon: Some(icon), ..Row::of(label, detail) }.into()
    }

    /// The cursor passes over it.
    pub fn heading(label: impl Into<String>) -> Self {
        Row { is_heading: true, ..Row::of(label, "") }.into()
    }

    pub fn on_choose(self, act: impl Fn(&mut Session) -> Outcome + 'static) -> Self {
        self.on("Choose", act)
    }

    /// Adds a use: the first is what it is for.
    pub fn on(
        mut self,
        word: impl Into<String>,
        act: impl Fn(&mut Session) -> Outcome + 'static,
    ) -> Self {
        self.uses[usize::from(self.uses[0].is_some())] = Some((word.into(), Rc::new(act)));
        self
    }

    /// The player is asked first.
    pub fn on_delete(self, act: impl Fn(&mut Session) -> Result<(), String> + 'static) -> Self {
        Self { delete: Some(Rc::new(move |session| act(session).and(back()))), ..self }
    }

    /// Its detail is a value that can be stepped.
    pub fn on_adjust(
        mut self,
        act: impl Fn(&mut Session, Step) -> Result<(), String> + 'static,
    ) -> Self {
        self.adjust = Some(Rc::new(act));
        self.row.is_adjustable = true;
        self
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

impl From<Row> for Entry {
    fn from(row: Row) -> Self {
        Self { row, ..Self::default() }
    }
}

/// So many entries, of which only those in sight are made.
pub struct Entries<'a>(usize, Box<dyn Fn(usize) -> Entry + 'a>);

impl<'a> Entries<'a> {
    pub fn lazy(count: usize, entry: impl Fn(usize) -> Entry + 'a) -> Self {
        Self(count, Box::new(entry))
    }

    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        let entries = Vec::from_iter(entries);
        Self::lazy(entries.len(), move |index| entries[index].clone())
    }

    pub fn then(self, Self(count, later): Self) -> Self {
        let Self(first, earlier) = self;
        Self::lazy(first + count, move |index| {
            index.checked_sub(first).map_or_else(|| earlier(index), &later)
        })
    }
}

pub struct List {
    name: &'static str,
    title: String,
    pub remark: String,
    entries: Box<dyn Fn(&Session) -> Entries>,
    pub layout: Layout,
    pub cursor: usize,
    /// Asks the host for what the entries are made of.
    pub fetch: fn(&mut Session),
}

impl List {
    /// `name` is what scripts see.
    pub fn new(
        name: &'static str,
        title: impl Into<String>,
        entries: impl Fn(&Session) -> Entries + 'static,
    ) -> Self {
        let (title, remark, entries) = (title.into(), String::new(), Box::new(entries));
        Self { name, title, remark, entries, layout: Layout::Plain, cursor: 0, fetch: |_| () }
    }

    /// Asks before something is lost.
    pub fn question(
        title: impl Into<String>,
        yes: &str,
        act: impl Fn(&mut Session) -> Outcome + 'static,
    ) -> Self {
        let answers = [
            Entry::new(Icon::Bin, yes, "").on_choose(act),
            Entry::new(Icon::Ticked, "Keep it as it is", "").on_choose(|_| back()),
        ];
        Self::new("question", title, move |_| Entries::of(answers.clone()))
    }

    pub fn count(&self, session: &Session) -> usize {
        (self.entries)(session).0
    }

    /// The one under the cursor.
    pub fn entry(&self, session: &Session) -> Entry {
        let entries = (self.entries)(session);
        self.place(&entries).map(entries.1).unwrap_or_default()
    }

    /// Moves down by so many rows, round the ends of the column.
    pub fn step(&mut self, session: &Session, rows: i32) {
        let entries = (self.entries)(session);
        let Some(place) = self.place(&entries) else { return };
        let top = place - place % self.layout.rows(entries.0);
        let length = self.layout.rows(entries.0).min(entries.0 - top);
        let places = (0..length as i32)
            .map(|more| top + cycle(place - top, rows + more * rows.signum(), length));
        self.cursor = places.into_iter().find(|&it| !entries.1(it).row.is_heading).unwrap_or(place);
    }

    /// Moves right by so many columns, round the ends.
    pub fn step_across(&mut self, session: &Session, columns: i32) {
        let count = self.count(session).max(1);
        let rows = self.layout.rows(count);
        let column = cycle(self.cursor / rows, columns, count.div_ceil(rows));
        self.cursor = (column * rows + self.cursor % rows).min(count - 1);
    }

    pub fn use_entry(&self, session: &mut Session, which: usize) -> Outcome {
        self.entry(session).uses[which].as_ref().map_or(stay(), |(_, act)| act(session))
    }

    pub fn adjust(&self, session: &mut Session, step: Step) -> Outcome {
        self.entry(session).adjust.map_or(Ok(()), |act| act(session, step)).and(stay())
    }

    pub fn ask_to_delete(&self, session: &Session) -> Outcome {
        let Entry { row, delete: Some(delete), .. } = self.entry(session) else { return stay() };
        open(Self::question(format!("Delete {}?", row.label), "Delete it", move |it| delete(it)))
    }

    /// The cursor's, now that entries may have come and gone.
    fn place(&self, Entries(count, entry): &Entries) -> Option<usize> {
        let near = self.cursor.min(count.checked_sub(1)?);
        (near..*count).chain((0..near).rev()).find(|&place| !entry(place).row.is_heading)
    }
}

impl Page for List {
    fn name(&self) -> &'static str {
        self.name
    }

    fn heading(&self, _: &Session) -> [String; 2] {
        [self.title.clone(), self.remark.clone()]
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas, body: Rect) {
        let entries = (self.entries)(session);
        let (count, selected, layout) = (entries.0, self.place(&entries), self.layout);
        let note = selected.map(|place| entries.1(place).note).unwrap_or_default();
        Rows { count, selected, layout, note, row: &|index| entries.1(index).row }
            .draw(canvas, body);
    }

    fn fetch(&self, session: &mut Session) {
        (self.fetch)(session);
    }

    fn height(&self) -> Option<i32> {
        (self.layout == Layout::Low).then_some(Rows::LOW_HEIGHT)
    }
}
