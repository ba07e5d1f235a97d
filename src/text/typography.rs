//! Numbers as they are set on screen.

/// A number with its sign, or nothing for zero.
pub fn signed(number: i64) -> String {
    if number == 0 { String::new() } else { with_minus(format!("{number:+}")) }
}

/// Sets a true minus sign in place of each hyphen.
pub fn with_minus(text: impl ToString) -> String {
    text.to_string().replace('-', "−")
}

/// Never rounds a possible thing to 0%, nor an uncertain one to 100%.
pub fn percent(chance: f64) -> String {
    if chance > 0.0 && chance < 0.00005 {
        "<0.01%".into()
    } else if chance > 0.99995 && chance < 1.0 - 1e-11 {
        ">99.99%".into()
    } else {
        format!("{:.2}%", chance * 100.0)
    }
}

/// "1 roll", "2 rolls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
