//! A world as it is edited, with no screen: its files, their shapes, its ids, and forms.

mod document;
mod draft;
mod form;
mod ids;
mod lanes;
mod shape;
mod site;
#[cfg(test)]
mod tests;

pub use draft::Draft;
pub use form::{FormRow, Role, caption, rows_of};
pub use ids::Definition;
pub use lanes::lay_out;
pub use shape::{Shape, ShapeId};
pub use site::Site;
