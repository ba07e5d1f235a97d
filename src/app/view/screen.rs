//! Keeps the scene and the overlay equal to the model.

use std::rc::Rc;

use super::{scene, table};
use crate::app::controls::Controls;
use crate::app::model::Model;
use crate::play::badges::DiceOrder;
use crate::play::tabletop::Phase;
use crate::raster::Size;
use crate::render::{Overlay, Scene};
use crate::ui::{self, Battery, Canvas, EDGE, OverlayPainter, PageFrame, TABLE_MARGINS};

const NO_GLYPH: &str =
    "A box stands for a letter that the font lacks. It has Latin, Greek and Cyrillic";

pub struct Screen {
    scene: Scene,
    /// Whether the last view was of a throw that had yet to get its result.
    awaits_result: bool,
    painter: OverlayPainter,
    /// What the overlay shows.
    text_key: Option<TextKey>,
    /// `Some` if the frame rate is shown.
    pub fps: Option<u32>,
    pub battery: Option<Battery>,
}

/// What time alone can change of the text. Laying that out is slow and allocates, so it is done only
/// when this changes or the text is [outdated](Screen::outdate). The scene is cheap, and is made
/// afresh for each view.
#[derive(PartialEq)]
struct TextKey {
    phase: Phase,
    dice_read: usize,
    dice_order: DiceOrder,
    notice: Option<Rc<str>>,
    fps: Option<u32>,
    battery: Option<Battery>,
}

impl Screen {
    pub fn new(model: &mut Model, shows_fps: bool) -> Self {
        let (scene, painter) = (scene::of(&model.session), OverlayPainter::new(model.session.size));
        let mut screen = Self {
            scene,
            awaits_result: false,
            painter,
            text_key: None,
            fps: shows_fps.then_some(0),
            battery: None,
        };
        screen.frame_dice(model);
        screen
    }

    /// The overlay is replaced by one of that size.
    pub fn resize(&mut self, model: &mut Model, size: Size) {
        model.session.size = size;
        self.painter.resize(size);
        self.frame_dice(model);
        self.outdate();
    }

    /// For when the player or the host has changed the model.
    pub fn outdate(&mut self) {
        self.text_key = None;
    }

    /// The battery shows on the menu, and everywhere once it is low or charges.
    pub fn shown_battery(&self, model: &Model) -> Option<Battery> {
        let is_menu = model.top_page().is_some_and(|page| page.name() == "menu");
        self.battery.filter(|battery| is_menu || battery.is_notable())
    }

    /// Whether the next view is the first of a result. Its step has had the costliest work of a throw,
    /// so that view changes only the text, and the one after it the dice.
    pub fn is_result_new(&self, model: &Model) -> bool {
        self.awaits_result && model.session.table().report().is_some()
    }

    /// It tells the model what room the text leaves for the dice.
    pub fn view(&mut self, model: &mut Model, controls: &Controls) -> (&Scene, &mut Overlay) {
        let session = &model.session;
        if !self.is_result_new(model) {
            scene::update(&mut self.scene, session);
        }
        self.awaits_result =
            session.table().phase() != Phase::Ready && session.table().report().is_none();
        let (battery, fps) = (self.shown_battery(model), self.fps);
        let key = Some(TextKey {
            phase: session.table().phase(),
            dice_read: session.table().read_dice().len(),
            dice_order: session.dice_order(),
            notice: session.notices.shown().cloned(),
            fps,
            battery,
        });
        if key != self.text_key {
            self.text_key = key;
            let (had_drawn_a_box, mut margins) = (self.painter.canvas().has_drawn_a_box, None);
            self.painter.show(|canvas| margins = draw(model, controls, (battery, fps), canvas));
            let (canvas, session) = (self.painter.canvas(), &mut model.session);
            margins
                .into_iter()
                .for_each(|it| session.viewpoint.ease_margins(it.map(|it| canvas.pixels(it))));
            if canvas.has_drawn_a_box && !had_drawn_a_box {
                session.notices.queue(NO_GLYPH);
            }
        }
        (&self.scene, self.painter.overlay())
    }

    /// That of the last view.
    pub fn overlay(&mut self) -> &Overlay {
        self.painter.overlay()
    }

    fn frame_dice(&mut self, model: &mut Model) {
        model
            .session
            .viewpoint
            .set_margins(TABLE_MARGINS.map(|it| self.painter.canvas().pixels(it)));
    }
}

/// Gives the rows that the text takes at the top and the bottom, if the dice show between them.
fn draw(
    model: &Model,
    controls: &Controls,
    (battery, fps): (Option<Battery>, Option<u32>),
    canvas: &mut Canvas,
) -> Option<[i32; 2]> {
    let (session, hints) = (&model.session, &controls.hints(model));
    let Some(page) = model.top_page() else {
        let corner = ui::draw_corner(canvas, battery, fps);
        return Some(table::draw(session, hints, corner, canvas));
    };
    let (heading, height) = (page.heading(session), page.height());
    let notice = session.notices.shown().map(|notice| &**notice);
    let (top, body) = PageFrame { heading, battery, notice, hints, height }.draw(canvas);
    page.draw(session, canvas, body);
    ui::draw_corner(canvas, None, height.and(fps));
    height.map(|_| [EDGE, canvas.height() - top])
}
