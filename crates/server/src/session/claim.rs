//! A save that an app has open, and what the town needs to notice as it is written.

use std::sync::{Arc, Mutex};

use vindication_app::Claim;
use vindication_core::adventure::{Adventure, Progress};
use vindication_core::world::World;

use crate::week;

pub struct OpenSave {
    pub player: String,
    is_new: bool,
    /// What its errands and cases came to at the last write.
    points: Mutex<Option<i64>>,
}

pub enum Noticed {
    /// It is new, and yet not at the beginning.
    Copy,
    /// Points for the week's goal.
    Earned(i64),
}

impl OpenSave {
    pub fn claim(player: String, is_new: bool) -> Claim {
        Arc::new(Self { player, is_new, points: Mutex::default() })
    }

    pub fn of(claim: &Claim) -> &Self {
        claim.downcast_ref().expect("every claim is this server's")
    }

    pub fn notice(&self, progress: &Progress, world: &Arc<World>) -> Option<Noticed> {
        let points = i64::from(progress.tally("errands")) * week::FOR_AN_ERRAND
            + i64::from(progress.cases.solved) * week::FOR_A_CASE;
        let is_at_start = || {
            let start = Adventure::new(Arc::clone(world), "", 0);
            progress.xp == 0 && start.progress().goods(world).covers(&progress.goods(world))
        };
        match self.points.lock().unwrap().replace(points) {
            None => (self.is_new && !is_at_start()).then_some(Noticed::Copy),
            Some(before) => (points > before).then_some(Noticed::Earned(points - before)),
        }
    }
}
