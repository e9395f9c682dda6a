//! Asks the server.

use crate::context::Context;
use crate::error::Error;
use crate::host::online::OnlineRequest;
use crate::host::{Reply, Request};
use crate::screens::Nav;

/// [`Nav::ask`], for what only a server knows.
pub fn server<T: Send + 'static>(
    request: impl FnOnce(Reply<T>) -> OnlineRequest,
    then: impl FnOnce(T, &mut Context) -> Result<Nav, Error> + Send + 'static,
) -> Nav {
    Nav::ask(|reply| Request::Online(request(reply)), then)
}
