//! A player's keys, and the end of their account.

use super::ask;
use crate::context::Context;
use crate::host::online::{KeyEntry, OnlineRequest};
use crate::screens::Nav;
use crate::screens::picker::Picker;
use crate::ui::{Ink, Row};

const EXPORT: &str = "In a shell, add `export > NAME.json` to the ssh command that you came by, \
    without -t. In a browser, open /export on this site. Put the file among the local game's \
    saves, and Load has it.";

#[derive(Clone, Copy)]
enum Choice {
    Keys,
    Link,
    Export,
    Delete,
}

pub fn open(context: &mut Context) -> Nav {
    if context.account.as_ref().is_none_or(|account| account.is_guest) {
        let words = "You are a guest: nothing is kept when you leave, and you are not rated. For an \
                     account, make a key with ssh-keygen and connect again; or in a browser, allow \
                     cookies and open /play.";
        context.alert("Account", words);
        return Nav::Stay;
    }
    let rows = vec![
        Row::new(Choice::Keys, "Your keys"),
        Row::new(Choice::Link, "Link another key").value("or browser"),
        Row::new(Choice::Export, "Export your save"),
        Row::new(Choice::Delete, "Delete your account").ink(Ink::Bad),
    ];
    Nav::open(Picker::new("Account", "Any of your keys and browsers opens it.", rows, choose))
}

fn choose(choice: Choice, context: &mut Context) -> Nav {
    match choice {
        Choice::Keys => ask::server(OnlineRequest::Keys, |keys, _| Ok(list_keys(keys))),
        Choice::Link => ask::server(OnlineRequest::NewLinkCode, |code, context| {
            let words = format!(
                "Your link code is {code}\n\nCome with the other key or browser, press Tab, and type it. It \
                 works once, within ten minutes. Whoever has it can take your account."
            );
            context.alert("Link another key", words);
            Ok(Nav::Stay)
        }),
        Choice::Export => {
            context.alert("Export your save", EXPORT);
            Nav::Stay
        }
        Choice::Delete => {
            let question = "Delete your account, with its saves, scores and recordings, for good?";
            Nav::open(Picker::confirm(question, "Delete", |_| {
                ask::server(OnlineRequest::DeleteAccount, |(), context| {
                    context.quit();
                    Ok(Nav::Stay)
                })
            }))
        }
    }
}

fn list_keys(keys: Vec<KeyEntry>) -> Nav {
    let row = |key: KeyEntry| {
        let value = if key.is_in_use { "in use".into() } else { key.added.to_string() };
        Row::new(key.fingerprint.clone(), key.fingerprint).value(value)
    };
    let rows = keys.into_iter().map(row).collect();
    Nav::open(Picker::new("Your keys", "Choose a key to remove it.", rows, |key: String, _| {
        let question = format!("The key {key} will no longer open this account.");
        Nav::Replace(Box::new(Picker::confirm(&question, "Remove", move |_| {
            ask::server(
                |reply| OnlineRequest::RemoveKey(key.clone(), reply),
                |(), context| {
                    context.notice = Some("The key is removed.".into());
                    Ok(Nav::Close)
                },
            )
        })))
    }))
}
