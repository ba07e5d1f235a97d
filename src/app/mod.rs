//! The one state machine: buttons and time go in; a scene, an overlay and events come out.
//!
//! Nothing here reads a device, nor a clock but to date the history, so one seed and one script
//! always give the same pixels. Each part uses only those above it.

// Presses become gestures.
mod input;

// The pool, the throw and the holds.
mod play;

// All that is played, kept and told.
mod session;

// What a session looks like.
mod view;

// What opens over the table.
mod pages;

// What a gesture does at the table, and on the play screen.
mod controls;

use std::rc::Rc;

pub use input::button::{Button, UnknownButton};
pub use play::game::Phase;
pub use session::config::Config;
pub(crate) use session::events::Effect;
pub use session::events::Event;
pub(crate) use view::state::Snapshot;
pub use view::state::{DieState, State};

use crate::games::Request;
use crate::raster::Size;
use crate::render::{Overlay, Scene};
use crate::settings::Settings;
use crate::store::Store;
use crate::ui::{self, Battery, Canvas, OverlayPainter, SheetPanel};
use input::gestures::{Gesture, GestureReader};
use pages::{Navigation, Page, Readings};
use play::badges::DiceOrder;
use session::Session;
use session::clock::Clock;
use session::viewpoint::Steering;
use view::scene::Stage;
use view::{play_screen, table_screen};

/// The rows that a page which hides the dice covers at the top and the bottom, in layout units.
const PAGE_MARGINS: [i32; 2] = [54, 34];

pub struct App {
    session: Session,
    input: GestureReader,
    /// How many gestures have done something.
    actions: u64,
    /// The pages that lie over the table, the top one last.
    pages: Vec<Box<dyn Page>>,
    /// `Some` if the frame rate is shown.
    fps: Option<u32>,
    battery: Option<Battery>,
    stage: Stage,
    painter: OverlayPainter,
    /// What the overlay shows.
    text_key: Option<TextKey>,
    /// Something may have changed since the last [`App::view`].
    is_unseen: bool,
}

/// Changes whenever the text on screen may. Laying out text is slow and allocates, so it is done
/// only then. The scene is cheap, and is made afresh for each view.
#[derive(PartialEq)]
struct TextKey {
    // What the player did.
    actions: u64,
    shift: Option<Button>,
    // What time does.
    phase: Phase,
    dice_read: usize,
    results_told: u64,
    dice_order: DiceOrder,
    notice: Option<Rc<str>>,
    has_saved: Option<bool>,
    page_progress: Option<u8>,
    fps: Option<u32>,
    battery: Option<Battery>,
}

impl App {
    pub fn new(config: Config, store: Store) -> Self {
        Self::playing(config, None, store)
    }

    /// With a game's roll as the pool, if one is given.
    pub(crate) fn playing(config: Config, request: Option<Request>, store: Store) -> Self {
        let session = Session::new(&config, request, store);
        let mut app = Self {
            stage: Stage::new(&session),
            session,
            input: GestureReader::default(),
            actions: 0,
            pages: Vec::new(),
            fps: config.show_fps.then_some(0),
            battery: None,
            painter: OverlayPainter::new(config.size),
            text_key: None,
            is_unseen: true,
        };
        app.fit_camera(config.size);
        if config.throw_at_once {
            app.session.throw(None);
        }
        app
    }

    /// Takes a press or a release. A repeated press and an unmatched release do nothing.
    pub fn button(&mut self, button: Button, down: bool) {
        let shift = self.input.shift();
        let gesture = if down { self.input.press(button) } else { self.input.release(button) };
        if let Some(gesture) = gesture {
            self.act(gesture);
        }
        if button == Button::A && (gesture.is_some() || !down) {
            self.session.grip(down);
        }
        self.is_unseen |= shift != self.input.shift();
    }

    /// Forgets the buttons that are down, without acting on their release.
    pub fn release_all(&mut self) {
        self.is_unseen |= self.input.shift().is_some();
        self.input = GestureReader::default();
        self.session.grip(false);
    }

    /// Advances by one step of 1/60 s.
    pub fn tick(&mut self) {
        // Whatever keeps the app busy may change the picture in this step, even if it then ends.
        self.is_unseen = self.is_busy();
        if let Some(repeat) = self.input.tick() {
            self.act(repeat);
        }
        self.stage.reveal.tick();
        self.session.tick(self.steering());
        if let Some(page) = self.pages.last_mut() {
            page.tick();
        }
    }

