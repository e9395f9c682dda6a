//! Decides who a client is, and refuses everything that it asks for but a terminal and the game.

use russh::keys::PublicKey;
use russh::server::{
    Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, MethodKind, MethodSet, Pty};
use tokio::sync::oneshot;

use crate::db::Database;
use crate::session::Visitor;

type Outcome<T = ()> = Result<T, russh::Error>;

/// `none` is not among them, since a client that may use it never tries its keys.
pub fn methods() -> MethodSet {
    MethodSet::from(&[MethodKind::PublicKey, MethodKind::KeyboardInteractive][..])
}

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(Default::default()).to_string()
}

pub struct Handler {
    db: Database,
    /// After a partial success OpenSSH offers its other keys, and then the first again.
    offers_keys_again: bool,
    visitor: Visitor,
    opened: Option<oneshot::Sender<(Channel<Msg>, Visitor)>>,
}

impl Handler {
    pub fn new(
        db: Database,
        offers_keys_again: bool,
        opened: oneshot::Sender<(Channel<Msg>, Visitor)>,
    ) -> Self {
        Self { db, offers_keys_again, visitor: Visitor::default(), opened: Some(opened) }
    }

    /// With the database away every key is let in, to be told so.
    async fn is_new(&self, key: &str) -> bool {
        self.db.account_with_key(key).await.is_ok_and(|account| account.is_none())
    }

    /// Once a new key is proved, only it and known keys are of interest.
    async fn is_passed_over(&self, key: &str) -> bool {
        self.visitor.key.as_ref().is_some_and(|first| first != key) && self.is_new(key).await
    }
}

impl russh::server::Handler for Handler {
    type Error = russh::Error;

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Outcome<Auth> {
        let try_another =
            Auth::Reject { proceed_with_methods: Some(methods()), partial_success: false };
        Ok(if self.is_passed_over(&fingerprint(offer.public_key)).await {
            try_another
        } else {
            Auth::Accept
        })
    }

    /// Only here is a key proved. A new one makes no account until the client's other keys have
    /// been seen, since an agent may offer an unrelated key first.
    async fn auth_publickey(&mut self, user: &str, proved: VerifiedPublicKey<'_>) -> Outcome<Auth> {
        let key = fingerprint(proved.public_key);
        let looks_further =
            self.offers_keys_again && self.visitor.key.is_none() && self.is_new(&key).await;
        (self.visitor.key, self.visitor.user) = (Some(key), user.to_owned());
        let go_on = Auth::Reject { proceed_with_methods: Some(methods()), partial_success: true };
        Ok(if looks_further { go_on } else { Auth::Accept })
    }

    /// Asks nothing. Whoever has proved no key is a guest.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Outcome<Auth> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Outcome {
        if let Some(opened) = self.opened.take() {
            reply.accept().await;
            opened.send((channel, self.visitor.clone())).ok();
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Outcome {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Outcome {
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Outcome {
        session.channel_success(channel)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        _: &[u8],
        session: &mut Session,
    ) -> Outcome {
        session.channel_success(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Outcome {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Outcome {
        session.channel_failure(channel)
    }
}
