//! Making and changing a character's add-ons.

use crate::app::pages::Navigation;
use crate::app::pages::keyboard::Keyboard;
use crate::app::pages::picker::Picker;
use crate::app::session::Session;
use crate::notation::AddOn;
use crate::sheets::Edit;
use crate::ui::{Icon, Row};

/// Refuses the name of any add-on but that at `own`.
fn check_name(session: &Session, name: &str, own: Option<usize>) -> Result<(), String> {
    match session.sheet().and_then(|open| open.sheet().add_ons.find(name)) {
        found @ Some(_) if found != own => Err(format!("There is an add-on called {name} already")),
        _ => Ok(()),
    }
}

/// Asks for a name, and then for what it adds to `roll`.
pub fn new_add_on(roll: usize) -> Keyboard {
    Keyboard::for_name("Name the add-on", "", move |session, name| {
        check_name(session, name, None)?;
        let name = name.to_owned();
        let adds = Keyboard::for_addend(&format!("What {name} adds"), "", move |session, adds| {
            let add_on = AddOn { name: name.clone(), adds: adds.into() };
            session.edit_character(&format!("add {name}"), &Edit::NewAddOn { roll, add_on })?;
            Ok(Navigation::Back)
        });
        Ok(Navigation::replace(adds))
    })
}

pub fn change_add_on(index: usize, add_on: &AddOn) -> Picker {
    let change = move |session: &mut Session, add_on: AddOn| {
        check_name(session, &add_on.name, Some(index))?;
        let name = format!("change {}", add_on.name);
        session.edit_character(&name, &Edit::ChangeAddOn { index, add_on })?;
        Ok(Navigation::Back)
    };
    let mut picker = Picker::new("edit add-on", &add_on.name);
    let old = add_on.clone();
    picker.add(Row::pictured(Icon::Die, "What it adds", add_on.in_words()), move |_| {
        let (title, name) = (format!("What {} adds", old.name), old.name.clone());
        Ok(Navigation::replace(Keyboard::for_addend(&title, &old.adds, move |session, adds| {
            change(session, AddOn { name: name.clone(), adds: adds.into() })
        })))
    });
    let old = add_on.clone();
    picker.add(Row::pictured(Icon::Keyboard, "Name", &add_on.name), move |_| {
        let adds = old.adds.clone();
        Ok(Navigation::replace(Keyboard::for_name(
            "Rename the add-on",
            &old.name,
            move |session, name| change(session, AddOn { name: name.into(), adds: adds.clone() }),
        )))
    });
    let name = format!("delete {}", add_on.name);
    picker.add(Row::pictured(Icon::Bin, "Delete", "From every roll"), move |session| {
        session.edit_character(&name, &Edit::DeleteAddOn(index)).map(|()| Navigation::Back)
    });
    picker
}
