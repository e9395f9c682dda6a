//! The checker's warnings, and what it does with files that are mostly faults.

use serde_json::{Value, json};

use crate::ferry::Ferry;

fn problems(ferry: &Ferry) -> Vec<String> {
    ferry
        .check()
        .problems
        .iter()
        .map(|problem| format!("{} {}", problem.code, problem.message))
        .collect()
}

fn with_if(condition: &Value) -> Vec<String> {
    let line = json!([{"text": "Hello.", "if": condition}]);
    problems(&Ferry::new().edit("characters.json", |json| json["characters"][0]["greeting"] = line))
}

#[test]
fn an_if_that_can_never_hold_is_a_warning_and_one_that_can_is_not() {
    let (locker, bell) = (json!({"done": "open-the-locker"}), json!({"done": "ring-the-bell"}));
    let (keep, give) =
        (json!({"chose": "the-spare-coin.keep"}), json!({"chose": "the-spare-coin.return"}));
    let never = [
        (json!({"any": []}), "empty `any`"),
        (json!({"all": [keep, give]}), "needs both choice"),
        (
            json!({"all": [bell, {"not": locker}]}),
            r#"quest "open-the-locker" both to hold and not"#,
        ),
        (json!({"all": [locker, {"active": "open-the-locker"}]}), "both to hold and not"),
        (json!({"not": {"any": [locker, {"not": locker}]}}), "both to hold and not"),
        (json!({"reached": {"quests": 4}}), "needs 4 quests, and the world has 3"),
        (
            json!({"all": [{"reached": {"gold": 9}}, {"not": {"reached": {"gold": 5}}}]}),
            "at least 9 and below 5",
        ),
    ];
    for (condition, words) in never {
        let found = with_if(&condition);
        assert!(
            matches!(&found[..], [only] if only.starts_with("never-true") && only.contains(words)),
            "{condition}: {found:?}"
        );
    }
    for condition in [
        json!({"all": [locker, {"not": bell}]}),
        json!({"any": [keep, give]}),
        json!({"has": "candle"}),
    ] {
        assert_eq!(with_if(&condition), [""; 0], "{condition}");
    }
}

#[test]
fn buffs_that_cannot_count_and_empty_texts_are_warnings() {
    let ferry = Ferry::new()
        .replace("items.json", r#""luck": 1"#, r#""luck": 9"#)
        .replace("items.json", r#""consumable": true,"#, "")
        .replace("characters.json", "I'm not supposed to be in here either.", " ");
    let found = problems(&ferry);
    assert!(ferry.check().ok && found.len() == 3, "{found:?}");
    assert!(found[0].starts_with("empty-text") && found[1].starts_with("idle-buffs luck 9"));
    assert!(found[2].starts_with("idle-buffs these buffs never count"));
}

#[test]
fn a_fault_on_every_line_is_one_problem_and_buries_no_other() {
    let ferry = Ferry::new()
        .edit("world.json", |json| {
            json["intro"] = (0..231).map(|n| format!("Line {n}\u{7}")).collect()
        })
        .replace("world.json", r#""start": "landing""#, r#""start": "landng""#);
    let found = problems(&ferry);
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].starts_with(
        "bad-text this text holds U+0007, a control character (and 230 more, on lines"
    ));
    assert!(found[1].starts_with("unknown-id"));
}

#[test]
fn a_file_of_nothing_but_misfits_is_cut_short() {
    let ferry = Ferry::new();
    ferry.write("items.json", json!({"items": vec![0; 20_000]}).to_string());
    let found = problems(&ferry);
    assert_eq!(found[0], "limit the check of this file stops after 500 misfits");
    assert!(found.len() == 2 && found[1].contains("(and 499 more"), "{found:?}");
    let fields: Value = (0..20_000).map(|n| (format!("field-{n}"), 0)).collect();
    ferry.write("items.json", fields.to_string());
    assert!((500..510).contains(&problems(&ferry).len()));
}

#[test]
fn the_schemas_state_the_bounds_of_numbers_and_ids() {
    let schema: Value =
        serde_json::from_str(&Ferry::new().text("schemas/items.schema.json")).unwrap();
    let item = &schema["$defs"]["Item"]["properties"];
    assert_eq!([&item["price"]["minimum"], &item["price"]["maximum"]], [0, 1_000_000_000]);
    assert_eq!([&item["id"]["minLength"], &item["id"]["maxLength"]], [1, 64]);
}
