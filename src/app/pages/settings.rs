//! The live settings panel, made from the one table of settings.

use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::input::step::cycle;
use crate::app::session::Session;
use crate::app::session::events::Event;
use crate::settings::{Range, SETTINGS, Setting, Settings};
use crate::ui::{Canvas, Dial, Tuner};

#[derive(Default)]
pub struct SettingsPanel {
    /// An index into [`SETTINGS`], or one past them for the benchmark.
    row: usize,
    /// What the defaults replaced, until something else changes.
    before_defaults: Option<Settings>,
}

fn group_of(row: usize) -> &'static str {
    SETTINGS[row.min(SETTINGS.len() - 1)].group
}

/// The first row of each group.
fn group_starts() -> Vec<usize> {
    (0..SETTINGS.len()).filter(|&row| row == 0 || group_of(row) != group_of(row - 1)).collect()
}

fn dial(setting: Option<&Setting>, settings: &Settings) -> Dial {
    let Some(setting) = setting else {
        return Dial { label: "Benchmark", value: "run".into(), share: None };
    };
    let share = matches!(setting.range, Range::Number { .. }).then(|| setting.fraction(settings));
    Dial { label: setting.label, value: setting.text(settings), share }
}

impl SettingsPanel {
    fn group(&self) -> usize {
        group_starts().iter().rposition(|&start| start <= self.row).unwrap_or(0)
    }
}

impl Page for SettingsPanel {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        let mut settings = *session.store().settings();
        match (button, SETTINGS.get(self.row)) {
            (Button::Up | Button::Down, _) => {
                self.row = cycle(self.row, -button.sign(), SETTINGS.len() + 1)
            }
            (Button::L1 | Button::R1, _) => {
                let starts = group_starts();
                self.row = starts
                    [cycle(self.group(), if button == Button::R1 { 1 } else { -1 }, starts.len())];
            }
            (Button::Left | Button::Right | Button::A, Some(setting)) => {
                setting.step(&mut settings, button.sign());
                self.before_defaults = None;
            }
            (Button::A, None) => session.emit(Event::Benchmark),
            (Button::Y, _) => match self.before_defaults.take() {
                Some(before) => settings = before,
                None => self.before_defaults = Some(std::mem::take(&mut settings)),
            },
            _ => {}
        }
        if settings != *session.store().settings() {
            session.set_settings(settings);
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        let (starts, setting) = (group_starts(), SETTINGS.get(self.row));
        let rows = (0..=SETTINGS.len()).filter(|&row| group_of(row) == group_of(self.row));
        let tuner = Tuner {
            groups: starts.iter().map(|&row| group_of(row)).collect(),
            group: self.group(),
            dials: rows.map(|row| dial(SETTINGS.get(row), session.store().settings())).collect(),
            selected: self.row - starts[self.group()],
            help: setting
                .map_or("Time the standard scenes and leave a report", |setting| setting.help),
        };
        let hints = [
            if setting.is_some() { ("←→", "Change") } else { ("A", "Run") },
            ("L1 R1", "Group"),
            ("L2 R2", "Zoom"),
            ("Y", if self.before_defaults.is_some() { "Undo" } else { "Defaults" }),
            ("B", "Back"),
        ];
        tuner.draw(canvas, &session.hints(&hints));
    }

    fn margins(&self) -> Option<[i32; 2]> {
        Some(Tuner::MARGINS)
    }
}
