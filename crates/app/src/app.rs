//! The whole front end as a value: messages go in, effects and a picture come out.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::context::Context;
use crate::host::online::Interest;
use crate::host::{Answer, Clock, Effect, Failure, Launch, Medium, Message, Payload};
use crate::input::{Input, InputQueue};
use crate::mix::Mix;
use crate::output::{Output, PagePresenter, PageState, Presenter};
use crate::stack::Stack;
use crate::ui::{Millis, Pictures, Rect, Sheet};

/// A larger window is used only this far, so that no size can exhaust the memory.
const LARGEST_WINDOW: (u16, u16) = (640, 256);
/// For this long the last frame stays while the host is asked something, so nothing flickers.
const PATIENCE: Millis = 150;

/// What has happened since the sheet was drawn.
#[derive(Clone, Copy, Default)]
enum Change {
    None,
    /// The cursor has moved from here, and that is all.
    Cursor(usize),
    #[default]
    Anything,
}

/// One player's screens. A panic inside ends this app with [`Failure::Panicked`], and no other.
pub struct App {
    pub(crate) stack: Stack,
    input: InputQueue,
    pictures: Pictures,
    sheet: Sheet,
    change: Change,
    output: Output,
    has_exited: bool,
}

impl App {
    pub fn new(launch: Launch, clock: Clock) -> Self {
        let pictures = Pictures::new(launch.pictures.clone());
        let output = match launch.medium {
            Medium::Terminal => Output::Terminal(Presenter::new(launch.terminal)),
            Medium::Plain => Output::Plain(Box::default()),
            Medium::Page => Output::Page(PagePresenter::default()),
        };
        let ((context, start), (input, sheet, change, has_exited)) =
            (Context::new(launch, clock), Default::default());
        let mut app =
            Self { stack: Stack::new(context), input, pictures, sheet, change, output, has_exited };
        app.guarded(|app| app.stack.start(start));
        app
    }

    /// Handles the message, and at most one of the inputs that are waiting.
    pub fn update(&mut self, message: Message, clock: Clock) {
        self.guarded(|app| {
            let is_quiet = matches!(message, Message::Input(_) | Message::Time)
                && app.stack.holds_still_until(clock);
            let earlier = Some(std::mem::take(&mut app.change)).filter(|_| is_quiet);
            let earlier = earlier.unwrap_or(Change::Anything);
            app.stack.advance(clock);
            match message {
                Message::Input(bytes) => match &mut app.output {
                    Output::Plain(plain) => plain.feed(&bytes),
                    _ => app.input.feed(&bytes, clock.millis),
                },
                Message::Resize(..) if app.stack.context.is_plain => {}
                Message::Resize(columns, rows) => {
                    let (columns, rows) =
                        (columns.min(LARGEST_WINDOW.0), rows.min(LARGEST_WINDOW.1));
                    app.stack.resize(Rect::new(0, 0, columns, rows));
                    app.output.forget();
                }
                Message::Time => {}
                Message::Hidden => app.stack.interrupt(),
                Message::Answer(Answer(Payload::Panicked(panic))) => resume_unwind(panic),
                Message::Answer(answer) => app.stack.receive(answer),
                Message::Warning(text) => app.stack.warn(text),
                Message::SaveFault(fault) => app.stack.set_save_fault(fault),
                Message::Silence(reason) => app.stack.context.silence = reason,
                Message::News(news) => app.stack.hear(news),
                Message::Quit => app.stack.context.quit(),
            }
            let is_as_drawn = !matches!(earlier, Change::Anything);
            app.change = match (earlier, app.take_input(clock.millis, is_as_drawn)) {
                (Change::None, Some(from)) | (Change::Cursor(from), Some(_)) => {
                    Change::Cursor(from)
                }
                _ => Change::Anything,
            };
            app.stack.pause_if_covered();
        });
    }

    /// Returns where the screen's cursor was, if it took an input that only moved that.
    fn take_input(&mut self, now: Millis, is_as_drawn: bool) -> Option<usize> {
        if self.stack.context.is_quitting {
            return None;
        }
        if let Output::Plain(plain) = &mut self.output {
            plain.converse(&mut self.stack);
            return None;
        }
        let input = self.input.next(now, self.is_waiting())?;
        match input {
            Input::Redraw => self.output.forget(),
            // The pointer is aimed at what the keys before it have brought up.
            Input::Mouse(_) if self.stack.is_stale() => {
                self.stack.draw(&mut self.sheet, &mut self.pictures)
            }
            _ => {}
        }
        self.stack.handle(input, is_as_drawn)
    }

