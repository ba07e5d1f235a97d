//! `glass-dice completions` and `glass-dice manpage`: what clap makes of our arguments for a shell.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::failure::Failure;

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that will read them
    shell: Shell,
}

#[derive(Args)]
pub struct ManpageArgs {
    /// Writes it into this folder instead, with a page for each command
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(arguments: CompletionsArgs, mut program: Command) -> Result<(), Failure> {
    // Gathered first, since the generator panics if a write fails.
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(arguments.shell, &mut program, name, &mut script);
    // For bash, clap_complete 4.6 spells our hyphen in two ways, and so finds no command's options.
    let script = String::from_utf8_lossy(&script).replace("glass__subcmd__dice", "glass__dice");
    Ok(io::stdout().write_all(script.as_bytes())?)
}

pub fn manpage(arguments: ManpageArgs, program: Command) -> Result<(), Failure> {
    let Some(folder) = arguments.out else {
        return Ok(Man::new(program.disable_help_subcommand(true)).render(&mut io::stdout())?);
    };
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(program, &folder))
        .map_err(|error| Failure::unwritable(&folder, error))
}