    /// Whether time alone can change anything, or a change has yet to be viewed. If not, the caller
    /// may block until there is input.
    pub fn is_busy(&self) -> bool {
        self.is_unseen
            || !self.is_at_rest()
            || self.stage.reveal.is_pending()
            || self.page_progress().is_some()
    }

    /// What to draw now, and the next step's physics, which may be run while the frame is painted.
    pub fn view(&mut self) -> (&Scene, &mut Overlay, impl FnOnce() + Send) {
        self.stage.update(&self.session);
        let key = Some(self.text_key());
        if key != self.text_key {
            self.text_key = key;
            self.draw_text();
        }
        self.is_unseen = false;
        (&self.stage.scene, self.painter.overlay(), self.session.lookahead())
    }

    /// That of the last view.
    pub(crate) fn overlay(&mut self) -> &Overlay {
        self.painter.overlay()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.session.next_event()
    }

    pub(crate) fn take_effect(&mut self) -> Option<Effect> {
        self.session.take_effect()
    }

    pub fn phase(&self) -> Phase {
        self.session.game().phase()
    }

    /// Whether the result shows, with the camera still and every die in its finest detail. A camera
    /// that the player is moving is not waited for.
    pub fn shows_result(&self) -> bool {
        let is_unfinished = self.session.is_presenting() || self.stage.reveal.is_pending();
        self.phase() == Phase::Settled
            && !self.session.awaits_ruling()
            && (!is_unfinished || self.steering() != Steering::default())
    }

    /// Whether nothing moves, though dice may have their finest detail to come.
    pub(crate) fn is_at_rest(&self) -> bool {
        !self.input.is_timing() && !self.session.is_busy(self.steering())
    }

