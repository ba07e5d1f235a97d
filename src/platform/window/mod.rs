//! A desktop window as a [`Platform`], with the keyboard for buttons.

#[cfg(target_os = "linux")]
mod libraries;

use std::fmt::Display;
use std::mem::ManuallyDrop;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::dpi::{self, LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use super::signals::Signals;
use super::sound::Speaker;
use super::{
    Cue, DEFAULT_SIZE, Input, Machine, Platform, PlatformError, SMALLEST, Shown, Traits,
    nearest_supported,
};
use crate::button::Button;
use crate::raster::{Damage, Size, Surface};

type Handle = Rc<winit::window::Window>;

pub struct Window {
    canvas: softbuffer::Surface<Handle, Handle>,
    listener: Listener,
    /// Dropping it would call Xlib, which ends the process if the server has gone.
    events: ManuallyDrop<EventLoop<()>>,
    #[cfg(target_os = "linux")]
    context: softbuffer::Context<Handle>,
    signals: Signals,
    speaker: Speaker,
}

/// Takes winit's events.
struct Listener {
    /// The size at which to open the window.
    wanted: dpi::Size,
    /// The window's own size, which may be one that the app cannot draw.
    size: Size,
    /// Set once, by the first round of events.
    opened: Option<Result<Handle, PlatformError>>,
    /// A Mac's Command key is down.
    has_command: bool,
    inputs: Vec<Input>,
}

impl Window {
    /// `size` is in pixels. Without one, the window is as large on a dense display as on any other.
    pub fn open(machine: &Machine, size: Option<Size>) -> Result<Self, PlatformError> {
        #[cfg(target_os = "linux")]
        libraries::check()?;
        let usual = LogicalSize::new(DEFAULT_SIZE.width as u32, DEFAULT_SIZE.height as u32);
        let wanted = size.map_or(usual.into(), in_pixels);
        let mut builder = EventLoop::builder();
        // The Quit of macOS's usual menu would end the process before the app has saved.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        let mut events = builder.build().map_err(no_window)?;
        events.set_control_flow(ControlFlow::Wait);
        let mut listener = Listener {
            wanted,
            size: DEFAULT_SIZE,
            opened: None,
            has_command: false,
            inputs: Vec::new(),
        };
        events.pump_app_events(Some(Duration::ZERO), &mut listener);
        let handle =
            listener.opened.take().unwrap_or_else(|| Err(no_window("it never started")))?;
        listener.size = from_pixels(handle.inner_size());
        let context = softbuffer::Context::new(handle.clone()).map_err(no_window)?;
        let canvas = softbuffer::Surface::new(&context, handle).map_err(no_window)?;

        let (signals, bell) = Signals::listen()?;
        let waker = events.create_proxy();
        std::thread::spawn(move || while bell.answer() && waker.send_event(()).is_ok() {});
        Ok(Self {
            canvas,
            listener,
            events: ManuallyDrop::new(events),
            #[cfg(target_os = "linux")]
            context,
            signals,
            speaker: Speaker::new(machine),
        })
    }

    /// Hands the listener what has happened, waiting no longer than `timeout` for something to.
    fn pump(&mut self, timeout: Option<Duration>) -> Result<(), PlatformError> {
        match self.events.pump_app_events(timeout, &mut self.listener) {
            PumpStatus::Continue => Ok(()),
            PumpStatus::Exit(_) => Err(display_lost()),
        }
    }

    /// Xlib ends the process as soon as it finds its server gone, with nothing saved. So the
    /// waiting is done here, and winit gets to call Xlib only once the server has answered.
    /// One that goes during that very call still ends us, as SIGKILL would.
    #[cfg(target_os = "linux")]
    fn pump_guarded(&mut self, timeout: Option<Duration>) -> Result<(), PlatformError> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        use winit::platform::x11::EventLoopExtX11;

        if !self.events.is_x11() {
            return self.pump(timeout);
        }
        // Events that were read along with a reply are in a queue, where a poll does not see them.
        for timeout in [Some(Duration::ZERO), timeout] {
            let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
            let mut waiting = [PollFd::new(&*self.events, PollFlags::IN)];
            if poll(&mut waiting, timeout.as_ref()) != Ok(0) {
                // This asks about the window through XCB, which reports a broken connection.
                softbuffer::Surface::new(&self.context, self.canvas.window().clone())
                    .map_err(|_| display_lost())?;
            }
            self.pump(Some(Duration::ZERO))?;
            if !self.listener.inputs.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn paint(&mut self, frame: &Surface) -> Result<(), softbuffer::SoftBufferError> {
        let Size { width, height } = self.listener.size;
        let (Some(w), Some(h)) = (NonZeroU32::new(width as u32), NonZeroU32::new(height as u32))
        else {
            return Ok(());
        };
        self.canvas.resize(w, h)?;
        let mut buffer = self.canvas.buffer_mut()?;
        if frame.size() != self.listener.size {
            buffer.fill(0);
        }
        for (target, source) in
            buffer.chunks_mut(width).zip(frame.pixels().chunks(frame.size().width))
        {
            // softbuffer wants the top byte clear.
            target.iter_mut().zip(source).for_each(|(to, from)| *to = from & 0xff_ffff);
        }
        buffer.present()
    }
}

impl Platform for Window {
    fn traits(&self) -> Traits {
        Traits { upside_down: false, keyboard: true, real_time: true, minds_power: false }
    }

    fn size(&self) -> Size {
        nearest_supported(self.listener.size)
    }

    fn describe(&self) -> String {
        format!("window, {}x{}", self.size().width, self.size().height)
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        inputs: &mut Vec<Input>,
    ) -> Result<(), PlatformError> {
        let timeout = if self.listener.inputs.is_empty() { timeout } else { Some(Duration::ZERO) };
        #[cfg(target_os = "linux")]
        self.pump_guarded(timeout)?;
        #[cfg(not(target_os = "linux"))]
        self.pump(timeout)?;
        inputs.append(&mut self.listener.inputs);
        if self.signals.take_resumed() {
            inputs.extend([Input::KeysLost, Input::Resumed]);
        }
        if self.signals.ended() {
            inputs.push(Input::Quit);
        }
        Ok(())
    }

    /// A window is never turned: the setting is for a panel that is mounted upside down.
    fn present(&mut self, frame: &Surface, _: &Damage, _: bool) -> Result<Shown, PlatformError> {
        let painted = self.paint(frame).map(|()| Shown::AT_ONCE);
        painted.map_err(|error| PlatformError::Broken(format!("cannot paint the window: {error}")))
    }

    fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Sound(sound) => self.speaker.play(sound),
            Cue::Hush => self.speaker.hush(),
            Cue::Rumble | Cue::Backlight { .. } => {}
        }
    }
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let wanted = winit::window::Window::default_attributes()
            .with_title("Glass Dice")
            .with_inner_size(self.wanted)
            .with_min_inner_size(in_pixels(SMALLEST));
        self.opened = Some(events.create_window(wanted).map(Rc::new).map_err(no_window));
    }

    /// A signal has come. Any input ends the wait, after which it is looked for.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.inputs.push(Input::Exposed);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.inputs.push(match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Input::Quit,
            WindowEvent::RedrawRequested => Input::Exposed,
            WindowEvent::Focused(false) => Input::KeysLost,
            // Windows gives a minimised window no size, and its picture is best kept as it is.
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                self.size = from_pixels(size);
                Input::Resized
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.has_command = cfg!(target_os = "macos") && modifiers.state().super_key();
                return;
            }
            WindowEvent::KeyboardInput { event, .. }
                if self.has_command && event.state.is_pressed() =>
            {
                let Some("q" | "w") = event.logical_key.to_text() else { return };
                Input::Quit
            }
            // A key that is down as the focus arrives, like Alt+Tab's Tab, was not meant for us.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                Input::Button(button(&event), event.state.is_pressed())
            }
            _ => return,
        });
    }
}

