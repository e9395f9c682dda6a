//! Asks the server to do something in town.

use crate::context::Context;
use crate::host::Request;
use crate::host::online::OnlineRequest;
use crate::host::town::{Deed, TownRequest};
use crate::screens::Nav;

/// `then` finds the town's view as the deed has left it.
pub fn then(deed: Deed, then: impl FnOnce(&mut Context) -> Nav + Send + 'static) -> Nav {
    let request = |reply| Request::Online(OnlineRequest::Town(TownRequest::Do(deed, reply)));
    Nav::ask(request, |(), context| Ok(then(context)))
}

pub fn only(deed: Deed) -> Nav {
    then(deed, |_| Nav::Stay)
}
