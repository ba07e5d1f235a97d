//! A character's add-ons, on the page of a roll that may offer them.

use super::stats;
use crate::app::pages::keyboard::{Keyboard, Purpose};
use crate::app::pages::list::Entry;
use crate::app::pages::page::{Outcome, back, open, replace, stay};
use crate::games::Switch;
use crate::notation::AddOn;
use crate::play::open_sheet::OpenSheet;
use crate::sheets::{Edit, NumberEdit};
use crate::ui::Icon;

pub fn entries(open_sheet: &OpenSheet) -> Vec<Entry> {
    let roll = open_sheet.chosen();
    let entry = |(index, switch): (usize, &Switch)| {
        let (add_on, is_once) = (&switch.add_on, switch.is_once);
        let is_offered = open_sheet.roll().is_some_and(|roll| roll.add_ons.contains(&index));
        let (icon, word) =
            if is_offered { (Icon::Ticked, "Untick") } else { (Icon::Unticked, "Tick") };
        let detail =
            format!("{}{}", add_on.in_words(), if is_once { ", for one throw" } else { "" });
        let entry = Entry::new(icon, &add_on.name, detail).on(word, move |session| {
            session
                .edit("change the add-ons", Edit::ToggleOffer { roll, add_on: index })
                .and(stay())
        });
        if index >= open_sheet.sheet().own_add_ons {
            return entry;
        }
        let old = AddOn { adds: switch.written.clone(), ..add_on.clone() };
        let (name, deletion) = (old.name.clone(), format!("delete {}", old.name));
        let once = NumberEdit::SetOnce { add_on: index, is_once: !is_once };
        entry
            .noting("Left or Right: it stays on, or lasts for one throw")
            .on("Change", move |_| {
                ask(&old, Some(index), move |add_on| Edit::ChangeAddOn { index, add_on })
            })
            .on_adjust(move |session, _| stats::change(session, &name, once.clone()))
            .on_delete(move |session| session.edit(&deletion, Edit::DeleteAddOn(index)))
    };
    let new =
        Entry::new(Icon::Plus, "New add-on", "Dice or a bonus to switch on").on_choose(move |_| {
            let blank = AddOn { name: String::new(), adds: String::new() };
            ask(&blank, None, move |add_on| Edit::NewAddOn { roll, add_on })
        });
    let all =
        open_sheet.sheet().add_ons.0.iter().enumerate().filter(|it| it.1.is_available).map(entry);
    [Entry::heading("Add-ons that this roll offers")].into_iter().chain(all).chain([new]).collect()
}

/// Asks for a name that no add-on has but that at `own`, and then for what it adds.
fn ask(old: &AddOn, own: Option<usize>, edit: impl Fn(AddOn) -> Edit + Copy + 'static) -> Outcome {
    let old_adds = old.adds.clone();
    open(Keyboard::new(Purpose::Name, "Name the add-on", &old.name, move |session, name| {
        if session.sheet().sheet().add_ons.find(name).is_some_and(|found| Some(found) != own) {
            return Err(format!("There is an add-on called {name} already"));
        }
        let (title, name) = (format!("What {name} adds"), name.to_owned());
        let purpose = if old_adds.contains('$') { Purpose::Formula } else { Purpose::Addend };
        replace(Keyboard::new(purpose, title, &old_adds, move |session, adds| {
            let add_on = AddOn { name: name.clone(), adds: adds.into() };
            session.edit(&format!("change {name}"), edit(add_on)).and(back())
        }))
    }))
}
