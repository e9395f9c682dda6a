//! Reads and writes the files of a world that is being edited.

use vindication_app::Answer;
use vindication_app::workshop::WorkshopRequest;

pub fn answer(request: WorkshopRequest) -> Answer {
    match request {}
}
