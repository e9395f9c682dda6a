//! The core through its public face.

mod add_ons;
mod adventure;
mod campaign;
mod casebook;
mod cases;
mod checking;
mod checking_limits;
mod diversions;
mod ferry;
mod recordings;
mod saves;
mod scripts;
mod sharing;
