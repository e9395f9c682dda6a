//! What a frame has worked out, kept for the frames that follow it.

use std::any::Any;

/// At most one of each type.
#[derive(Debug, Default)]
pub struct Notes(Vec<Box<dyn Any + Send>>);

impl Notes {
    pub fn find<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|note| note.downcast_ref())
    }

    pub fn add(&mut self, note: Box<dyn Any + Send>) {
        match self.0.iter_mut().find(|old| (***old).type_id() == (*note).type_id()) {
            Some(old) => *old = note,
            None => self.0.push(note),
        }
    }

    pub fn take_over(&mut self, newer: Notes) {
        newer.0.into_iter().for_each(|note| self.add(note));
    }
}
