//! The site and the guards of its WebSocket. `page/tests/` plays the page itself, in a browser.

use crate::*;

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: dGhlIHZpbmRpY2F0aW9uIQ==\r\n";
const FROM_HERE: &str = "Origin: https://game.test\r\n";

#[tokio::test]
async fn the_front_page_leads_everywhere_and_a_match_has_its_addresses() {
    let host = Host::start();
    let [(winner, _first), (loser, mut second)] = pair(&host, "duel").await;
    let front = host.get("/").1;
    let line = format!("ssh -t -p {} game.test", host.port);
    for words in [&*line, &host.host_key, "href=\"/play\"", "/cases/today", "/matches/1"] {
        assert!(front.contains(words), "no {words} in {front}");
    }
    second.press(ESCAPE).await;
    click(&mut second, "Resign").await;
    second.sees("Rematch").await;
    assert!(host.get("/").1.contains(&format!("/players/{winner}")));
    let profile = host.get(&format!("/players/{loser}")).1;
    assert!(profile.contains("Won 0, lost 1") && profile.contains("/replays/match-1"), "{profile}");
    for (path, status) in [
        ("/matches/1", 200),
        ("/replays/match-1", 200),
        ("/poster.png", 200),
        ("/effects/win", 200),
        ("/matches/2", 404),
        ("/replays/1-1-1", 404),
        ("/replays/%00", 404),
        ("/players/Nobody", 404),
        ("/music/polka", 404),
        ("/music/world.json", 404),
        ("/page/package.json", 404),
        ("/export", 404),
    ] {
        assert_eq!(host.get(path).0, status, "{path}");
    }
}

#[test]
fn what_a_visitor_writes_stays_text_under_a_strict_policy() {
    let host = Host::start();
    let page = host.get("/duel/%22%3E%3Cb%3E").1;
    assert!(page.contains("duel &quot;&gt;&lt;b&gt;") && !page.contains("<b>"), "{page}");
    for path in ["/", "/play", "/nowhere", "/api/matches"] {
        let head = host.request(path, "").0;
        assert!(head.contains("default-src 'none'") && !head.contains("unsafe"), "{head}");
    }
}

#[test]
fn a_cookie_is_kept_from_scripts_and_renewed_as_it_is() {
    let host = Host::start();
    let cookie = |headers: &str| {
        let head = host.request("/play", headers).0;
        head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap().to_owned()
    };
    let first = cookie("X-Forwarded-Proto: https\r\n");
    assert!(first.ends_with("HttpOnly; SameSite=Lax"), "{first}");
    assert_eq!(cookie(&format!("Cookie: é=1; {}\r\n", first.split(';').next().unwrap())), first);
    assert!(!cookie("Cookie: vindication=guessed\r\n").contains("guessed"));
}

#[test]
fn only_the_sites_own_page_may_connect() {
    let host = Host::start();
    for (origin, status) in [
        (FROM_HERE, "101"),
        ("Origin: https://game.test.example\r\n", "403"),
        ("Origin: https://game.test:81\r\n", "403"),
        ("Origin: null\r\n", "403"),
        ("", "403"),
    ] {
        let head = host.request("/socket", &[UPGRADE, origin].concat()).0;
        assert_eq!(head.split(' ').nth(1), Some(status), "{origin}");
    }
}

#[test]
fn a_forwarded_address_is_believed_only_behind_a_proxy_and_only_its_last() {
    for (flags, refused) in [("--per-address 1", 2), ("--per-address 1 --behind-proxy", 1)] {
        let host = Host::with_flags(flags);
        let connect =
            |by| host.request("/socket", &format!("{UPGRADE}{FROM_HERE}X-Forwarded-For: {by}\r\n"));
        let _open = ["127.0.0.2", "127.0.0.3", "127.0.0.4, 127.0.0.3"].map(connect);
        let counted = format!("\nvindication_refusals_total {refused}\n");
        assert!(host.get("/metrics").1.contains(&counted), "{flags}");
        let is_secure =
            host.request("/play", "X-Forwarded-Proto: https\r\n").0.contains("; Secure");
        assert_eq!(is_secure, refused == 1);
    }
}
