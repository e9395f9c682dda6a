//! Generated cases: choosing one, and playing it.

mod accusation;
mod brief;
mod career;
mod case;
mod clues;
mod ending;
mod front;
mod grid;
mod house;
mod menu;
mod notebook;
mod pages;
mod passages;
mod plan;
mod shared;
mod spoken;

pub use career::CareerUi;
pub use case::watched;
pub use menu::entrance;
pub use pages::controls;
pub use shared::SharedCase;
