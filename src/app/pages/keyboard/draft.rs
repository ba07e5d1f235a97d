//! The text that is being typed, and its caret.

#[derive(Clone, Default)]
pub struct Draft {
    pub text: String,
    /// In bytes.
    caret: usize,
    /// The next key replaces all of it.
    pub is_selected: bool,
}

impl Draft {
    pub fn new(text: &str, is_selected: bool) -> Self {
        Self { text: text.into(), caret: text.len(), is_selected: is_selected && !text.is_empty() }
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
        self.move_caret(-1);
        self.text.replace_range(self.caret..end, "");
    }

    /// Moves it one character to the left, for -1, or to the right.
    pub fn move_caret(&mut self, by: i32) {
        let [before, after] = self.halves();
        let passed = if by < 0 { before.chars().next_back() } else { after.chars().next() };
        let bytes = passed.map_or(0, char::len_utf8) as isize;
        (self.caret, self.is_selected) =
            (self.caret.saturating_add_signed(by as isize * bytes), false);
    }
}
