//! The command on a real terminal, and its completions in a real shell.

use crate::User;

#[test]
#[ignore = "needs util-linux's script; .ci/run runs it"]
fn a_dumb_terminal_gets_no_escape_codes() {
    let user = User::new();
    // Help has headings, an answer is bold, and a search of two seconds shows progress.
    let screen = |term: &str| {
        let work = "npuzzle --help; npuzzle scramble --size 7x7 | npuzzle --optimal --time-limit 2s --threads 1";
        // `CI` must not turn colour back on.
        let clean = "unset NO_COLOR CLICOLOR CLICOLOR_FORCE";
        user.shell(&format!("{clean}; CI=true TERM={term} script -qec \"{work}\" /dev/null"))
            .ends(3)
            .to_owned()
    };
    let (able, dumb) = (screen("xterm"), screen("dumb"));
    assert!(able.contains("\x1b[1m") && able.contains("\x1b[2K"), "{able}");
    assert!(dumb.contains("moves") && !dumb.contains('\x1b'), "{dumb}");
}

/// Types each argument and a tab into an interactive zsh, and prints the line that results.
const TYPIST: &str = r#"
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload compinit; compinit -u -D; source ./completions; bindkey -e
    keep() { print -r -- $BUFFER >> lines; BUFFER=; print KEPT$((1 + 1)) }
    zle -N keep; bindkey "^G" keep; print READY$((1 + 1))'
zpty -r shell screen '*READY2*'
for line; do
    zpty -w -n shell "$line"$'\t\C-g'
    zpty -r shell screen '*KEPT2*'
done
zpty -d shell
cat lines
"#;

#[test]
#[ignore = "needs zsh; .ci/run runs it"]
fn zsh_completes_commands_flags_and_values() {
    let cases = [
        ("npuzzle scr", "amble"),
        ("npuzzle --opt", "imal"),
        ("npuzzle scramble --dis", "tance="),
        ("npuzzle check --format j", "son"),
        ("npuzzle tables bu", "ild"),
        ("npuzzle tables build --si", "ze="),
        ("npuzzle verify 123406758 --opt", "imal"),
        ("npuzzle 1 2 3 x --format st", "eps"),
        ("npuzzle --optimal --format st", "eps"),
    ];
    let user = User::new();
    std::fs::write(user.home().join("completions"), user.run("completions zsh", "").ends(0))
        .unwrap();
    let mut zsh = user.program("zsh");
    zsh.env("TERM", "xterm").args(["-f", "-c", TYPIST, "zsh"]).args(cases.map(|case| case.0));
    let run = crate::finish(zsh.spawn().unwrap(), b"");
    let lines: Vec<_> = run.ends(0).lines().map(str::trim_end).collect();
    assert_eq!(lines, cases.map(|(typed, added)| format!("{typed}{added}")));
}
