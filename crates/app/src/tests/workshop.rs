//! The editor, on a world in memory.

use super::memory::Stored;
use crate::Answer;
use crate::workshop::WorkshopRequest;

pub fn answer(request: WorkshopRequest, _stored: &mut Stored) -> Answer {
    match request {}
}
