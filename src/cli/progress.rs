//! The progress bar of a long command. It shows only on a terminal, and leaves nothing behind.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, for `length` steps of `work`.
pub fn bar(work: impl Into<String>, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}%")
        .expect("the template is well formed")
        .progress_chars("=> ");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(work.into())
        .with_finish(ProgressFinish::AndClear)
}
