use crate::*;

async fn account_menu(client: &mut Client, row: &str) {
    click(client, "Online").await;
    click(client, "Account").await;
    click(client, row).await;
}

#[tokio::test]
async fn a_key_is_its_account_whatever_the_user_name_and_whichever_key_comes_first() {
    let host = Host::start();
    drop(Client::join(host.port, "Ann", "").await);
    for keys in [&["Ann"][..], &["unrelated", "another", "Ann"]] {
        let mut client = Client::on(log_in(host.port, "root", keys).await, "", true).await;
        click(&mut client, "Online").await;
        client.sees("Playing as Ann").await;
    }
    assert_eq!(host.get("/api/players/root").0, 404);
    assert_eq!(host.json("/api/players/ann")["name"], "Ann");
}

#[tokio::test]
async fn a_look_alike_name_is_refused_and_another_can_be_typed() {
    let host = Host::start();
    let _bill = Client::join(host.port, "Bill", "").await;
    let mut other = Client::open(host.port, "BiII", "").await;
    other.answers("\r", "is taken").await;
    other.answers("Ondřej';--\r", "A name").await;
    other.answers("\x15Ondřej\r", "New game").await;
    assert_eq!(host.json("/api/players/Ond%C5%99ej")["rating"], 1500);
}

#[tokio::test]
async fn a_code_links_one_key_once_and_that_key_can_be_removed() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "").await;
    account_menu(&mut ann, "Link another key").await;
    let screen = ann.sees("Your link code is").await;
    let code = screen.split_once("code is ").unwrap().1[..14].to_owned();

    let mut laptop = Client::open(host.port, "laptop", "").await;
    laptop.answers(&format!("\t{}\r", code.to_lowercase()), "New game").await;
    assert!(ann.ends().await.1.contains("opened somewhere else"));
    let mut third = Client::open(host.port, "third", "").await;
    third.answers(&format!("\t{code}\r"), "wrong, used or too old").await;
    assert!(!std::fs::read_to_string(host.path("log")).unwrap().contains(&code[5..9]));

    account_menu(&mut laptop, "Your keys").await;
    assert_eq!(laptop.sees("in use").await.matches("SHA256:").count(), 2);
    let first = key_of("Ann").fingerprint(Default::default()).to_string();
    click(&mut laptop, &first[..20]).await;
    laptop.sees("will no longer open").await;
    click(&mut laptop, "Remove").await;
    laptop.sees("The key is removed").await;
    Client::open(host.port, "Ann", "").await.sees("What is your name?").await;
}

#[tokio::test]
async fn a_code_that_is_guessed_at_too_often_stops_working() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "").await;
    account_menu(&mut ann, "Link another key").await;
    let code =
        ann.sees("Your link code is").await.split_once("code is ").unwrap().1[..14].to_owned();
    let wrong = format!("{}0000-0000", &code[..5]);
    for typed in [&wrong; 5].into_iter().chain([&code]) {
        let mut other = Client::open(host.port, "other", "").await;
        other.answers(&format!("\t{typed}\r"), "wrong, used or too old").await;
    }
}

#[tokio::test]
async fn a_guest_plays_without_a_key_and_leaves_nothing_behind() {
    let host = Host::start();
    let mut guest = Client::on(log_in(host.port, "nobody", &[]).await, "play", true).await;
    guest.sees("Prague").await;
    assert_eq!(host.json("/api/players/Guest%201")["rating"], serde_json::Value::Null);
    guest.press("\x03").await;
    assert_eq!(guest.ends().await.0, Some(0));
    assert_eq!(host.get("/api/players/Guest%201").0, 404);
}

#[tokio::test]
async fn a_deleted_account_frees_its_key_and_its_name() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "").await;
    account_menu(&mut ann, "Delete your account").await;
    ann.sees("for good?").await;
    click(&mut ann, "Delete").await;
    assert_eq!((ann.ends().await.0, host.get("/api/players/Ann").0), (Some(0), 404));
    Client::join(host.port, "Ann", "").await.sees("New game").await;
}
