//! Plays through the system's own audio interface, by way of rodio.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::time::{Duration, Instant};

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::Outcome;
use crate::sound::RATE;

/// 20 ms of left and right samples.
const BLOCK: usize = 2 * RATE as usize / 50;

/// The device takes this many frames at a time: 12 ms, where rodio would choose about 50.
const DEVICE_FRAMES: u32 = 512;
/// These blocks, 60 ms, must outlast the device's buffer even where it keeps rodio's size.
const QUEUED: usize = 3;
/// A device that takes nothing for this long has gone without saying so.
const PATIENCE: Duration = Duration::from_secs(3);

/// The silence that fills in for a block that has not come.
const GAP: usize = 256;

pub struct Speaker {
    blocks: SyncSender<Vec<f32>>,
    faults: Receiver<String>,
    device: Option<MixerDeviceSink>,
}

/// What the device pulls from: the blocks as they come, and silence when none has.
struct Feed {
    blocks: Receiver<Vec<f32>>,
    playing: std::vec::IntoIter<f32>,
}

impl Speaker {
    pub fn open() -> Outcome<Self> {
        let ((blocks, queued), (report, faults)) = (mpsc::sync_channel(QUEUED), mpsc::channel());
        // After these the stream plays on. Without a callback, rodio would print them all.
        const PASSING: [ErrorKind; 3] =
            [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
        let builder = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(DEVICE_FRAMES))
            .with_error_callback(move |error| {
                if !PASSING.contains(&error.kind()) {
                    report.send(error.to_string()).ok();
                }
            });
        let mut device = builder.open_sink_or_fallback()?;
        device.log_on_drop(false);
        device.mixer().add(Feed { blocks: queued, playing: Vec::new().into_iter() });
        Ok(Self { blocks, faults, device: Some(device) })
    }

    /// Says how many samples are wanted. It is `write` that waits.
    pub fn wait_for_room(&mut self) -> Outcome<usize> {
        self.faults.try_recv().map_or(Ok(BLOCK), |fault| Err(fault.into()))
    }

    pub fn write(&mut self, samples: &[f32]) -> Outcome<()> {
        let (mut block, began) = (samples.to_vec(), Instant::now());
        while let Err(TrySendError::Full(again) | TrySendError::Disconnected(again)) =
            self.blocks.try_send(block)
        {
            self.wait_for_room()?;
            if began.elapsed() > PATIENCE {
                return Err("the sound device has stopped playing".into());
            }
            block = again;
            std::thread::sleep(Duration::from_millis(4));
        }
        Ok(())
    }

    /// rodio cannot pause its stream, so the device is closed and opened again.
    pub fn set_resting(&mut self, resting: bool) -> Outcome<()> {
        match resting {
            true => self.device = None,
            false => *self = Self::open()?,
        }
        Ok(())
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
