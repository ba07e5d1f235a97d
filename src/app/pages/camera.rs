//! Camera mode, for the play screen, whose buttons have other work.

use super::{Navigation, Page};
use crate::app::input::button::Button;
use crate::app::session::Session;
use crate::app::view::header;
use crate::ui::{Canvas, Hotbar, SheetPanel};

pub struct CameraMode;

impl Page for CameraMode {
    fn name(&self) -> &'static str {
        "camera"
    }

    fn press(&mut self, session: &mut Session, button: Button) -> Navigation {
        if button == Button::Y {
            session.reset_camera();
        }
        Navigation::usual(button)
    }

    fn draw(&mut self, session: &Session, canvas: &mut Canvas) {
        header::draw(session, canvas);
        let moves = [("←→", "Orbit"), ("↑↓", "Tilt"), ("L2 R2", "Zoom"), ("A+←↑↓→", "Pan")];
        let bar = Hotbar::Mode { title: "Camera".into(), hints: session.hints(&moves) };
        bar.draw(canvas, &session.hints(&[("Y", "Reset the view"), ("B", "Done")]));
    }

    fn steers_with(&self, button: Button) -> bool {
        button.is_direction() || button.is_shoulder() || button == Button::A
    }

    fn margins(&self) -> Option<[i32; 2]> {
        Some(SheetPanel::MARGINS)
    }
}
