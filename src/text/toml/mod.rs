//! Changes the text of a TOML file in place.
//!
//! An edit touches only keys, values and punctuation. Every comment and blank line stays, even
//! within what is removed, and a table stays as it was laid out: under a heading, inline or dotted.
//! A document model would not do: it hangs each comment on a neighbour, and drops the two together.

mod outline;

use std::ops::Range;

use toml_edit::{Array, InlineTable, Key, Value};

use super::words::fold;
pub use outline::Path;
use outline::{Entry, Form, Outline, Step};

/// Valid TOML, each of whose lines ends in LF.
pub struct TomlText {
    text: String,
    outline: Outline,
}

impl TomlText {
    pub fn new(text: String) -> Self {
        Self { outline: Outline::of(&text), text }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn has(&self, path: &Path) -> bool {
        self.outline.under(path).next().is_some()
    }

    /// Those of a table's keys or an array's elements, in the order of the file.
    pub fn children(&self, path: &Path) -> Vec<Path> {
        let mut children: Vec<Path> = Vec::new();
        for child in self.outline.under(path).filter_map(|it| it.path.start(path.len() + 1)) {
            if !children.contains(&child) {
                children.push(child);
            }
        }
        children
    }

    /// The keys of a table, or the texts in an array, that read as `name`, however they were typed.
    pub fn named(&self, within: &Path, name: &str) -> Vec<Path> {
        let is_it = |path: &Path| {
            let written = path.name().map_or_else(|| self.value(path), Value::from);
            written.as_str().is_some_and(|written| fold(written) == fold(name))
        };
        self.children(within).into_iter().filter(is_it).collect()
    }

    /// The first of those keys, or else a new one.
    pub fn key_named(&self, table: &Path, name: &str) -> Path {
        self.named(table, name).into_iter().next().unwrap_or_else(|| table.key(name))
    }

    /// Without its comments and its layout.
    pub fn value(&self, path: &Path) -> Value {
        let written = self.outline.at(path).filter(|entry| entry.form == Form::Scalar);
        if let Some(value) = written.and_then(|entry| self.text[entry.value.clone()].parse().ok()) {
            return value;
        }
        let children = self.children(path);
        let is_array = self.outline.at(path).is_some_and(|entry| entry.form == Form::Array);
        if is_array || children.iter().any(|child| child.name().is_none()) {
            return Array::from_iter(children.iter().map(|child| self.value(child))).into();
        }
        let pairs = children.iter().filter_map(|child| Some((child.name()?, self.value(child))));
        InlineTable::from_iter(pairs).into()
    }

    /// A new key goes after the others of its table. A table that is missing is made inline.
    pub fn set(&mut self, path: &Path, value: impl Into<Value>) {
        let value: Value = value.into();
        if let Some(old) = self.outline.at(path).filter(|old| old.form == Form::Scalar) {
            return self.splice(old.value.clone(), &value.to_string());
        }
        self.remove(path);
        let Some((table, name)) = path.start(path.len() - 1).zip(path.name()) else { return };
        if table.len() > 0 && !self.has(&table) {
            return self.set(&table, InlineTable::from_iter([(name, value)]));
        }
        // The table may be written only as the start of dotted keys, which then lie in another.
        let mut holders = (1..=table.len()).rev().filter_map(|length| table.start(length));
        let holder = holders.find(|it| self.outline.at(it).is_some()).unwrap_or_default();
        let names = path.0[holder.len()..].iter().filter_map(Step::name);
        let key = names.map(|name| Key::new(name).to_string()).collect::<Vec<_>>().join(".");
        let last = self.outline.within(&holder).filter(|it| it.path.is_under(&table)).last();
        self.insert(&holder, last.cloned(), &format!("{key} = {value}"));
    }

    /// Gives a key another name, in its place.
    pub fn rename(&mut self, path: &Path, name: &str) {
        if let Some(entry) = self.outline.at(path) {
            self.splice(entry.key.clone(), &Key::new(name).to_string());
        }
    }

    /// Puts an empty table under a heading, at the end.
    pub fn add_heading(&mut self, name: &str) {
        self.add_section(self.end_of_content(), &format!("[{}]\n", Key::new(name)));
    }

    /// Adds an element to an array, so that it has this index. A missing array of tables is made
    /// under headings, and any other inline.
    pub fn insert_element(&mut self, array: &Path, index: usize, value: impl Into<Value>) {
        let value: Value = value.into();
        let before = index.checked_sub(1).map(|index| array.index(index));
        if self.outline.at(array).is_some() {
            let before = before.and_then(|path| self.outline.at(&path).cloned());
            return self.insert(array, before, &value.to_string());
        }
        let (Value::InlineTable(table), Some(name)) = (&value, array.name()) else {
            return self.set(array, Array::from_iter([value]));
        };
        let pairs = table.iter().map(|(key, value)| format!("{} = {value}\n", Key::new(key)));
        let section = format!("[[{}]]\n{}", Key::new(name), pairs.collect::<String>());
        let at = before.map_or(self.end_of_content(), |path| self.lines_of(&path).end);
        self.add_section(at, &section);
    }

    /// Adds an element after the others.
    pub fn push(&mut self, array: &Path, value: impl Into<Value>) {
        self.insert_element(array, self.children(array).len(), value);
    }

    /// Takes out some of the children of `list`, and with the last of them the list.
    pub fn withdraw(&mut self, list: &Path, places: Vec<Path>) {
        match places.len() {
            0 => {}
            count if count == self.children(list).len() => self.remove(list),
            _ => places.iter().rev().for_each(|place| self.remove(place)),
        }
    }

    /// An element that has lines of its own takes the comments on and beside them along.
    pub fn move_element(&mut self, array: &Path, from: usize, to: usize) {
        let elements = self.children(array);
        let moved = &elements[from.min(to)..=from.max(to)];
        let entries: Vec<Entry> =
            moved.iter().flat_map(|it| self.outline.at(it)).cloned().collect();
        let places: Vec<Range<usize>> = if entries.iter().all(|it| self.has_own_lines(it)) {
            if let Some(last) = entries.last().filter(|it| it.is_listed && it.comma.is_none()) {
                self.splice(last.span.end..last.span.end, ",");
            }
            moved.iter().map(|path| self.lines_of(path)).collect()
        } else {
            entries.into_iter().map(|entry| entry.span).collect()
        };
        let mut texts: Vec<String> = places.iter().map(|it| self.text[it.clone()].into()).collect();
        if from < to {
            texts.rotate_left(1);
        } else {
            texts.rotate_right(1);
        }
        for (place, text) in places.into_iter().zip(texts).rev() {
            self.text.replace_range(place, &text);
        }
        self.outline = Outline::of(&self.text);
    }

    /// Takes out a key or an element, with all that lies under it but the comments.
    pub fn remove(&mut self, path: &Path) {
        let is_outermost = |entry: &&Entry| !(entry.is_listed && entry.holder.is_under(path));
        let gone: Vec<&Entry> = self.outline.under(path).filter(is_outermost).collect();
        let mut cuts: Vec<Range<usize>> = gone.iter().map(|entry| entry.span.clone()).collect();
        let mut commas: Vec<usize> = gone.iter().filter_map(|entry| entry.comma).collect();
        // A list that had no comma at its end is left with none.
        if let Some(last) = gone.last().filter(|last| last.is_listed && last.comma.is_none()) {
            let others = self.outline.within(&last.holder).filter(|it| !it.path.is_under(path));
            commas.extend(others.last().and_then(|entry| entry.comma));
        }
        cuts.extend(commas.into_iter().map(|at| at..at + 1));
        cuts.sort_by_cached_key(|cut| cut.start);
        for cut in cuts.into_iter().rev() {
            self.cut(cut);
        }
        self.outline = Outline::of(&self.text);
    }
}

/// The text itself. Places are in bytes.
impl TomlText {
    fn splice(&mut self, range: Range<usize>, new: &str) {
        self.text.replace_range(range, new);
        self.outline = Outline::of(&self.text);
    }

