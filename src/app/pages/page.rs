//! What a page is, and where a press on one leads.

use std::any::Any;

use crate::app::session::Session;
use crate::raster::Rect;
use crate::ui::Canvas;

pub trait Page: Any {
    /// The name that scripts see.
    fn name(&self) -> &'static str;

    /// Its title, and the remark opposite.
    fn heading(&self, session: &Session) -> [String; 2];

    fn draw(&self, session: &Session, canvas: &mut Canvas, body: Rect);

    /// Asks the host for whatever it shows. It is called whenever the page comes to the top.
    fn fetch(&self, _session: &mut Session) {}

    /// That of its body, if it keeps to the foot of the screen so that the dice stay in view.
    fn height(&self) -> Option<i32> {
        None
    }
}

pub enum Navigation {
    Stay,
    Open(Box<dyn Page>),
    /// Goes back one page, and on from there.
    Back(Box<Self>),
    /// Goes back to the table, and on from there.
    Close(Box<Self>),
}

/// Where a press leads, or why it leads nowhere.
pub type Outcome = Result<Navigation, String>;

pub fn stay() -> Outcome {
    Ok(Navigation::Stay)
}

pub fn open(page: impl Page) -> Outcome {
    Ok(Navigation::Open(Box::new(page)))
}

pub fn back() -> Outcome {
    Ok(Navigation::Back(Navigation::Stay.into()))
}

pub fn close() -> Outcome {
    Ok(Navigation::Close(Navigation::Stay.into()))
}

/// Opens a page in place of the top one.
pub fn replace(page: impl Page) -> Outcome {
    Ok(Navigation::Back(open(page)?.into()))
}

/// Opens a page in place of them all.
pub fn replace_all(page: impl Page) -> Outcome {
    Ok(Navigation::Close(open(page)?.into()))
}
