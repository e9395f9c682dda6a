//! The command line, and the environment that can stand in for it.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::error::StartError;

/// Hosts The Vindication for anyone with ssh or a browser. With no command: serves until it is stopped.
#[derive(Parser)]
#[command(name = "vindication-server", version)]
pub struct Options {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// Where to listen for SSH
    #[arg(long, env = "VINDICATION_SSH", value_name = "ADDR", default_value = "127.0.0.1:2222")]
    pub ssh: String,
    /// Where to listen for HTTP
    #[arg(long, env = "VINDICATION_WEB", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub web: String,
    /// The folder for the host key and for SQLite; by default, one in the user's data folder
    #[arg(long, global = true, env = "VINDICATION_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// A sqlite: or postgres: URL, instead of SQLite in the data folder
    #[arg(
        long,
        global = true,
        env = "VINDICATION_DATABASE",
        value_name = "URL",
        hide_env_values = true
    )]
    pub database: Option<String>,
    /// Serve the world in this folder instead of the built-in one
    #[arg(long, env = "VINDICATION_WORLD", value_name = "DIR")]
    pub world: Option<PathBuf>,
    /// The most connections from one address; 0 lifts every limit by address
    #[arg(long, env = "VINDICATION_PER_ADDRESS", value_name = "N", default_value_t = 32)]
    pub per_address: usize,
    /// Believe the X-Forwarded-For, -Host and -Proto headers; only a proxy must reach --web
    #[arg(long, env = "VINDICATION_BEHIND_PROXY")]
    pub behind_proxy: bool,
    /// The SSH port that the front page names, if players come by another than that of --ssh
    #[arg(long, env = "VINDICATION_PUBLIC_SSH_PORT", value_name = "PORT")]
    pub public_ssh_port: Option<u16>,
}

/// Each works while the server runs, and reaches it within a second.
#[derive(Subcommand)]
pub enum Task {
    /// Close a player's connection, keep them out, and hide them from the rankings
    Ban { name: String },
    /// Lift a ban
    Unban { name: String },
    /// Keep a player's words, letters and invitations from reaching anyone
    Mute { name: String },
    /// Lift a mute
    Unmute { name: String },
    /// Show a line to everyone who is on
    Announce { text: String },
    /// Copy the SQLite database to a new file
    Backup { file: PathBuf },
    /// Print players' reports of each other, newest first, as JSON Lines
    Reports,
    /// Copy the whole town from SQLite into an empty PostgreSQL database; stop the server first
    MoveTo { url: String },
}

impl Options {
    pub fn data_folder(&self) -> Result<PathBuf, StartError> {
        let usual = || directories::ProjectDirs::from("", "", "vindication-server");
        let folder = self.data.clone().or_else(|| Some(usual()?.data_dir().to_owned()));
        folder.ok_or(StartError::NoHome)
    }
}
