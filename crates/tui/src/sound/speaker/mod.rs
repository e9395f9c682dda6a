//! The thread that feeds the loudspeaker. The game never waits for it, and it never prints.

#[cfg_attr(any(target_os = "macos", windows, feature = "alsa"), path = "device.rs")]
#[cfg_attr(not(any(target_os = "macos", windows, feature = "alsa")), path = "pulse.rs")]
mod output;

use std::convert::Infallible;
use std::error::Error;
use std::sync::mpsc::{self, Receiver, RecvError, Sender};
use std::time::{Duration, Instant};

use output::Speaker;
use vindication_app::{Message, Mix};
use vindication_core::Cue;

use super::mixer::{Mixer, Order};
use crate::mailbox::Mailbox;

/// While no device can be opened, the next sound that comes this much later tries again.
const RETRY_AFTER: Duration = Duration::from_secs(2);
/// A device that had played for this long when it failed is opened again at once.
const PROVEN_AFTER: Duration = Duration::from_millis(500);
/// After this much silence the stream is paused, so that the sound card can sleep.
const REST_AFTER: Duration = Duration::from_secs(3);

type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Audio {
    orders: Sender<Order>,
    mix: Mix,
}

impl Audio {
    pub fn start(mailbox: Mailbox) -> Self {
        let (orders, inbox) = mpsc::channel();
        std::thread::spawn(move || keep_playing(&inbox, &mailbox));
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
fn keep_playing(orders: &Receiver<Order>, mailbox: &Mailbox) -> Option<Infallible> {
    let mut mix = Mix::default();
    loop {
        let mut opened = None;
        let Err(fault) = Speaker::open().and_then(|speaker| {
            opened = Some(Instant::now());
            mailbox.tell(Message::Silence(None));
            play(speaker, orders, &mut mix)
        });
        if fault.is::<RecvError>() {
            return None;
        } else if opened.is_some_and(|opened| opened.elapsed() > PROVEN_AFTER) {
            continue;
        }
        mailbox.tell(Message::Silence(Some(fault.to_string())));
        let failed = Instant::now();
        while failed.elapsed() < RETRY_AFTER {
            if let Order::Mix(newer) = orders.recv().ok()? {
                mix = newer;
            }
        }
    }
}

fn play(mut speaker: Speaker, orders: &Receiver<Order>, mix: &mut Mix) -> Outcome<Infallible> {
    let (mut mixer, mut block, mut is_resting) = (Mixer::default(), Vec::new(), false);
    mixer.apply(Order::Mix(mix.clone()));
    loop {
        block.resize(speaker.wait_for_room()?, 0.0);
        loop {
            // In silence the thread sleeps here, and costs nothing.
            let order = match (mixer.is_silent(), is_resting) {
                (false, _) => orders.try_recv().ok(),
                (true, false) => orders.recv_timeout(REST_AFTER).ok(),
                (true, true) => Some(orders.recv()?),
            };
            match order {
                Some(order) => {
                    if let Order::Mix(newer) = &order {
                        mix.clone_from(newer);
                    }
                    mixer.apply(order);
                }
                None if mixer.is_silent() => {
                    speaker.set_resting(true)?;
                    is_resting = true;
                }
                None => break,
            }
        }
        if std::mem::take(&mut is_resting) {
            speaker.set_resting(false)?;
        }
        mixer.fill(&mut block);
        speaker.write(&block)?;
    }
}
