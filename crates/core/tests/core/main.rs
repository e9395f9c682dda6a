//! The core through its public face.

mod adventure;
mod cases;
mod checking;
mod diversions;
mod ferry;
mod recordings;
mod saves;
