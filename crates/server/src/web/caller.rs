//! Who makes a request: their address, the site as they name it, and their cookie.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::HeaderMap;
use axum::http::header::{self, AsHeaderName};
use axum::http::request::Parts;

use super::Site;
use crate::db;

const COOKIE: &str = "vindication=";
const SECRET_LENGTH: usize = 32;
/// The longest that browsers allow, in seconds. Each visit renews it.
const COOKIE_LASTS: u32 = 400 * 24 * 60 * 60;

pub struct Caller {
    pub address: IpAddr,
    /// With its port, if that is not the usual one.
    pub host: String,
    /// Whether a page of this very site sent the request.
    pub is_from_here: bool,
    is_secure: bool,
    secret: Option<String>,
}

/// The last, since that is what the nearest proxy wrote, and the rest is the client's word.
fn last_of(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    Some(headers.get_all(name).iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim())
}

impl FromRequestParts<Arc<Site>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        let headers = &parts.headers;
        let forwarded =
            |name: &'static str| last_of(headers, name).filter(|_| site.is_behind_proxy);
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|info| info.0.ip());
        let address = forwarded("x-forwarded-for").and_then(|it| it.parse().ok()).or(peer);
        let host =
            forwarded("x-forwarded-host").or(last_of(headers, header::HOST)).unwrap_or_default();
        let origin = last_of(headers, header::ORIGIN).and_then(|it| it.split_once("://"));
        // Another program on this host may have set a cookie that is not ASCII.
        let cookies = headers
            .get_all(header::COOKIE)
            .iter()
            .flat_map(|it| it.as_bytes().split(|&byte| byte == b';'));
        let mut secrets =
            cookies.filter_map(|it| str::from_utf8(it).ok()?.trim().strip_prefix(COOKIE));
        let is_sound =
            |it: &&str| it.len() == SECRET_LENGTH && it.bytes().all(|it| it.is_ascii_hexdigit());
        Ok(Self {
            address: address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()),
            host: host.into(),
            is_from_here: origin.is_some_and(|(_, site)| site.eq_ignore_ascii_case(host)),
            is_secure: forwarded("x-forwarded-proto") == Some("https"),
            secret: secrets.find(is_sound).map(str::to_owned),
        })
    }
}

impl Caller {
    /// Stands where an SSH key's fingerprint does. The database never has the cookie itself.
    pub fn key(&self) -> Option<String> {
        Some(format!("Browser:{:.42}", db::hash_of(self.secret.as_ref()?)))
    }

    /// Their cookie again, or a new one. Under `Strict`, a link from another site would come
    /// without it, and the new one would take its place.
    pub fn cookie(&self) -> String {
        let new = || format!("{:016x}{:016x}", db::random(), db::random());
        let (secret, secure) =
            (self.secret.clone().unwrap_or_else(new), if self.is_secure { "; Secure" } else { "" });
        format!("{COOKIE}{secret}; Path=/; Max-Age={COOKIE_LASTS}; HttpOnly; SameSite=Lax{secure}")
    }

    pub fn host_name(&self) -> &str {
        let name = self.host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        name.map_or(&*self.host, |(name, _)| name).trim_matches(['[', ']'])
    }
}
