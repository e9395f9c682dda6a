//! Plays through the system's own audio interface, by way of rodio.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::Outcome;
use crate::sound::RATE;

/// 20 ms of left and right samples.
const BLOCK: usize = 2 * RATE as usize / 50;

/// The silence that fills in for a block that has not come.
const GAP: usize = 256;

pub struct Speaker {
    blocks: SyncSender<Vec<f32>>,
    faults: Receiver<String>,
    _device: MixerDeviceSink,
}

/// What the device pulls from: the blocks as they come, and silence when none has.
struct Feed {
    blocks: Receiver<Vec<f32>>,
    playing: std::vec::IntoIter<f32>,
}

impl Speaker {
    pub fn open() -> Outcome<Self> {
        let ((blocks, queued), (report, faults)) = (mpsc::sync_channel(2), mpsc::channel());
        // rodio would print errors over the game.
        let builder = DeviceSinkBuilder::from_default_device()?
            .with_error_callback(move |error| _ = report.send(error.to_string()));
        let mut device = builder.open_sink_or_fallback()?;
        device.log_on_drop(false);
        device.mixer().add(Feed { blocks: queued, playing: Vec::new().into_iter() });
        Ok(Self { blocks, faults, _device: device })
    }

    /// Says how many samples are wanted. It is `write` that waits.
    pub fn wait_for_room(&mut self) -> Outcome<usize> {
        self.faults.try_recv().map_or(Ok(BLOCK), |fault| Err(fault.into()))
    }

    pub fn write(&mut self, samples: &[f32]) -> Outcome<()> {
        Ok(self.blocks.send(samples.to_vec())?)
    }
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.playing.len() == 0 {
            self.playing = self.blocks.try_recv().unwrap_or_else(|_| vec![0.0; GAP]).into_iter();
        }
        self.playing.next()
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
