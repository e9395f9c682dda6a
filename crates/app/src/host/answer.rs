//! Values that come back later: from the host's stores, or from work on another thread.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Why a host could not do what was asked, in words for the player.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct HostError(Arc<dyn std::error::Error + Send + Sync>);

impl HostError {
    pub fn new(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self(cause.into().into())
    }
}

/// Made by a [`Reply`] or a [`Job`], for the host to hand back to the app.
#[derive(Debug)]
pub struct Answer(pub(crate) Payload);

#[derive(Debug)]
pub(crate) enum Payload {
    /// To the one request that is open.
    Replied(Result<Box<dyn Any + Send>, HostError>),
    Computed(u64, Option<Box<dyn Any + Send>>),
    /// What the job panicked with.
    Panicked(Box<dyn Any + Send>),
}

/// Turns what was asked for into the answer.
#[derive(Debug)]
pub struct Reply<T>(PhantomData<fn(T)>);

impl<T: Send + 'static> Reply<T> {
    pub(crate) fn new() -> Self {
        Self(PhantomData)
    }

    pub fn ok(self, value: T) -> Answer {
        self.with(Ok::<T, HostError>(value))
    }

    pub fn with<E>(self, result: Result<T, E>) -> Answer
    where
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        Answer(Payload::Replied(result.map(|value| Box::new(value) as _).map_err(HostError::new)))
    }
}

/// Stands for the result of a job that is under way.
#[derive(Debug)]
pub(crate) struct Ticket<T>(u64, PhantomData<fn() -> T>);

impl Answer {
    /// The result, if it is the one that `awaited` stands for; that is then spent.
    pub(crate) fn take<T: 'static>(&mut self, awaited: &mut Option<Ticket<T>>) -> Option<T> {
        let Payload::Computed(number, result) = &mut self.0 else { return None };
        awaited.take_if(|ticket| ticket.0 == *number)?;
        result.take()?.downcast().ok().map(|result| *result)
    }
}

/// Work that needs nothing but a thread, such as finding the computer's move.
pub struct Job {
    number: u64,
    work: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send>,
}

impl Job {
    pub(crate) fn new<T: Send + 'static>(
        number: u64,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> (Self, Ticket<T>) {
        (Self { number, work: Box::new(|| Box::new(work())) }, Ticket(number, PhantomData))
    }

    /// A panic does not end the thread: it goes back with the answer, and ends the app that asked.
    pub fn run(self) -> Answer {
        Answer(match catch_unwind(AssertUnwindSafe(self.work)) {
            Ok(result) => Payload::Computed(self.number, Some(result)),
            Err(panic) => Payload::Panicked(panic),
        })
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Job({})", self.number)
    }
}