    /// Leaves the outline as it was, which is then right only for what precedes `range`.
    fn cut(&mut self, range: Range<usize>) {
        let notes = self.outline.notes.iter().filter(|note| range.contains(&note.start));
        let notes = notes.map(|note| {
            let is_whole_line = note.start == self.line_start(note.start);
            let note = &self.text[note.clone()];
            format!("{}\n", if is_whole_line { note } else { note.trim_start() })
        });
        let notes: String = notes.collect();
        let (start, end) = (self.line_start(range.start), self.line_end(range.end));
        let (before, after) = (&self.text[start..range.start], &self.text[range.end..end]);
        let (is_first, is_last) = (before.trim().is_empty(), after.trim().is_empty());
        let indent = self.indent(range.start);
        let head = if is_first { String::new() } else { format!("{}\n", before.trim_end()) };
        let tail = if is_last { String::new() } else { format!("{indent}{}", after.trim_start()) };
        let stays_one_line = notes.is_empty() && !is_first && !is_last;
        let left = if stays_one_line { join(before, after) } else { head + &notes + &tail };
        self.text.replace_range(start..end, &left);
    }

    /// Adds a pair or an element to `holder`, after one of its entries or else as its first.
    fn insert(&mut self, holder: &Path, after: Option<Entry>, new: &str) {
        let holder = self.outline.at(holder).cloned();
        match (after, holder) {
            (Some(after), _) if self.has_own_lines(&after) => {
                let comma = if after.comma.is_some() { "," } else { "" };
                let line = format!("{}{new}{comma}\n", self.indent(after.span.start));
                let at = self.line_end(after.span.end);
                self.splice(at..at, &line);
                if after.is_listed && after.comma.is_none() {
                    self.splice(after.span.end..after.span.end, ",");
                }
            }
            (Some(after), _) => self.splice(after.span.end..after.span.end, &format!(", {new}")),
            (None, Some(list)) if list.form != Form::Heading => {
                let comma = self.outline.within(&list.path).next().map_or("", |_| ", ");
                let blank = if &self.text[list.value.clone()] == "{}" { " " } else { "" };
                let at = list.value.start + 1;
                self.splice(at..at, &format!("{blank}{new}{comma}{blank}"));
            }
            (None, heading) => {
                let at = heading.map_or(0, |heading| self.line_end(heading.span.end));
                self.splice(at..at, &format!("{new}\n"));
            }
        }
    }

