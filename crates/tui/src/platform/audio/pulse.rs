//! Plays through a PulseAudio or PipeWire server, which needs no library to build or to run.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply};

use super::Outcome;
use crate::sound::RATE;

/// Left and right, in 16 bits each.
const BYTES_A_FRAME: u32 = 4;
/// The server would otherwise keep over a second in hand.
const BUFFERED_MS: u32 = 50;
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Speaker {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for and not had.
    owed: u32,
}

fn lost(error: impl std::fmt::Display) -> String {
    format!("the sound server does not answer ({error})")
}

impl Speaker {
    pub fn open() -> Outcome<Self> {
        let path = pulseaudio::socket_path_from_env()
            .ok_or("no PulseAudio or PipeWire server is running")?;
        let socket = UnixStream::connect(path).map_err(lost)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut speaker = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            channel: 0,
            owed: 0,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let welcome: protocol::AuthReply = speaker.ask(Command::Auth(protocol::AuthParams {
            version: protocol::MAX_VERSION,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or(vec![0; 256]),
        }))?;
        speaker.version = speaker.version.min(welcome.version);
        let mut names = protocol::Props::new();
        names.set(protocol::Prop::ApplicationName, c"The Vindication");
        speaker.ask::<protocol::SetClientNameReply>(Command::SetClientName(names))?;
        let stream: protocol::CreatePlaybackStreamReply =
            speaker.ask(Command::CreatePlaybackStream(stream()))?;
        Ok(Self { channel: stream.channel, owed: stream.requested_bytes, ..speaker })
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Outcome<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)
            .map_err(lost)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version).map_err(lost)?.1)
    }

    /// Blocks until samples are wanted, and says how many.
    pub fn wait_for_room(&mut self) -> Outcome<usize> {
        while self.owed < BYTES_A_FRAME {
            match protocol::read_command_message(&mut self.socket, self.version).map_err(lost)?.1 {
                Command::Request(request) => self.owed = self.owed.saturating_add(request.length),
                Command::PlaybackStreamKilled(_) => return Err(lost("it closed the stream").into()),
                _ => {}
            }
        }
        Ok(2 * (self.owed / BYTES_A_FRAME).min(RATE / 4) as usize)
    }

    pub fn write(&mut self, samples: &[f32]) -> Outcome<()> {
        let as_bytes = |sample: &f32| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes();
        let bytes: Vec<u8> = samples.iter().flat_map(as_bytes).collect();
        self.owed -= bytes.len() as u32;
        Ok(protocol::write_memblock(self.socket.get_mut(), self.channel, &bytes, 0)
            .map_err(lost)?)
    }
}

fn stream() -> protocol::PlaybackStreamParams {
    let target_length = RATE * BUFFERED_MS / 1000 * BYTES_A_FRAME;
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: protocol::stream::BufferAttr { target_length, ..Default::default() },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    }
}
