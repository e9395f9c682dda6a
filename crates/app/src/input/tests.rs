use tui_input::InputRequest;

use super::*;

const FLAG: Action = Action::new("flag", "h");
const CONTROLS: &[Control] = &[
    Control::CHOOSE,
    Control::CHANGE,
    Control::CONFIRM,
    Control::BACK,
    Control::new(&[FLAG], "flag"),
];

/// What comes of these reads, each a few milliseconds after the last.
fn inputs(reads: &[&[u8]]) -> Vec<Input> {
    let (mut queue, mut all) = (InputQueue::default(), Vec::new());
    for (now, bytes) in (0..).zip(reads) {
        queue.feed(bytes, now);
    }
    while let Some(due) = queue.deadline(false).filter(|_| all.last() != Some(&Input::Quit)) {
        all.extend(queue.next(due, false));
    }
    all
}

fn intents_with(bytes: &str, typing: Typing, keymap: &Keymap) -> Vec<Intent> {
    let guide = Guide { typing, ..Guide::new("", "", CONTROLS) };
    let intent = |input| match input {
        Input::Key(key) => of_key(key, &guide, keymap),
        _ => None,
    };
    inputs(&[bytes.as_bytes()]).into_iter().filter_map(intent).collect()
}

fn intents(bytes: &str) -> Vec<Intent> {
    intents_with(bytes, Typing::None, &Keymap::default())
}

#[test]
fn every_terminal_s_way_of_sending_a_key_means_the_same() {
    let ways = [
        (Intent::Erase, &["\x7f", "\x08", "\x1b[127u", "\x1b[104;5u"][..]),
        (Intent::Act(CONFIRM), &["\r", "\n", "\r\n", "\x1bOM", "\x1b[13u", "\x1b[57414u"]),
        (Intent::Act(UP), &["\x1b[A", "\x1bOA", "\x1b[1;129A", "\x1b[57419u", "w", "W", "k"]),
        (Intent::Act(UP), &["ц", "ς", "ص", "\x1b[3652::119u", "\x1b[119:87;2u", "л"]),
        (Intent::Act(DOWN), &["σ", "ד", "j"]),
        (Intent::Act(RIGHT), &["l"]),
        (Intent::Act(FLAG), &["h"]),
        (Intent::Act(BACK), &["\x1b", "\x1b[27u"]),
        (Intent::Act(HELP), &["?", "\x1b[47:63;2u", "\x1bOP", "\x1b[11~", "\x1b[[A", "\x1b[P"]),
        (Intent::Digit(7), &["7", "\x1bOw", "\x1b[57406;129u", "ý", "è", "\x1b[3638::55u"]),
        (Intent::Digit(0), &["é", "\x1b[233::48u"]),
        (Intent::Digit(2), &["ě", "\x1b[233::50u"]),
        (Intent::Release(LEFT), &["\x1b[1;1:3D", "\x1b[1;5:3D", "\x1b[97;3:3u", "\x1b[97;9:3u"]),
    ];
    for (intent, sequences) in ways {
        for bytes in sequences {
            assert_eq!(intents(bytes), std::slice::from_ref(&intent), "{bytes:?}");
        }
    }
    for unmeant in ["\x1bw", "\x17", "\x1b[57441;2u", "\x1b[119;9u", "\x1b[?1;2c", "\x1b[I"] {
        assert_eq!(intents(unmeant), [], "{unmeant:?}");
    }
}

#[test]
fn the_keys_of_every_program_work_on_every_layout_and_after_anything() {
    let before = ["", "\x1b", "\x1b[", "\x1b[<35;1", "\x1bO", "\x1b]", "\x1b[200~no end mark"];
    for quit in ["\x03", "\x1c", "\x1b[99;5u", "\x1b[968::99;5u", "\x1b[1089;5u", "\x1b[99;69u"] {
        for before in before {
            let read = inputs(&[before.as_bytes(), quit.as_bytes()]);
            assert_eq!(read.last(), Some(&Input::Quit), "{before:?} {quit:?}");
        }
    }
    assert_eq!(inputs(&[b"\x1b[950::122;5u\x0c"]), [Input::Suspend, Input::Redraw]);
}

#[test]
fn ctrl_c_waits_only_a_moment_behind_other_keys_or_a_slow_host() {
    let mut queue = InputQueue::default();
    queue.feed(&[b"\x1b[B".repeat(20_000), vec![3]].concat(), 0);
    assert!(matches!(queue.next(99, false), Some(Input::Key(_))));
    assert_eq!((queue.next(99, true), queue.deadline(true)), (None, Some(100)));
    assert_eq!(queue.next(100, true), Some(Input::Quit));
}

#[test]
fn bytes_mean_the_same_however_they_are_cut() {
    let bytes = "\x1b\x1b[<35;9;9M\x1b[<0;3;4Mž\x1b[200~a\rb\x1b[201~\x1b[M !\"\x1b[15~".as_bytes();
    let mouse = |act, column, row| Input::Mouse(Mouse { act, column, row });
    let meant = [
        Input::Key(KeyCode::Esc.into()),
        mouse(MouseAct::Move, 8, 8),
        mouse(MouseAct::Click, 2, 3),
        Input::Key(KeyCode::Char('ž').into()),
        Input::Paste("a\rb".into()),
        mouse(MouseAct::Click, 0, 1),
        Input::Key(KeyCode::F(5).into()),
    ];
    for size in 1..=bytes.len() {
        assert_eq!(inputs(&bytes.chunks(size).collect::<Vec<_>>()), meant, "{size}");
    }
}

#[test]
fn a_paste_without_its_end_mark_ends_in_silence_and_keys_work_again() {
    let mut queue = InputQueue::default();
    queue.feed(b"\x1b[200~Ada", 0);
    assert_eq!(queue.next(999, false), None);
    assert_eq!(queue.next(1000, false), Some(Input::Paste("Ada".into())));
    queue.feed(b"\xff\r", 1001);
    assert_eq!(queue.next(1001, false), Some(Input::Key(KeyCode::Enter.into())));
}

#[test]
fn a_field_has_the_usual_editing_keys() {
    use InputRequest::*;
    let edits = intents_with("\x1b[D\x1b[H\x05\x1b[3~\x17\x15", Typing::Text, &Keymap::default());
    let meant = [GoToPrevChar, GoToStart, GoToEnd, DeleteNextChar, DeletePrevWord, DeleteFromStart];
    assert_eq!(edits, meant.map(Intent::Edit));
}

#[test]
fn a_key_s_name_is_read_in_any_case_and_one_that_is_no_key_is_named() {
    let keys = r#"{"keys": {"confirm": ["enter", "O"], "back": ["ESCAPE"], "up": ["Upp"]}}"#;
    let keymap: Keymap = serde_json::from_str(keys).unwrap();
    let meant = [CONFIRM, CONFIRM, UP, BACK].map(Intent::Act);
    assert_eq!(intents_with("\ro\x1b[A\x1b", Typing::None, &keymap), meant);
    assert!(keymap.complaint().unwrap().starts_with("\"Upp\", given for \"up\", is no key"));
    assert_eq!(Keymap::default().complaint(), None);
}
