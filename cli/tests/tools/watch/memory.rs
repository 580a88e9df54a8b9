//! Watching a million steps takes no more memory than watching a thousand.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::pty::Terminal;
use crate::tool;

/// Room for the allocator's own unevenness. A leak of one byte a step would be fifteen times this.
const SLACK_KIB: u64 = 64;

/// The memory that the process has written to. Its code is left out, which is paged in as it runs.
fn kibibytes(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/smaps_rollup", child.id())).unwrap();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "Anonymous:");
    words.nth(1).unwrap().parse().unwrap()
}

#[test]
#[ignore = "slow"]
fn the_live_view_does_not_grow_over_a_million_steps() {
    for line in [
        "queens watch 20",
        "queens watch 3 --strategy min-conflicts",
        "knights watch 8",
    ] {
        let mut command = tool::command(&format!("{line} --fps 1000"));
        // glibc may spread the same live bytes over its 128 KiB of spare heap before it merges
        // freed blocks. Without either, the pages written follow the bytes in use.
        command.env(
            "GLIBC_TUNABLES",
            "glibc.malloc.top_pad=0:glibc.malloc.mxfast=0",
        );
        let terminal = Terminal::spawn(&mut command);
        assert!(terminal.wait_for_steps(1000) < 100_000);
        let early = kibibytes(&terminal.child);
        terminal.press("++++");
        terminal.wait_for_steps(1_000_000);
        let late = kibibytes(&terminal.child);
        assert!(
            late <= early + SLACK_KIB,
            "{line}: {early} KiB grew to {late}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn piped_frames_do_not_grow_over_a_million_steps() {
    let mut command = tool::command("queens watch 3 --strategy min-conflicts");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let [early, late] = ["steps 1000 ", "steps 1000000 "].map(|heading| {
        assert!(lines.any(|line| line.unwrap().starts_with(heading)));
        kibibytes(&child)
    });
    drop(lines);
    assert!(child.wait().unwrap().success());
    assert!(late <= early + SLACK_KIB, "{early} KiB grew to {late}");
}
