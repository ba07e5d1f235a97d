//! Whether the player's files can be kept in a folder, which may not exist yet.

use std::path::Path;

pub fn describe(folder: &Path) -> String {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let nearest = absolute.ancestors().find(|path| path.exists()).unwrap_or(&absolute);
    let state = match nearest.is_dir() {
        true => state(nearest, nearest == absolute),
        false => format!("{} is not a folder, so nothing is kept", nearest.display()),
    };
    format!("{} ({state})", absolute.display())
}

/// `nearest` is the folder itself if that `is_made`, and otherwise the one to make it in.
#[cfg(unix)]
fn state(nearest: &Path, is_made: bool) -> String {
    if let Err(error) = rustix::fs::access(nearest, rustix::fs::Access::WRITE_OK) {
        return format!("not writable, so nothing is kept: {error}");
    }
    let free = rustix::fs::statvfs(nearest).map_or(0, |disk| disk.f_bavail * disk.f_frsize);
    format!("{}, {} MiB free", if is_made { "writable" } else { "not made yet" }, free >> 20)
}

/// Here only a write would tell whether one is allowed.
#[cfg(not(unix))]
fn state(_nearest: &Path, is_made: bool) -> String {
    if is_made { "found" } else { "not made yet" }.into()
}
