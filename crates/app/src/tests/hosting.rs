//! What a host may rely on.

use vindication_core::games::{Difficulty, GameKind};

use super::driver::Driver;
use super::memory::Memory;
use crate::{App, Failure, HostError, Message, Start};

#[test]
fn an_app_can_move_between_threads() {
    let mut game = Memory::new().title();
    let app: &mut App = &mut game.app;
    #[expect(clippy::disallowed_methods, reason = "here the test is the host")]
    std::thread::scope(|threads| _ = threads.spawn(|| app.update(Message::Quit, Driver::START)));
    assert!(matches!(game.wait(1).exit, Some(Ok(()))));
}

#[test]
fn keys_typed_while_a_slow_host_is_asked_are_played_after_its_answer() {
    let mut game = Memory::new().with_ferry().title();
    game.holds_requests = true;
    game.keys("Enter Ada Enter");
    assert!(game.sent.is_empty() && game.app.is_waiting(), "the last frame stays for a moment");
    game.sees("One moment").holds_requests = false;
    game.wait(1).sees("Ada · level 1");
}

#[test]
fn ctrl_c_does_not_wait_for_a_host_that_never_answers() {
    let mut game = Memory::new().title();
    game.holds_requests = true;
    game.keys("Enter").bytes("\x03").wait(100);
    assert!(matches!(game.exit, Some(Ok(()))));
}

#[test]
fn a_request_that_fails_is_told_and_play_goes_on() {
    let mut game = Memory::new().title();
    game.holds_requests = true;
    let request = game.click("Replays").held.take().unwrap();
    game.holds_requests = false;
    game.send(Message::Answer(request.refuse(HostError::new("The database is away."))));
    game.sees("The database is away.").keys("Enter").click("Arcade").sees("Minesweeper");
}

#[test]
fn what_cannot_be_started_ends_the_app_with_its_reason() {
    let game = Memory::new().quest("no-such-quest");
    let Some(Err(Failure::CannotStart(reason))) = &game.exit else { panic!("{:?}", game.exit) };
    assert_eq!(reason.to_string(), "There is no quest \"no-such-quest\".");
}

#[test]
fn a_panic_ends_only_its_own_app_which_still_writes_its_recording() {
    let memory = Memory::new();
    let mut bystander = memory.arcade(GameKind::Lockpick);
    let mut seeds = [7].into_iter();
    let start = Start::Arcade(Some(GameKind::Lockpick), Difficulty::Easy);
    let mut game = memory.open_with(start, |launch| {
        launch.seeds = Box::new(move || seeds.next().expect("no more seeds"))
    });
    game.keys("Enter 012 Enter Esc Down Enter").wait(1000).keys("Enter Enter");
    assert!(matches!(&game.exit, Some(Err(Failure::Panicked(words))) if words == "no more seeds"));
    assert_eq!((game.keys("Enter").sent.len(), game.app.deadline()), (0, None));
    assert_eq!(memory.stored().recording(0).commands(), 2);
    bystander.keys("Enter").sees("Attempts left");
}

#[test]
fn a_panic_on_another_thread_ends_the_app_that_asked() {
    let mut game = Memory::new().title();
    let _ticket = game.app.stack.context.compute::<()>(|| panic!("the job failed"));
    game.wait(1);
    assert!(matches!(&game.exit, Some(Err(Failure::Panicked(words))) if words == "the job failed"));
}

#[test]
fn a_window_of_any_size_is_used_only_so_far() {
    let mut game = Memory::new().arcade(GameKind::Lockpick);
    game.app.update(Message::Resize(u16::MAX, u16::MAX), Driver::START);
    assert_eq!(game.app.stack.area().as_size(), (640, 256).into());
}
