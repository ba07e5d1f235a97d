//! The text that is being typed, and its caret.

#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// In bytes.
    caret: usize,
    /// The next key replaces all of it.
    pub is_selected: bool,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), caret: text.len(), is_selected: false }
    }

    pub fn select_all(&mut self) {
        self.is_selected = !self.text.is_empty();
    }

    /// Before the caret, and after it.
    pub fn halves(&self) -> [&str; 2] {
        self.text.split_at(self.caret).into()
    }

    /// Types nothing, and returns false, if it would then have more than `most` characters.
    pub fn insert(&mut self, text: &str, most: usize) -> bool {
        if self.is_selected {
            *self = Self::default();
        }
        let fits = self.text.chars().count() + text.chars().count() <= most;
        if fits {
            self.text.insert_str(self.caret, text);
            self.caret += text.len();
        }
        fits
    }

    pub fn backspace(&mut self) {
        if self.is_selected {
            *self = Self::default();
        }
        let end = self.caret;
        self.move_left();
        self.text.replace_range(self.caret..end, "");
    }

    pub fn move_left(&mut self) {
        self.caret -= self.halves()[0].chars().next_back().map_or(0, char::len_utf8);
        self.is_selected = false;
    }

    pub fn move_right(&mut self) {
        self.caret += self.halves()[1].chars().next().map_or(0, char::len_utf8);
        self.is_selected = false;
    }
}