    /// Sets it off by a blank line, which may be one that a removal has left to spare.
    fn add_section(&mut self, at: usize, section: &str) {
        if self.text[at..].starts_with("\n\n") || &self.text[at..] == "\n" {
            self.splice(at + 1..at + 1, section);
        } else {
            self.splice(at..at, &format!("\n{section}"));
        }
    }

    /// The whole lines of an element, with the comments that touch them. Those between two elements
    /// are the second's.
    fn lines_of(&self, path: &Path) -> Range<usize> {
        let spans = || self.outline.under(path).map(|entry| &entry.span);
        let mut start = self.line_start(spans().map(|span| span.start).min().unwrap_or(0));
        let end = self.line_end(spans().map(|span| span.end).max().unwrap_or(0));
        let is_comment = |line: usize| {
            let is_there = self.outline.notes.iter().any(|note| note.start == line);
            is_there && self.text[line..self.line_end(line)].trim_start().starts_with('#')
        };
        while start > 0 && is_comment(self.line_start(start - 1)) {
            start = self.line_start(start - 1);
        }
        let mut below = end;
        while is_comment(below) {
            below = self.line_end(below);
        }
        let is_apart = self.text[below..self.line_end(below)].trim().is_empty();
        start..if is_apart { below } else { end }
    }

    /// Whether it shares its lines only with its comma and with comments.
    fn has_own_lines(&self, entry: &Entry) -> bool {
        let rest = self.text[entry.span.end..self.line_end(entry.span.end)].trim_start();
        let rest = if entry.comma.is_some() { rest.strip_prefix(',') } else { Some(rest) };
        self.text[self.line_start(entry.span.start)..entry.span.start].trim().is_empty()
            && rest.map(str::trim).is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
    }

    fn end_of_content(&self) -> usize {
        self.line_end(self.text.trim_end().len())
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Where the next line starts.
    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |end| at + end + 1)
    }

    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start().len()]
    }
}

/// The two ends of a line from which something was cut, without a gap that is wider than before.
fn join(before: &str, after: &str) -> String {
    if after.trim_start().starts_with([']', '}']) {
        format!("{}{after}", before.trim_end())
    } else if before.ends_with([' ', '\t', '[']) {
        format!("{before}{}", after.trim_start())
    } else {
        format!("{before}{after}")
    }
}