    pub fn state(&self) -> State {
        self.snapshot().into()
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.session, self.pages.last().map(|page| page.name()))
    }

    pub fn settings(&self) -> &Settings {
        self.session.store().settings()
    }

    /// Lays everything out for another screen. The overlay is replaced by one of that size.
    pub fn resize(&mut self, size: Size) {
        if size != self.session.size() {
            self.painter.resize(size);
            self.fit_camera(size);
            (self.text_key, self.is_unseen) = (None, true);
        }
    }

    /// Gives the frame rate to show, if it is shown.
    pub fn set_fps(&mut self, fps: f32) {
        let shown = self.fps.map(|_| fps.round() as u32);
        self.is_unseen |= shown != self.fps;
        self.fps = shown;
    }

    /// Shows a notice for a few seconds, after any that are waiting.
    pub fn notify(&mut self, text: &str) {
        self.session.announce(text);
    }

    pub(crate) fn set_battery(&mut self, battery: Option<Battery>) {
        let before = self.shown_battery();
        self.battery = battery;
        self.is_unseen |= self.shown_battery() != before;
    }

    /// In real time no step waits for the card or for the odds. Otherwise each does.
    pub(crate) fn set_real_time(&mut self, real_time: bool) {
        self.session.set_clock(if real_time { Clock::Real } else { Clock::Simulated });
    }

    /// Finishes any throw that is in the air, and waits until everything is stored.
    pub fn save(&mut self) {
        self.session.finish_results();
        self.session.store().flush();
    }

    /// Hands a gesture to the top page, or else to the table.
    fn act(&mut self, gesture: Gesture) {
        self.session.hurry_notice();
        let navigation = match (gesture, self.pages.last_mut()) {
            (Gesture::Tap(Button::Menu), _) => {
                self.save();
                return self.session.emit(Event::Quit);
            }
            (Gesture::Press { button: Button::Menu | Button::Power | Button::Other, .. }, _) => {
                return;
            }
            (Gesture::Press { button, .. }, Some(page)) => {
                Some(page.press(&mut self.session, button))
            }
            (Gesture::Tap(_), Some(_)) => return,
            (_, None) => controls::act(&mut self.session, gesture, self.input.repeats()),
        };
        if let Gesture::Press { button, with } = gesture
            && !self.lasts(button, with)
        {
            self.input.spend(button);
        }
        let Some(navigation) = navigation else { return };
        (self.actions, self.is_unseen) = (self.actions + 1, true);
        match navigation {
            Navigation::Stay => {}
            Navigation::Open(page) => self.pages.push(page),
            Navigation::Replace(page) => {
                self.pages.pop();
                self.pages.push(page);
            }
            Navigation::Only(page) => self.pages = vec![page],
            Navigation::Back => drop(self.pages.pop()),
            Navigation::Close => self.pages.clear(),
        }
        if let Some(readings) = Readings::of_session(&mut self.session) {
            self.pages.push(Box::new(readings));
        }
        self.fit_camera(self.session.size());
    }

    /// Whether a press goes on to repeat, move the camera or start a chord, or has done its work.
    fn lasts(&self, button: Button, with: Option<Button>) -> bool {
        match button {
            _ if button.is_direction() => true,
            Button::L2 | Button::R2 => with != Some(Button::B) && self.shows_dice(),
            _ if !self.pages.is_empty() => {
                self.pages.last().is_some_and(|it| it.steers_with(button))
            }
            Button::Y if with == Some(Button::Select) => !self.session.game().offers_misses(),
            Button::X | Button::Y => with.is_some() || self.session.hold().is_none(),
            Button::L1 | Button::R1 => with != Some(Button::B),
            _ => with.is_none(),
        }
    }

    fn shown_battery(&self) -> Option<Battery> {
        let page_shows_it = self.pages.last().is_some_and(|page| page.shows_battery());
        self.battery.filter(|battery| page_shows_it || battery.is_notable())
    }

    fn shows_dice(&self) -> bool {
        self.pages.last().is_none_or(|page| page.margins().is_some())
    }

    fn steering(&self) -> Steering {
        match self.pages.last() {
            None if self.session.sheet().is_some() => Steering::default(),
            None => Steering::of(&self.input),
            Some(page) if page.steers_with(Button::Up) => Steering::of_pad(&self.input),
            Some(_) if self.shows_dice() => Steering::of(&self.input).zoom_only(),
            Some(_) => Steering::default(),
        }
    }

    /// The rows that the text takes at the top and the bottom, in layout units.
    fn margins(&self) -> [i32; 2] {
        let mut usual = self.session.sheet().map_or(ui::TABLE_MARGINS, |_| SheetPanel::MARGINS);
        usual[0] += view::header::room_for_remark(&self.session);
        self.pages.last().and_then(|page| page.margins()).unwrap_or(usual)
    }

    /// Frames the dice in the room that the text leaves.
    fn fit_camera(&mut self, size: Size) {
        let margins = self.margins().map(|units| self.painter.canvas().pixels(units));
        self.session.fit_camera(size, margins);
    }

    fn page_progress(&self) -> Option<u8> {
        self.pages.last()?.progress()
    }

    fn text_key(&self) -> TextKey {
        TextKey {
            actions: self.actions,
            shift: self.input.shift(),
            phase: self.phase(),
            dice_read: self.session.game().read_dice().len(),
            results_told: self.session.results_told(),
            dice_order: self.session.dice_order(),
            notice: self.session.notice().cloned(),
            has_saved: self.session.has_saved_character(),
            page_progress: self.page_progress(),
            fps: self.fps,
            battery: self.shown_battery(),
        }
    }

    fn draw_text(&mut self) {
        let [top, bottom] = if self.shows_dice() { self.margins() } else { PAGE_MARGINS };
        let battery = self.shown_battery();
        let Self { session, pages, input, fps, .. } = self;
        self.painter.show(|canvas| {
            let mut draw_screen = |canvas: &mut Canvas| match (pages.last_mut(), session.sheet()) {
                (Some(page), _) => page.draw(session, canvas),
                (None, Some(sheet)) => play_screen::draw(session, sheet, input.shift(), canvas),
                (None, None) => table_screen::draw(session, input.shift(), canvas),
            };
            match battery {
                None => draw_screen(canvas),
                Some(battery) => battery.draw_with(canvas, draw_screen),
            }
            if let Some(fps) = *fps {
                ui::draw_fps(canvas, fps, top);
            }
            if let Some(notice) = session.notice() {
                ui::draw_notice(canvas, notice, bottom);
            }
        });
    }
}
