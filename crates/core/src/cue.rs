use serde::{Deserialize, Serialize};

/// Something that happened and deserves a sound. The front end decides how it sounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cue {
    // Menus
    Select,
    Confirm,
    Refused,
    Countdown,
    // The adventure
    Step,
    Page,
    Coin,
    Item,
    QuestAccepted,
    QuestDone,
    LevelUp,
    Achievement,
    Ending,
    // Any game
    Win,
    FineWin,
    Loss,
    LifeLost,
    ExtraLife,
    Lucky,
    Hint,
    Right,
    Wrong,
    // Particular games
    Reveal,
    Flag,
    Explosion,
    Flip,
    Tumbler,
    Door,
    Alarm,
    Hit,
    Block,
    Arrow,
    Eat,
    Plant,
    Fell,
    Leap,
    Shot,
    Kill,
    Saucer,
    March1,
    March2,
    March3,
    March4,
}
