//! The Miyoo's backlight, motor and CPU clock, all through sysfs.
//!
//! Whatever is switched here is switched back when it is dropped, also in a panic. A write that
//! fails is let go: the app plays as well without any of them.

use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::platform::Machine;

const CPU: &str = "sys/devices/system/cpu/cpu0/cpufreq";
const BACKLIGHT_PIN: &str = "4";
const MOTOR_PIN: &str = "48";

/// As long as the shorter of Onion's own pulses.
const PULSE: Duration = Duration::from_millis(50);

/// What `launch.sh` found before it set the clock: governor, highest speed and set speed.
const CLOCK_VARIABLE: &str = "GLASS_DICE_CLOCK_BEFORE";

/// Makes a pin an output at `level`.
fn drive(machine: &Machine, pin: &str, level: &str) {
    machine.write("sys/class/gpio/export", pin);
    machine.write(&format!("sys/class/gpio/gpio{pin}/direction"), "out");
    machine.write(&format!("sys/class/gpio/gpio{pin}/value"), level);
}

pub struct Backlight {
    machine: Machine,
    is_on: bool,
}

impl Backlight {
    pub fn find(machine: &Machine) -> Option<Self> {
        machine.is_miyoo().then(|| Self { machine: machine.clone(), is_on: true })
    }

    pub fn switch(&mut self, on: bool) {
        if std::mem::replace(&mut self.is_on, on) == on {
            return;
        }
        if !on {
            return drive(&self.machine, BACKLIGHT_PIN, "0");
        }
        // The pin goes back to the dimmer, which takes it again only when it is restarted.
        self.machine.write(&format!("sys/class/gpio/gpio{BACKLIGHT_PIN}/value"), "1");
        self.machine.write("sys/class/gpio/unexport", BACKLIGHT_PIN);
        self.machine.write("sys/class/pwm/pwmchip0/export", "0");
        self.machine.write("sys/class/pwm/pwmchip0/pwm0/enable", "0");
        self.machine.write("sys/class/pwm/pwmchip0/pwm0/enable", "1");
    }
}

impl Drop for Backlight {
    fn drop(&mut self) {
        self.switch(true);
    }
}

/// Pulses on a thread of its own, so that a slow frame cannot make a pulse longer.
pub struct Motor {
    running: Option<(SyncSender<()>, JoinHandle<()>)>,
}

impl Motor {
    pub fn find(machine: &Machine) -> Option<Self> {
        let machine = machine.is_miyoo().then(|| machine.clone())?;
        let (pulses, requests) = mpsc::sync_channel(1);
        let thread = thread::Builder::new().name("motor".into()).spawn(move || {
            for () in requests {
                // The motor runs while its pin is low.
                drive(&machine, MOTOR_PIN, "0");
                thread::sleep(PULSE);
                machine.write(&format!("sys/class/gpio/gpio{MOTOR_PIN}/value"), "1");
            }
        });
        Some(Self { running: Some((pulses, thread.ok()?)) })
    }

    pub fn pulse(&self) {
        if let Some((pulses, _)) = &self.running {
            // With one pulse already waiting, another would not be felt.
            let _ = pulses.try_send(());
        }
    }
}

impl Drop for Motor {
    fn drop(&mut self) {
        if let Some((pulses, thread)) = self.running.take() {
            drop(pulses);
            let _ = thread.join();
        }
    }
}

/// Puts the CPU clock back as `launch.sh` found it. The script ends in `exec`, so it cannot.
pub struct ClockGuard {
    machine: Machine,
    before: String,
}

impl ClockGuard {
    pub fn from_environment() -> Option<Self> {
        let before = std::env::var(CLOCK_VARIABLE).ok()?;
        let machine = Machine::from_environment();
        machine.is_miyoo().then(|| Self { machine, before })
    }
}

impl Drop for ClockGuard {
    fn drop(&mut self) {
        let files = ["scaling_governor", "scaling_max_freq", "scaling_setspeed"];
        for (file, value) in files.iter().zip(self.before.split_whitespace()) {
            self.machine.write(&format!("{CPU}/{file}"), value);
        }
    }
}

/// The CPU's speed and governor, in words.
pub fn describe_clock(machine: &Machine) -> Option<String> {
    let read = |file: &str| machine.read(&format!("{CPU}/{file}"));
    let kilohertz: u32 = read("scaling_cur_freq")?.parse().ok()?;
    Some(format!("{} MHz, governor {}", kilohertz / 1000, read("scaling_governor")?))
}
