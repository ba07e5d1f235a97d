//! What the session looks like: the scene, the two main screens, and the state that scripts see.

pub mod chips;
mod flags;
pub mod header;
pub mod play_screen;
mod reveal;
pub mod scene;
pub mod state;
pub mod table_screen;
