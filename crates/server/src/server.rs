//! What every connection shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{Semaphore, watch};
use vindication_app::{Cover, LoadedWorld, PictureCache};

use crate::db::Database;
use crate::duel::Duels;
use crate::limits::Gate;
use crate::metrics::Metrics;
use crate::town::Town;
use crate::writer::Writer;

pub struct Server {
    pub db: Database,
    pub writer: Writer,
    pub town: Arc<Town>,
    pub duels: Arc<Duels>,
    pub gate: Arc<Gate>,
    pub world: LoadedWorld,
    pub cover: Cover,
    pub pictures: Arc<PictureCache>,
    /// One permit for each thread that bots and generators may take.
    pub pool: Semaphore,
    pub metrics: Metrics,
    /// Whether the last look at the operator's orders could be had.
    pub can_read: AtomicBool,
    pub closing: watch::Sender<bool>,
}

impl Server {
    pub fn is_healthy(&self) -> bool {
        self.can_read.load(Ordering::Relaxed)
            && !self.writer.is_failing()
            && !*self.closing.borrow()
    }

    /// Runs slow work on the bounded pool.
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let _permit = self.pool.acquire().await;
        let done = tokio::task::spawn_blocking(work).await;
        done.unwrap_or_else(|failed| std::panic::resume_unwind(failed.into_panic()))
    }
}
