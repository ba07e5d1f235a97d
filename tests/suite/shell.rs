//! Completions and manual pages, which must know every command that the help does.

use crate::support::sandbox::{Sandbox, printed};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = printed(sandbox.run(&["--help"]));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() >= 10, "{help}");
    names
}

#[test]
fn every_shell_completes_the_commands_and_their_options() {
    let sandbox = Sandbox::new();
    let words = [commands(&sandbox), vec!["data-dir".into(), "times".into()]].concat();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = printed(sandbox.run(&["completions", shell]));
        assert!(words.iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
#[cfg(unix)]
fn bash_offers_the_options_of_the_command_that_is_typed() {
    let script = printed(Sandbox::new().run(&["completions", "bash"]))
        + "COMP_WORDS=(glass-dice roll --t) COMP_CWORD=2
           _glass__dice glass-dice --t roll
           echo ${COMPREPLY[@]}";
    let offered = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(printed(offered), "--table --times\n");
}

#[test]
fn every_command_has_a_manual_page_and_a_row_in_the_manual() {
    let sandbox = Sandbox::new();
    printed(sandbox.run(&["manpage", "--out", "man/man1"]));
    let main = printed(sandbox.run(&["manpage"]));
    assert_eq!(main, sandbox.read("man/man1/glass-dice.1"));
    for command in commands(&sandbox) {
        assert!(main.contains(&format!(r"glass\-dice\-{command}(1)")), "{command}");
        assert!(sandbox.read(&format!("man/man1/glass-dice-{command}.1")).contains(".SH SYNOPSIS"));
        let row = format!("| `glass-dice {command}");
        assert!(include_str!("../../docs/commands.md").contains(&row), "{command}");
    }
}