/// Letters go by what is printed on the key, as the help names them, and by their place on a
/// keyboard that has no Latin letters.
fn button(event: &KeyEvent) -> Button {
    const LETTERS: [(&str, KeyCode, Button); 8] = [
        ("a", KeyCode::KeyA, Button::A),
        ("b", KeyCode::KeyB, Button::B),
        ("x", KeyCode::KeyX, Button::X),
        ("y", KeyCode::KeyY, Button::Y),
        ("q", KeyCode::KeyQ, Button::L1),
        ("e", KeyCode::KeyE, Button::R1),
        ("z", KeyCode::KeyZ, Button::L2),
        ("c", KeyCode::KeyC, Button::R2),
    ];
    match event.key_without_modifiers() {
        Key::Named(NamedKey::Space) => Button::A,
        Key::Named(NamedKey::ArrowUp) => Button::Up,
        Key::Named(NamedKey::ArrowDown) => Button::Down,
        Key::Named(NamedKey::ArrowLeft) => Button::Left,
        Key::Named(NamedKey::ArrowRight) => Button::Right,
        Key::Named(NamedKey::Enter) => Button::Start,
        Key::Named(NamedKey::Tab) => Button::Select,
        Key::Named(NamedKey::Escape) => Button::Menu,
        Key::Character(text) => {
            let is_meant = |&(letter, place, _): &(&str, KeyCode, Button)| match text.is_ascii() {
                true => text.eq_ignore_ascii_case(letter),
                false => event.physical_key == PhysicalKey::Code(place),
            };
            LETTERS.into_iter().find(is_meant).map_or(Button::Other, |(.., button)| button)
        }
        _ => Button::Other,
    }
}

fn in_pixels(size: Size) -> dpi::Size {
    PhysicalSize::new(size.width as u32, size.height as u32).into()
}

fn from_pixels(size: PhysicalSize<u32>) -> Size {
    Size::new(size.width as usize, size.height as usize)
}

fn display_lost() -> PlatformError {
    PlatformError::Broken("the window or its display server has gone away".into())
}

fn no_window(cause: impl Display) -> PlatformError {
    let advice = match cfg!(target_os = "linux") {
        true => "Check DISPLAY or WAYLAND_DISPLAY, or use",
        false => "Use",
    };
    PlatformError::NoScreen(format!("cannot open a window: {cause}. {advice} `glass-dice roll`"))
}
