//! The app claims only what it has written.

use std::fs;
use std::path::Path;

use crate::support::command::{PALADIN, PALADIN_FILE, paladin};
use crate::support::files::folder_with;
use crate::support::player::{EDIT, EDIT_SAVED, SAVE, SHEETS, play_with};

const NOT_KEPT: &str = "The change to the saved rolls is not kept";

fn notices_of<const N: usize>(folder: &Path, phrase: &str) -> [String; N] {
    let states = play_with(&["3d8", "--data-dir", folder.to_str().unwrap()], None, phrase);
    states.map(|state| state.notice.unwrap_or_default())
}

#[test]
fn a_roll_is_called_saved_or_deleted_once_it_is() {
    let folder = folder_with("rolls.txt", "Roll 1 = d4\n");
    let told = notices_of(folder.path(), &format!("{SAVE} ? {EDIT_SAVED} Y A ?"));
    assert_eq!(told, ["Saved as 3d8 in My rolls", "Deleted"]);
    assert_eq!(fs::read_to_string(folder.path().join("rolls.txt")).unwrap(), "3d8 = 3d8\n");
}

#[test]
fn a_roll_that_was_not_written_is_never_called_saved() {
    let comment = |bytes: usize| "#".repeat(bytes);
    let unwritable = folder_with("rolls.txt", "");
    fs::create_dir(unwritable.path().join("rolls.txt.journal")).unwrap();
    let cases = [
        (unwritable, if cfg!(windows) { "denied" } else { "Is a directory" }),
        (folder_with("rolls.txt", comment((4 << 20) + 1)), "it is over 4 MB"),
        (folder_with("rolls.txt", comment((4 << 20) - 1)), "it would be over 4 MB"),
    ];
    for (folder, cause) in cases {
        let file = || fs::read(folder.path().join("rolls.txt")).unwrap();
        let before = file();
        for told in notices_of::<2>(folder.path(), &format!("{SAVE} ? {SAVE} ?")) {
            assert!(told.starts_with(NOT_KEPT) && told.contains(cause), "{told}");
        }
        assert!(file() == before);
    }
}

#[test]
fn a_roll_for_which_there_is_no_room_does_not_hold_up_a_deletion() {
    let comment = "#".repeat((4 << 20) - 12);
    let folder = folder_with("rolls.txt", format!("Old = d4\n{comment}"));
    let [refused, deleted] = notices_of(folder.path(), &format!("{SAVE} ? {EDIT_SAVED} Y A ?"));
    assert!(refused.starts_with(NOT_KEPT) && deleted == "Deleted", "{deleted}");
    assert!(fs::read_to_string(folder.path().join("rolls.txt")).unwrap() == comment);
}

#[test]
fn a_change_to_a_character_is_claimed_only_once_it_is_written() {
    let phrase = &format!("RIGHT UP ? {EDIT} DOWN*3 Y A ? START {SHEETS} DOWN Y A ?");
    let told = paladin().play("", phrase).map(|state| state.notice.unwrap_or_default());
    let gone = format!("Deleted. A copy stays as {PALADIN_FILE}.deleted-1");
    assert_eq!(told, ["", "Deleted", &gone]);

    let card = paladin();
    fs::create_dir(Path::new(card.path()).join(format!("{PALADIN_FILE}.journal"))).unwrap();
    let [raised, cut, deleted] = card.play("", phrase).map(|state| state.notice.unwrap());
    for told in [raised, cut] {
        assert!(told.starts_with("The character is not saved. Cannot save"), "{told}");
    }
    assert_eq!((deleted, &*card.read(&format!("{PALADIN_FILE}.deleted-1"))), (gone, PALADIN));
}
