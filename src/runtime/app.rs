//! The model together with its host: what the frame loop runs.

use super::host::Host;
use super::start;
use crate::app::{Config, Controls, Event, Model, Screen, State};
use crate::button::Button;
use crate::play::tabletop::Phase;
use crate::raster::Size;
use crate::render::{Overlay, Scene};
use crate::settings::Settings;
use crate::store::Store;
use crate::ui::Battery;

pub struct App {
    model: Model,
    controls: Controls,
    screen: Screen,
    host: Host,
    /// Something may have changed since the last [`App::view`].
    is_unseen: bool,
    /// This step's view showed a new result in its text, but not yet on its dice.
    are_dice_behind: bool,
}

impl App {
    pub fn new(config: Config, store: Store) -> Self {
        let mut host = Host::new(store);
        let mut model = Model::new(start::session(&config, &mut host));
        let screen = Screen::new(&mut model, config.show_fps);
        Self {
            model,
            controls: Controls::default(),
            screen,
            host,
            is_unseen: true,
            are_dice_behind: false,
        }
    }

    /// Takes a press or a release.
    pub fn button(&mut self, button: Button, down: bool) {
        if self.controls.button(&mut self.model, button, down) {
            self.host.run(&mut self.model.session, !self.host.is_real_time);
            self.outdate();
        }
    }

    /// Forgets the buttons that are down, without acting on their release.
    pub fn release_all(&mut self) {
        self.controls = Controls::default();
        self.model.session.grip(false);
        self.outdate();
    }

    /// Advances by one step of 1/60 s.
    pub fn tick(&mut self) {
        // Whatever keeps the app busy may change the picture in this step, even if it then ends.
        self.is_unseen = self.is_busy();
        self.are_dice_behind = false;
        if self.controls.tick(&mut self.model) | self.host.tick(&mut self.model.session) {
            self.outdate();
        }
    }

    /// Whether time alone can change anything, or a change has yet to be viewed. If not, the caller
    /// may block until there is input.
    pub fn is_busy(&self) -> bool {
        self.is_unseen || !self.is_at_rest()
    }

    /// Whether nothing moves.
    fn is_at_rest(&self) -> bool {
        !self.controls.is_busy()
            && !self.is_steered()
            && !self.model.session.is_busy()
            && !self.host.is_busy()
    }

    /// Whether the result shows, with the camera still. A camera that the player is moving is not
    /// waited for.
    pub fn shows_result(&self) -> bool {
        self.phase() == Phase::Settled
            && !self.are_dice_behind
            && (!self.model.session.is_presenting() || self.is_steered())
    }

    /// What to draw now. Last comes the next step's physics, which may be run while the frame is
    /// painted.
    pub fn view(&mut self) -> (&Scene, &mut Overlay, impl FnOnce() + Send) {
        self.are_dice_behind = self.screen.is_result_new(&self.model);
        self.is_unseen = self.are_dice_behind;
        let (scene, overlay) = self.screen.view(&mut self.model, &self.controls);
        (scene, overlay, self.model.session.lookahead())
    }

    /// That of the last view.
    pub(crate) fn overlay(&mut self) -> &Overlay {
        self.screen.overlay()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.host.events.pop_front()
    }

    pub fn phase(&self) -> Phase {
        self.model.session.table().phase()
    }

    pub fn state(&self) -> State {
        State::of(&self.model, &self.controls)
    }

    pub fn settings(&self) -> &Settings {
        self.model.session.settings()
    }

    /// Lays everything out for another screen.
    pub fn resize(&mut self, size: Size) {
        if size != self.model.session.size {
            self.screen.resize(&mut self.model, size);
            self.is_unseen = true;
        }
    }

    /// Gives the frame rate to show, if it is shown.
    pub fn set_fps(&mut self, fps: f32) {
        let shown = self.screen.fps.map(|_| fps.round() as u32);
        self.is_unseen |= std::mem::replace(&mut self.screen.fps, shown) != shown;
    }

    pub(crate) fn set_battery(&mut self, battery: Option<Battery>) {
        let before = self.screen.shown_battery(&self.model);
        self.screen.battery = battery;
        self.is_unseen |= self.screen.shown_battery(&self.model) != before;
    }

    /// Shows a notice for a few seconds, after any that are waiting.
    pub fn notify(&mut self, text: &str) {
        self.model.session.notices.queue(text);
    }

    /// In real time no step waits for the card, for a verdict or for the odds. Otherwise each does.
    pub(crate) fn set_real_time(&mut self, real_time: bool) {
        self.host.is_real_time = real_time;
    }

    /// Finishes any throw that is in the air, and waits until everything is stored.
    pub fn save(&mut self) {
        self.host.finish(&mut self.model.session);
        self.host.store.flush();
        self.outdate();
    }

    fn is_steered(&self) -> bool {
        self.controls.steering(&self.model) != Default::default()
    }

    fn outdate(&mut self) {
        self.screen.outdate();
        self.is_unseen = true;
    }
}
