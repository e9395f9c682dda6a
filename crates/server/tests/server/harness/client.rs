//! An SSH client, and the screen that its player would see.

use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Config, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, SshId};
use tokio::time::timeout;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
/// As the kitty protocol sends it, so that no key after it is taken for part of it.
pub const ESCAPE: &str = "\x1b[27u";
/// Enough for a debug build on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

/// The same name always gives the same key.
pub fn key_of(name: &str) -> PrivateKey {
    let seed = std::array::from_fn(|nth| name.as_bytes().get(nth).copied().unwrap_or(0));
    Ed25519Keypair::from_seed(&seed).into()
}

/// Offers each key in turn, as OpenSSH does, and with none comes as a guest.
pub async fn try_log_in(
    port: u16,
    user: &str,
    keys: &[&str],
) -> Result<Handle<Trusting>, russh::Error> {
    let mut config = Config::default();
    (config.client_id, config.nodelay) = (SshId::Standard("SSH-2.0-OpenSSH_like".into()), true);
    let mut session = client::connect(config.into(), ("127.0.0.1", port), Trusting).await?;
    for name in keys.iter().chain(keys.first()) {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key_of(name)), None);
        if session.authenticate_publickey(user, key).await?.success() {
            return Ok(session);
        }
    }
    session.authenticate_keyboard_interactive_start(user, None).await?;
    Ok(session)
}

pub async fn log_in(port: u16, user: &str, keys: &[&str]) -> Handle<Trusting> {
    try_log_in(port, user, keys).await.unwrap()
}

pub struct Client {
    _session: Handle<Trusting>,
    pub channel: Channel<Msg>,
    /// All the output, and how much of it the screen has.
    pub bytes: Vec<u8>,
    shown: usize,
    parser: vt100::Parser,
    status: Option<u32>,
}

impl Client {
    /// With the key of `name`, which must have an account.
    pub async fn open(port: u16, name: &str, command: &str) -> Self {
        Self::on(log_in(port, name, &[name]).await, command, true).await
    }

    /// Makes the account of `name`.
    pub async fn join(port: u16, name: &str, command: &str) -> Self {
        let mut client = Self::open(port, name, command).await;
        client.sees("Other players will see it").await;
        client.press("\r").await;
        client.until("the account", |screen| !screen.contains("Other players will see it")).await;
        client
    }

    pub async fn on(session: Handle<Trusting>, command: &str, has_terminal: bool) -> Self {
        Self::try_on(session, command, has_terminal).await.unwrap()
    }

    pub async fn try_on(
        session: Handle<Trusting>,
        command: &str,
        has_terminal: bool,
    ) -> Result<Self, russh::Error> {
        let channel = session.channel_open_session().await?;
        if has_terminal {
            channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
        }
        match command {
            "" => channel.request_shell(false).await?,
            _ => channel.exec(false, command).await?,
        }
        let parser = vt100::Parser::new(24, 80, 0);
        Ok(Self { _session: session, channel, bytes: Vec::new(), shown: 0, parser, status: None })
    }

    /// Types a line in town, and waits until the server has taken it.
    pub async fn say(&mut self, line: &str) {
        self.answers("y", "Tab to whom").await;
        self.press(&format!("{line}\r")).await;
        let is_answered =
            |screen: &str| !screen.contains("Tab to whom") || screen.contains("Not so fast");
        while self.until(line, is_answered).await.contains("Tab to whom") {
            tokio::time::sleep(Duration::from_millis(1100)).await;
            self.press("\r").await;
            self.until(line, |screen| !screen.contains("Not so fast")).await;
        }
    }

    pub fn forget_output(&mut self) {
        self.terminal();
        (self.bytes, self.shown) = (Vec::new(), 0);
    }

    pub async fn press(&self, keys: &str) {
        self.channel.data_bytes(keys.to_owned()).await.ok();
    }

    /// Takes the next piece of output. `false` at the end.
    pub async fn read(&mut self) -> bool {
        loop {
            match self.channel.wait().await {
                Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                    self.bytes.extend(data);
                    return true;
                }
                Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
                Some(ChannelMsg::Close) | None => return false,
                Some(_) => {}
            }
        }
    }

    pub fn terminal(&mut self) -> &mut vt100::Screen {
        self.parser.process(&self.bytes[self.shown..]);
        self.shown = self.bytes.len();
        self.parser.screen_mut()
    }

    pub fn screen(&mut self) -> String {
        self.terminal().contents()
    }

    pub async fn until(&mut self, awaited: &str, has_come: impl Fn(&str) -> bool) -> String {
        let reading = async { while !has_come(&self.screen()) && self.read().await {} };
        timeout(PATIENCE, reading).await.ok();
        let screen = self.screen();
        assert!(has_come(&screen), "{awaited} never came:\n{screen}");
        screen
    }

    pub async fn sees(&mut self, text: &str) -> String {
        self.until(text, |screen| screen.contains(text)).await
    }

    pub async fn answers(&mut self, keys: &str, text: &str) -> String {
        self.press(keys).await;
        self.sees(text).await
    }

    /// Reads to the end, and gives the exit status and what is left on the terminal.
    pub async fn ends(&mut self) -> (Option<u32>, String) {
        let ended = timeout(PATIENCE, async { while self.read().await {} }).await;
        assert!(ended.is_ok(), "it never ended:\n{}", self.screen());
        (self.status, self.screen())
    }
}

/// Every move of Forest Wars. The first that is legal is made, and the rest come out of turn.
/// The powers come last, for when the only steps are held back with a warning of a dead end.
pub fn any_move(random: u64) -> String {
    let mut steps = [UP, LEFT, DOWN, RIGHT];
    steps.rotate_left(random as usize % 4);
    format!("{0}eqf{0}", steps.concat())
}

/// The number that follows `mark`.
pub fn number_after(mark: &str, screen: &str) -> Option<i64> {
    screen
        .split_once(mark)?
        .1
        .trim_start()
        .split(|it: char| !it.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

pub async fn export(port: u16, name: &str) -> serde_json::Value {
    let mut client = Client::on(log_in(port, name, &[name]).await, "export", false).await;
    assert_eq!(client.ends().await.0, Some(0));
    serde_json::from_slice(&client.bytes).unwrap()
}
