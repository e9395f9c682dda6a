//! Works the replay viewer with its own keys and timeline.

use anyhow::Context;
use vindication_core::Command;
use vindication_core::replay::Timeline;
use vindication_pty::{COLUMNS, ROWS, Terminal};
use vt100::Screen;

/// Counted from 1, as the mouse does. The hints are below it.
const TIMELINE_ROW: u16 = ROWS - 1;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const PAGE_DOWN: &str = "\x1b[6~";
const PAGE_MS: u64 = 10_000;

/// The viewer's speeds, numbered from its slowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Half = 1,
    Normal = 2,
}

/// Leaves the viewer playing from about `start` steps into `timeline`, which it has open too.
pub fn play_from(
    viewer: &mut Terminal,
    timeline: &mut Timeline,
    start: usize,
    speed: Speed,
) -> anyhow::Result<()> {
    viewer.wait_until("the timeline", |screen| timeline_row(screen).contains('●'))?;
    if is_playing(viewer.screen()) {
        viewer.press(" ")?;
        viewer.wait_until("a pause", |screen| !is_playing(screen))?;
    }
    let row = timeline_row(viewer.screen());
    let bar: Vec<_> = (1u64..).zip(row.chars()).filter(|&(_, cell)| "━●─".contains(cell)).collect();
    let (left, last_cell) = (bar.first().context("no timeline")?.0, bar.len() as u64 - 1);

    // The viewer names the line of any command but a tick.
    timeline.seek(start);
    while matches!(timeline.current(), Some((_, Command::Tick { .. }))) && timeline.step().is_some()
    {
    }
    let start = timeline.position();

    // A click and some pages come near. The last of the way is stepped, to begin any dialogue.
    let goal = timeline.time_of(start).saturating_sub(1);
    let length = timeline.time_of(timeline.steps()).max(1);
    let cell = goal * last_cell / length;
    let clicked = length * cell / last_cell;
    let pages = (goal - clicked) / PAGE_MS;
    let steps = start.saturating_sub(timeline.position_at(clicked + pages * PAGE_MS));
    viewer
        .press(&format!("\x1b[<0;{0};{TIMELINE_ROW}M\x1b[<0;{0};{TIMELINE_ROW}m", left + cell))?;
    viewer.press(&(PAGE_DOWN.repeat(pages as usize) + &RIGHT.repeat(steps)))?;

    timeline.seek(start);
    let line = format!(" {}: ", timeline.current().context("no command to start from")?.0);
    viewer.wait_until(&format!("line{line}"), |screen| timeline_row(screen).contains(&line))?;
    viewer.press(&(DOWN.repeat(Speed::Normal as usize) + &UP.repeat(speed as usize) + " "))?;
    viewer.wait_until("play", is_playing)
}

fn timeline_row(screen: &Screen) -> String {
    screen.rows(0, COLUMNS).nth(usize::from(TIMELINE_ROW) - 1).unwrap_or_default()
}

fn is_playing(screen: &Screen) -> bool {
    timeline_row(screen).contains('►')
}
