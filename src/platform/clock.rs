//! The CPU's clock, through sysfs.

use super::Machine;

const CPU: &str = "sys/devices/system/cpu/cpu0/cpufreq";

/// What `launch.sh` found before it set the clock: governor, highest speed and set speed.
const CLOCK_VARIABLE: &str = "GLASS_DICE_CLOCK_BEFORE";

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
#[cfg(target_os = "linux")]
pub fn describe(machine: &Machine) -> Option<String> {
    let read = |file: &str| machine.read(&format!("{CPU}/{file}"));
    let kilohertz: u32 = read("scaling_cur_freq")?.parse().ok()?;
    Some(format!("{} MHz, governor {}", kilohertz / 1000, read("scaling_governor")?))
}
