//! The thread that feeds the loudspeaker. The game never waits for it, and it never prints.

#[cfg_attr(any(target_os = "macos", windows, feature = "alsa"), path = "device.rs")]
#[cfg_attr(not(any(target_os = "macos", windows, feature = "alsa")), path = "pulse.rs")]
mod speaker;

use std::convert::Infallible;
use std::error::Error;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use speaker::Speaker;
use vindication_core::Cue;

use crate::app::Message;
use crate::sound::{Desk, Mix, Order};

/// After a failure, the next sound that comes this much later tries the device again.
const RETRY_AFTER: Duration = Duration::from_secs(10);

type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Audio {
    orders: Sender<Order>,
    mix: Mix,
}

impl Audio {
    pub fn start(messages: Sender<Message>) -> Self {
        let (orders, inbox) = mpsc::channel();
        std::thread::spawn(move || keep_playing(&inbox, &messages));
        Self { orders, mix: Mix::default() }
    }

    pub fn set(&mut self, mix: Mix) {
        if self.mix != mix {
            self.mix = mix.clone();
            self.orders.send(Order::Mix(mix)).ok();
        }
    }

    pub fn play(&self, cue: Cue) {
        self.orders.send(Order::Effect(cue)).ok();
    }
}

/// Returns when the game has gone.
fn keep_playing(orders: &Receiver<Order>, messages: &Sender<Message>) -> Option<Infallible> {
    let mut mix = Mix::default();
    loop {
        let Err(fault) = Speaker::open().and_then(|speaker| {
            messages.send(Message::Silence(None))?;
            play(speaker, orders, &mut mix)
        });
        messages.send(Message::Silence(Some(fault.to_string()))).ok()?;
        let failed = Instant::now();
        while failed.elapsed() < RETRY_AFTER {
            if let Order::Mix(newer) = orders.recv().ok()? {
                mix = newer;
            }
        }
    }
}

fn play(mut speaker: Speaker, orders: &Receiver<Order>, mix: &mut Mix) -> Outcome<Infallible> {
    let (mut desk, mut block) = (Desk::default(), Vec::new());
    desk.obey(Order::Mix(mix.clone()));
    loop {
        block.resize(speaker.wait_for_room()?, 0.0);
        // In silence the thread sleeps here, and costs nothing.
        while let Some(order) =
            if desk.is_silent() { Some(orders.recv()?) } else { orders.try_recv().ok() }
        {
            if let Order::Mix(newer) = &order {
                mix.clone_from(newer);
            }
            desk.obey(order);
        }
        desk.fill(&mut block);
        speaker.write(&block)?;
    }
}
