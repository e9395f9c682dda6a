//! What the editor asks of a host that has the author's files.

#[derive(Debug)]
pub enum WorkshopRequest {}
