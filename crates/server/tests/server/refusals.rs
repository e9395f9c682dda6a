use russh::ChannelMsg;

use crate::*;

#[tokio::test]
async fn a_client_gets_the_game_and_nothing_else() {
    let host = Host::start();
    for (command, has_terminal, words) in [
        ("cat /etc/hostname", true, "The commands here are"),
        ("arcade ../snake", true, "no such game"),
        ("play", false, "needs a terminal"),
        ("export", false, "no account here"),
    ] {
        let mut client =
            Client::on(log_in(host.port, "Ann", &["Ann"]).await, command, has_terminal).await;
        let (status, screen) = client.ends().await;
        assert!(status == Some(1) && screen.contains(words), "{command}: {screen}");
    }
    let session = log_in(host.port, "Ann", &["Ann"]).await;
    let own = u32::from(host.port);
    assert!(session.channel_open_direct_tcpip("127.0.0.1", own, "127.0.0.1", 0).await.is_err());
    assert!(session.tcpip_forward("127.0.0.1", 0).await.is_err());
    let mut channel = session.channel_open_session().await.unwrap();
    assert!(session.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(!matches!(channel.wait().await, Some(ChannelMsg::Success | ChannelMsg::Data { .. })));
}

#[tokio::test]
async fn too_many_connections_and_a_flood_are_told_why() {
    let host = Host::limiting(1);
    let mut ann = Client::join(host.port, "Ann", "").await;
    assert!(
        Client::open(host.port, "Bob", "").await.ends().await.1.contains("as many connections")
    );
    ann.sees("New game").await;
    ann.press(&"x".repeat(100_000)).await;
    assert!(ann.ends().await.1.contains("Far more input"));
    assert!(host.get("/metrics").1.contains("\nvindication_refusals_total 1\n"));
}

#[tokio::test]
async fn a_client_that_reads_nothing_holds_up_nobody() {
    let host = Host::start();
    let deaf = Client::join(host.port, "Deaf", "arcade").await;
    for nth in 0..300 {
        deaf.channel.window_change(u32::MAX - nth, 60 + nth % 9, 0, 0).await.unwrap();
    }
    Client::join(host.port, "Ann", "").await.answers("m", "Sound off").await;
    Client::open(host.port, "Deaf", "").await.sees("New game").await;
}

#[test]
fn a_bad_start_gets_a_plain_message() {
    let host = Host::start();
    let (taken, free) = (format!("127.0.0.1:{}", host.port), "127.0.0.1:0");
    for (arguments, words) in [
        (&["--ssh", &taken, "--web", free][..], "Name another address with --ssh"),
        (
            &["--ssh", free, "--web", free, "--database", "mysql://ann:secret@x"],
            "must begin with sqlite:",
        ),
        (&["--ssh", free, "--web", free, "--world", "nowhere"], "has errors"),
        (&["ban", "Nobody"], "no player called Nobody"),
    ] {
        let output = host.run(arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains(words) && !said.contains("secret"),
            "{said}"
        );
    }
}
