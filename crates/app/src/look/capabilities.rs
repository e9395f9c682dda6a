//! What a terminal can do, as far as its environment tells. The terminal itself is never asked,
//! since a reply can come late and be taken for keys.

use super::colour::Depth;

/// These show any colour, whether or not `COLORTERM` has come through `ssh` or `sudo`.
const TRUE_COLOUR: [&str; 8] =
    ["alacritty", "contour", "direct", "foot", "ghostty", "kitty", "rio", "wezterm"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Capabilities {
    pub(crate) depth: Depth,
    /// Whether it takes UTF-8.
    pub(crate) unicode: bool,
    /// The Linux console has no bright grounds, and its bright inks are its bold ones.
    pub(crate) is_linux_console: bool,
    /// Whether key releases come without being asked for.
    pub(crate) reports_releases: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { depth: Depth::True, unicode: true, is_linux_console: false, reports_releases: false }
    }
}

impl Capabilities {
    /// `variable` gives the value of one of the player's environment variables.
    pub fn of_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let is_named = |name: &str| term.split(['-', '.']).any(|word| word.starts_with(name));
        // GNU screen passes on the COLORTERM of the terminal around it, and garbles such colours.
        let in_screen =
            term.starts_with("screen") && (set("STY").is_some() || set("TMUX").is_none());
        let is_linux_console = term.starts_with("linux");
        let promises_true = set("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit");
        let depth = match () {
            _ if set("NO_COLOR").is_some() => Depth::None,
            _ if is_linux_console => Depth::Basic,
            _ if !in_screen && (promises_true || TRUE_COLOUR.into_iter().any(is_named)) => {
                Depth::True
            }
            _ if term.contains("256") => Depth::Indexed,
            _ => Depth::Basic,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let unicode =
            locale.is_none_or(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        Self { depth, unicode, is_linux_console, reports_releases: false }
    }

    /// The console of Windows, whose environment says nothing of it.
    pub fn of_windows_console(wants_colour: bool) -> Self {
        let depth = if wants_colour { Depth::True } else { Depth::None };
        Self { depth, reports_releases: true, ..Self::default() }
    }

    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(environment: &str) -> Capabilities {
        let pairs = || environment.split(' ').filter_map(|pair| pair.split_once('='));
        Capabilities::of_environment(|name| Some(pairs().find(|it| it.0 == name)?.1.to_owned()))
    }

    #[test]
    fn each_terminal_gets_the_colours_that_it_has() {
        for (environment, depth) in [
            ("TERM=xterm", Depth::Basic),
            ("TERM=xterm-256color", Depth::Indexed),
            ("TERM=xterm-256color COLORTERM=truecolor", Depth::True),
            ("TERM=xterm-kitty", Depth::True),
            ("TERM=alacritty", Depth::True),
            ("TERM=xterm-ghostty", Depth::True),
            ("TERM=foot-extra", Depth::True),
            ("TERM=xterm-direct256", Depth::True),
            ("TERM=screen COLORTERM=truecolor STY=1.pts", Depth::Basic),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Depth::Indexed),
            ("TERM=screen.xterm-kitty STY=1.pts TMUX=/tmp/t", Depth::Basic),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/t", Depth::True),
            ("TERM=tmux-256color COLORTERM=truecolor", Depth::True),
            ("TERM=linux COLORTERM=truecolor", Depth::Basic),
            ("TERM=xterm-kitty NO_COLOR=1", Depth::None),
            ("TERM=xterm-kitty NO_COLOR=", Depth::True),
        ] {
            assert_eq!(of(environment).depth, depth, "{environment}");
        }
    }

    #[test]
    fn only_a_locale_of_another_encoding_gives_ascii() {
        for (environment, unicode) in [
            ("", true),
            ("LANG=cs_CZ.UTF-8", true),
            ("LANG=C LC_CTYPE=en_GB.utf8", true),
            ("LANG=de_DE.ISO-8859-1", false),
            ("LANG=de_DE@euro", false),
            ("LANG=en_GB.UTF-8 LC_ALL=C", false),
        ] {
            assert_eq!(of(environment).unicode, unicode, "{environment}");
        }
    }
}