    /// When to send [`Message::Time`]; `None` for a still screen. It is already past while inputs
    /// are waiting their turn.
    pub fn deadline(&self) -> Option<u64> {
        let input = match &self.output {
            Output::Plain(plain) => (plain.has_input() && !self.stack.is_busy()).then_some(0),
            _ => self.input.deadline(self.is_waiting()),
        };
        let due = [input, self.stack.deadline(), self.held_until()];
        due.into_iter().flatten().min().filter(|_| !self.has_exited)
    }

    /// Whether a request is unanswered.
    pub fn is_waiting(&self) -> bool {
        self.stack.waiting_since().is_some()
    }

    fn held_until(&self) -> Option<Millis> {
        let until = self.stack.waiting_since()? + PATIENCE;
        (until > self.stack.context.now).then_some(until)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.stack.context.effects)
    }

    /// The bytes that bring the terminal up to date: none, if nothing changed. A host that is
    /// behind skips frames by not calling this.
    pub fn frame(&mut self) -> &[u8] {
        self.make_frame(false)
    }

    fn make_frame(&mut self, is_hurried: bool) -> &[u8] {
        self.pictures.is_hurried = is_hurried;
        match &mut self.output {
            Output::Terminal(presenter) => presenter.discard(),
            Output::Page(presenter) => presenter.discard(),
            Output::Plain(_) => {}
        }
        if (is_hurried || self.held_until().is_none()) && !self.stack.context.is_plain {
            self.guarded(Self::present);
        }
        match &mut self.output {
            Output::Terminal(presenter) => presenter.bytes(),
            Output::Page(presenter) => presenter.bytes(),
            Output::Plain(plain) => plain.frame(),
        }
    }

    /// A frame that waits for no picture and no answer, for the quickest start.
    #[doc(hidden)]
    pub fn frame_of_text(&mut self) -> &[u8] {
        self.make_frame(true)
    }

    fn present(&mut self) {
        let (stack, sheet) = (&mut self.stack, &mut self.sheet);
        let is_retouched = matches!(self.change, Change::Cursor(from) if stack.retouch(from, sheet, &mut self.pictures));
        if !is_retouched {
            stack.draw(sheet, &mut self.pictures);
        }
        self.change = if self.pictures.is_hurried { Change::Anything } else { Change::None };
        let (look, cursor, copied) =
            (stack.context.look(), stack.drawn.cursor, stack.context.copied.take());
        match &mut self.output {
            Output::Terminal(presenter) => {
                if !is_retouched {
                    presenter.set_typing(stack.is_typing());
                }
                presenter.present(sheet, look, cursor);
                if let Some(text) = copied {
                    presenter.copy(&text);
                }
            }
            Output::Page(presenter) => {
                let size = (sheet.area.width, sheet.area.height);
                let controls = PageState::of(&stack.guide(), &stack.context.settings.keymap);
                presenter.present(sheet, look, PageState { size, cursor, copied, ..controls });
            }
            Output::Plain(_) => {}
        }
        sheet.forget_touches();
    }

    /// The words by which a server's command line comes back to this screen.
    #[doc(hidden)]
    pub fn resumed_by(&self) -> Option<String> {
        self.stack.resumed_by()
    }

    #[doc(hidden)]
    pub fn interest(&self) -> Option<Interest> {
        self.stack.interest()
    }

    /// What should be heard now.
    pub fn mix(&self) -> Mix {
        self.stack.mix()
    }

    /// Acts unless the app has exited, and exits if that was the last thing to do.
    fn guarded(&mut self, act: impl FnOnce(&mut Self)) {
        if self.has_exited {
            return;
        }
        let failure = match catch_unwind(AssertUnwindSafe(|| act(self))) {
            Ok(()) => self.stack.take_start_error().map(|error| Failure::CannotStart(error.into())),
            Err(panic) => Some(panicked(&*panic)),
        };
        if failure.is_some() || self.stack.context.is_quitting {
            let closed = catch_unwind(AssertUnwindSafe(|| self.stack.close_all()));
            let failure = failure.or(closed.err().map(|panic| panicked(&*panic)));
            self.stack.context.effects.push(Effect::Exit(failure.map_or(Ok(()), Err)));
            self.has_exited = true;
        }
    }
}

fn panicked(panic: &(dyn Any + Send)) -> Failure {
    let words = panic.downcast_ref::<&str>().copied();
    let words = words.or(panic.downcast_ref::<String>().map(String::as_str));
    Failure::Panicked(words.unwrap_or("no reason was given").to_owned())
}

#[cfg(test)]
impl App {
    /// The cells of the last frame.
    pub(crate) fn cells(&self) -> Sheet {
        self.sheet.clone()
    }
}
