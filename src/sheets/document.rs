//! The text of a file that the app edits, with the earlier texts that undo goes back to.

use crate::games::{LARGEST_GAME_FILE, Source};

const MOST_UNDOS: usize = 30;

#[derive(Clone, Debug)]
pub struct Document {
    /// Its name is the file's path.
    pub source: Source,
    /// The latest last, each with the name of the change that followed it.
    earlier: Vec<(String, String)>,
    /// The changes so far, less those that were undone.
    pub depth: usize,
}

impl Document {
    pub fn new(path: &str, text: &str) -> Self {
        Self { source: Source::new(path, text), earlier: Vec::new(), depth: 0 }
    }

    pub fn text(&self) -> String {
        format!("{}\n", self.source.text)
    }

    /// Takes `text` if `read` does. A run of steps with one `name` is undone as one.
    pub fn change<T>(
        &mut self,
        (name, is_step): (&str, bool),
        text: &str,
        read: impl FnOnce(&Source) -> Result<T, String>,
    ) -> Result<T, String> {
        Self::check_size(text)?;
        let (before, source) = (self.text(), Source::new(&self.source.name, text));
        let contents = read(&source)?;
        self.source = source;
        if before != self.text() && !(is_step && self.last_change() == Some(name)) {
            self.earlier.push((name.into(), before));
            self.depth += 1;
        }
        if self.earlier.len() > MOST_UNDOS {
            self.earlier.remove(0);
        }
        Ok(contents)
    }

    /// The name of the one that undo would take back.
    pub fn last_change(&self) -> Option<&str> {
        self.earlier.last().map(|(name, _)| name.as_str())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let (_, text) = self.earlier.pop().ok_or("There is nothing to undo")?;
        (self.source, self.depth) = (Source::new(&self.source.name, &text), self.depth - 1);
        Ok(())
    }

    /// Refuses a text that would be too long to read again.
    pub fn check_size(text: &str) -> Result<(), String> {
        // The card's copy may end each line with two bytes.
        if (text.len() + text.lines().count()) as u64 > LARGEST_GAME_FILE {
            return Err(format!("the file holds at most {} KB", LARGEST_GAME_FILE >> 10));
        }
        Ok(())
    }
}
