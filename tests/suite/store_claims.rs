//! The app claims only what it has written.

use std::fs;
use std::path::Path;

use crate::support::files::folder_with;
use crate::support::player::play_with;

fn notices_of<const N: usize>(folder: &Path, phrase: &str) -> [String; N] {
    let states = play_with(&["3d8", "--data-dir", folder.to_str().unwrap()], None, phrase);
    states.map(|state| state.notice.unwrap_or_default())
}

#[test]
fn a_roll_is_called_saved_or_deleted_once_it_is() {
    let folder = folder_with("rolls.txt", "Roll 1 = d4\n");
    let told = notices_of(folder.path(), "START+B ? START A UP Y A ?");
    assert_eq!(told, ["Saved as Roll 2 in My rolls", "Deleted Roll 1"]);
    assert_eq!(fs::read_to_string(folder.path().join("rolls.txt")).unwrap(), "Roll 2 = 3d8\n");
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
        for told in notices_of::<2>(folder.path(), "START+B ? START+B ?") {
            assert!(told.starts_with("Roll 1 is not saved") && told.contains(cause), "{told}");
        }
        assert!(file() == before);
    }
}
