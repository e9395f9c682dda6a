//! The screens, in a host that keeps everything in memory and a clock that the test turns.

mod add_ons;
mod adventure;
mod arcade;
mod cases;
mod detective;
mod driver;
mod forest_wars;
mod hosting;
mod invaders;
mod looks;
mod map;
mod memory;
mod monkey;
mod progress;
mod retouching;
mod settings;
mod viewer;
mod workshop;
