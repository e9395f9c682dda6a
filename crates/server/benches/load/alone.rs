//! One player's key to frame, beside that of a server that only echoes.

use std::time::{Duration, Instant};

use russh::server::{self, Auth, ChannelOpenHandle, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId};
use tokio::net::TcpListener;

use crate::harness::{Client, Host, key_of};
use crate::{crowd, harness, percentile};

const KEYS: usize = 500;

struct Echo;

impl server::Handler for Echo {
    type Error = russh::Error;

    async fn auth_publickey(
        &mut self,
        _: &str,
        _: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Self::Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        reply.accept().await;
        Ok(())
    }

    async fn data(
        &mut self,
        channel: ChannelId,
        data: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.data(channel, data.to_vec())
    }
}

/// On threads of its own, as the real server is. It serves one connection.
fn start_echo() -> u16 {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let (tell, told) = std::sync::mpsc::channel();
    let serve = async move {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        tell.send(listener.local_addr().unwrap().port()).unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        stream.set_nodelay(true).unwrap();
        let mut config = server::Config::default();
        config.keys = vec![key_of("echo")];
        server::run_stream(config.into(), stream, Echo).await.unwrap().await.ok();
    };
    std::thread::spawn(move || runtime.block_on(serve));
    told.recv().unwrap()
}

pub async fn run() {
    let host = Host::on_sqlite();
    harness::add_players(&host, &["P0"], &harness::in_town()).await;
    let mut clients =
        [crowd::in_town(host.port, "P0").await, Client::open(start_echo(), "Ann", "").await];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..KEYS {
        for (client, times) in clients.iter_mut().zip(&mut times) {
            crowd::drain(client, Instant::now() + Duration::from_millis(10)).await;
            let pressed = Instant::now();
            client.press("\t").await;
            assert!(client.read().await);
            times.push(pressed.elapsed());
        }
    }
    let [game, echo] = times.map(|mut times| percentile(&mut times, 50));
    println!(
        "Alone in the campaign, pressing Tab: {game:.2} ms from key to frame; a bare echo, {echo:.2} ms (medians of {KEYS})."
    );
}
