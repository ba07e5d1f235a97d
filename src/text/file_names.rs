//! Which files in a folder of games, characters or tables are read, and why the others are not.

use std::fmt::{self, Display};
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::words::trim;

/// A folder within the data folder.
#[derive(Clone, Copy)]
pub struct Subfolder {
    pub name: &'static str,
    /// Of the name of a file that is read.
    stem: fn(&str) -> Option<&str>,
    /// Why another is not.
    endings: &'static str,
}

impl Subfolder {
    pub const GAMES: Self =
        Self { name: "games", stem: toml_stem, endings: "its name must end in .toml" };
    pub const CHARACTERS: Self = Self { name: "characters", ..Self::GAMES };
    pub const PLAYERS: Self = Self { name: "players", ..Self::GAMES };
    pub const TABLES: Self = Self {
        name: "tables",
        stem: table_stem,
        endings: "its name must end in .txt, .md or .csv",
    };

    /// The same files, in whatever folder is listed.
    pub fn itself(self) -> Self {
        Self { name: "", ..self }
    }

    /// From the data folder, unless `file` is a whole path.
    pub fn path_of(self, file: &str) -> String {
        if Path::new(file).is_absolute() { file.into() } else { format!("{}/{file}", self.name) }
    }
}

/// Something in such a folder that is not read.
pub struct Stray {
    /// From the data folder.
    pub path: String,
    pub cause: String,
}

impl Display for Stray {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} is not read: {}", self.path, self.cause)
    }
}

/// All in a folder but the app's own journals and copies, and the system's litter. Both in order.
#[derive(Default)]
pub struct Listing {
    /// Each with its name.
    pub files: Vec<(String, PathBuf)>,
    pub strays: Vec<Stray>,
}

impl Listing {
    /// A folder that is missing is empty.
    pub fn of(data: &Path, Subfolder { name, stem, endings }: Subfolder) -> Self {
        let mut listing = Self::default();
        let entries = fs::read_dir(data.join(name)).and_then(Iterator::collect);
        let mut entries: Vec<DirEntry> = entries.unwrap_or_else(|error: io::Error| {
            if error.kind() != ErrorKind::NotFound && data.is_dir() {
                listing.strays.push(Stray { path: name.into(), cause: error.to_string() });
            }
            Vec::new()
        });
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let file = entry.file_name().to_string_lossy().into_owned();
            let cause = match () {
                () if is_ours(&file) || is_litter(&file) => continue,
                () if entry.path().is_dir() => "it is a folder; move its files out of it",
                () if stem(&file).is_none() => endings,
                () if file.starts_with('.') => "take the dot off the start of its name",
                () => {
                    listing.files.push((file, entry.path()));
                    continue;
                }
            };
            listing.strays.push(Stray { path: format!("{name}/{file}"), cause: cause.into() });
        }
        listing
    }
}

fn without_extension<'a>(file: &'a str, extension: &str) -> Option<&'a str> {
    file.rsplit_once('.').filter(|(_, own)| own.eq_ignore_ascii_case(extension)).map(|it| it.0)
}

/// What comes before `.toml` in the name of a TOML file. `None` for any other.
pub fn toml_stem(file: &str) -> Option<&str> {
    // Notepad adds .txt unseen.
    without_extension(without_extension(trim(file), "txt").unwrap_or(trim(file)), "toml")
}

/// The same for a table.
pub fn table_stem(file: &str) -> Option<&str> {
    let stem = |file| ["txt", "md", "csv"].iter().find_map(|it| without_extension(file, it));
    stem(trim(file)).map(|once| stem(once).unwrap_or(once))
}

/// A journal, or a copy that the app has put aside.
fn is_ours(file: &str) -> bool {
    let Some((original, extension)) = file.rsplit_once('.') else { return false };
    let label = extension.trim_end_matches(|c: char| c.is_ascii_digit());
    toml_stem(original).or(table_stem(original)).is_some()
        && ["journal", "kept-", "deleted-", "damaged-"].contains(&label)
}

fn is_litter(file: &str) -> bool {
    // macOS leaves a ._ file beside each one that it copies.
    file.starts_with("._")
        || (file.starts_with('.') && toml_stem(file).is_none())
        || ["thumbs.db", "desktop.ini", "__macosx"].contains(&&*file.to_lowercase())
}
