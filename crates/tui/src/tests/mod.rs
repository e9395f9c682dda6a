//! The screens, driven by keys and clicks with no terminal and a clock that the test turns.

mod adventure;
mod arcade;
mod driver;
mod invaders;
mod looks;
mod monkey;
mod settings;
mod viewer;
