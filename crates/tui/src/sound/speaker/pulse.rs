//! Plays through a PulseAudio or PipeWire server, which needs no library to build or to run.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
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

/// Where the server may be, in the order in which its own library looks. `PULSE_SERVER` is a list
/// of `unix:PATH`, bare paths and network addresses, each perhaps after `{MACHINE}`.
fn socket_paths(variable: impl Fn(&str) -> Option<String>) -> Vec<PathBuf> {
    if let Some(servers) = variable("PULSE_SERVER").filter(|list| !list.trim().is_empty()) {
        let addresses = servers.split_whitespace().filter_map(|entry| entry.rsplit('}').next());
        let paths = addresses.map(|address| address.strip_prefix("unix:").unwrap_or(address));
        return paths.filter(|path| path.starts_with('/')).map(PathBuf::from).collect();
    }
    let within = |name, socket| Some(PathBuf::from(variable(name)?).join(socket));
    let own = [within("PULSE_RUNTIME_PATH", "native"), within("XDG_RUNTIME_DIR", "pulse/native")];
    own.into_iter().flatten().chain([PathBuf::from("/var/run/pulse/native")]).collect()
}

impl Speaker {
    pub fn open() -> Outcome<Self> {
        let paths = socket_paths(|name| std::env::var(name).ok());
        let socket = paths.iter().find_map(|path| UnixStream::connect(path).ok());
        let socket = socket.ok_or("no PulseAudio or PipeWire server is running")?;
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

    /// Reads a whole message, so that one which the library cannot parse is merely skipped, as are
    /// replies and the news of an underrun or of a move to another device.
    fn next_command(&mut self) -> Outcome<Option<Command>> {
        let descriptor = protocol::read_descriptor(&mut self.socket).map_err(lost)?;
        let mut message = Vec::new();
        protocol::write_descriptor(&mut message, &descriptor).map_err(lost)?;
        (&mut self.socket)
            .take(descriptor.length.into())
            .read_to_end(&mut message)
            .map_err(lost)?;
        Ok(protocol::read_command_message(&mut &message[..], self.version).ok().map(|(_, it)| it))
    }

    /// Corks the stream, or uncorks it.
    pub fn set_resting(&mut self, cork: bool) -> Outcome<()> {
        let command =
            Command::CorkPlaybackStream(protocol::CorkStreamParams { channel: self.channel, cork });
        Ok(protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)
            .map_err(lost)?)
    }

    /// Blocks until samples are wanted, and says how many.
    pub fn wait_for_room(&mut self) -> Outcome<usize> {
        while self.owed < BYTES_A_FRAME {
            match self.next_command()? {
                Some(Command::Request(request)) => {
                    self.owed = self.owed.saturating_add(request.length)
                }
                Some(Command::PlaybackStreamKilled(_)) => {
                    return Err(lost("it closed the stream").into());
                }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_is_found_however_it_is_named() {
        let found = |name: &'static str, value: &'static str| {
            socket_paths(|asked| (asked == name).then(|| value.into()))
        };
        for server in ["/run/p", "unix:/run/p", "{machine}unix:/run/p tcp:host:4713", "host /run/p"]
        {
            assert_eq!(found("PULSE_SERVER", server), [PathBuf::from("/run/p")], "{server}");
        }
        assert_eq!(found("PULSE_RUNTIME_PATH", "/run")[0], PathBuf::from("/run/native"));
        assert_eq!(found("XDG_RUNTIME_DIR", "/run")[0], PathBuf::from("/run/pulse/native"));
    }
}
