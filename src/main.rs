//! The `glass-dice` program.

fn main() -> std::process::ExitCode {
    glass_dice::cli::run()
}
