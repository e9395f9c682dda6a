//! The two fighters, who show their intentions and then act the round out.

use vindication_core::games::combat::{Opponent, View, Zone};

use super::{ATTACK, GUARD, name_of};
use crate::art::{Sprite, sprite};
use crate::canvases::backdrop;
use crate::ui::{Cut, Ink, Painter, Pixels, Rect, Rgb, text};

const WALL: Rgb = Rgb::hex(0x241e2c);
const TORCH: Rgb = Rgb::hex(0xff9c3c);
const STEEL: Rgb = Rgb::hex(0xe0e8f4);
const WOOD: Rgb = Rgb::hex(0xa87c40);
const SKIN: Rgb = Rgb::hex(0xf4ccac);
/// The height of the scene, and of each zone within it, before scaling.
const HEIGHT: i32 = 26;
const ZONE_HEIGHTS: [i32; 3] = [6, 13, 20];

struct Costume {
    hat: &'static str,
    coat: Rgb,
    weapon: Rgb,
}

fn costume_of(opponent: Opponent) -> Costume {
    let (hat, coat, weapon) = match opponent {
        Opponent::Turnkey => ("hood", 0x70785c, WOOD),
        Opponent::Pikeman => ("morion", 0xd0a030, STEEL),
        Opponent::Duellist => ("plume", 0xa050c0, STEEL),
        Opponent::Trickster => ("bells", 0x40a860, STEEL),
        Opponent::Captain => ("burgonet", 0xc83434, STEEL),
        Opponent::Master => ("feather", 0xd8d4cc, STEEL),
        _ => ("mop", 0x9c743c, WOOD),
    };
    Costume { hat, coat: Rgb::hex(coat), weapon }
}

struct Pose {
    attack: Option<Zone>,
    guard: Option<Zone>,
    /// How far into a lunge, from 0 to 1.
    lunge: f32,
    is_hurt: bool,
    has_fallen: bool,
}

/// Draws one fighter as if he stood on the left; `facing` mirrors him about the middle.
struct Side<'a> {
    pixels: &'a mut Pixels,
    facing: i32,
    scale: i32,
}

impl Side<'_> {
    /// Takes its place in the window's pixels, which are finer than the scene's.
    fn dot(&mut self, x: i32, y: i32, colour: Rgb) {
        let x = self.pixels.width / 2 + self.facing * x - i32::from(self.facing < 0);
        self.pixels.plot(x, self.pixels.height + y - HEIGHT * self.scale, colour);
    }

    fn stamp(&mut self, sprite: &Sprite, x: i32, y: i32, dye: impl Fn(Rgb) -> Rgb) {
        for (across, down, colour) in Pixels::enlarged(sprite, self.scale) {
            self.dot(x * self.scale + across, y * self.scale + down, dye(colour));
        }
    }

    fn line(&mut self, from: (i32, i32), to: (i32, i32), width: i32, colour: Rgb) {
        let scale = self.scale;
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1) * scale;
        for step in 0..=steps {
            let along = |from: i32, to: i32| {
                let gone = ((to - from) * scale * step) as f32 / steps as f32;
                from * scale + gone.round() as i32 + (scale - width) / 2
            };
            let (x, y) = (along(from.0, to.0), along(from.1, to.1));
            (0..width * width).for_each(|nth| self.dot(x + nth % width, y + nth / width, colour));
        }
    }

    fn fighter(&mut self, costume: &Costume, pose: &Pose) {
        let dye = |colour: Rgb| {
            let dyed = match colour {
                Rgb::WHITE => costume.coat,
                Rgb(0x80, 0x80, 0x80) => costume.coat.mix(Rgb::BLACK, 0.35),
                _ => colour,
            };
            dyed.mix(Rgb(255, 40, 30), if pose.is_hurt { 0.5 } else { 0.0 })
        };
        if pose.has_fallen {
            return self.stamp(sprite("combat", "fallen"), -28, 20, dye);
        }
        let x = -24 + (10.0 * pose.lunge) as i32;
        self.stamp(sprite("combat", if pose.lunge > 0.4 { "lunge" } else { "stand" }), x, 5, dye);
        self.stamp(sprite("combat", costume.hat), x + 1, 1, dye);

        let aim = pose.attack.map_or(0, |zone| ZONE_HEIGHTS[zone as usize] - 13);
        let (hand, tip) = match pose.attack {
            Some(_) => ((x + 11, 13 + aim / 3), (x + 20 + (4.0 * pose.lunge) as i32, 13 + aim)),
            None => ((x + 11, 13), (x + 13, 3)),
        };
        let (limb, blade) = (self.scale * 3 / 2, (self.scale + 1) / 2);
        self.line((x + 7, 12), hand, limb, dye(Rgb(0x80, 0x80, 0x80)));
        self.line(
            hand,
            tip,
            if costume.weapon == WOOD { self.scale } else { blade },
            costume.weapon,
        );
        self.line((hand.0 + 1, hand.1 - 1), (hand.0 + 1, hand.1 + 1), blade, TORCH);
        self.line(hand, hand, limb, SKIN);
        if let Some(zone) = pose.guard {
            let y = ZONE_HEIGHTS[zone as usize] - 2;
            self.stamp(sprite("combat", "buckler"), x + 9, y, |colour| colour);
        }
    }
}

/// `chosen` is the player's attack and guard so far; `acted` runs from 0 to 1 after a round.
pub fn draw(
    view: &View,
    painter: &mut Painter,
    area: Rect,
    chosen: (Option<Zone>, Option<Zone>),
    acted: Option<f32>,
) {
    let mut pixels = backdrop::pixels(painter, area, "combat", WALL);
    let scale = (pixels.height / HEIGHT).min(pixels.width / 64).max(1);
    let acting = view.history.last().zip(acted);
    let waiting = |(attack, guard), stamina| Pose {
        attack,
        guard,
        lunge: 0.0,
        is_hurt: false,
        has_fallen: stamina == 0,
    };
    let poses = match acting {
        Some((round, time)) => {
            [(round.player, round.taken), (round.foe, round.dealt)].map(|(stance, wound)| Pose {
                attack: Some(stance.attack),
                guard: Some(stance.guard),
                lunge: (time * 6.0).min((1.0 - time) * 4.0).min(1.0),
                is_hurt: wound > 0 && (0.15..0.6).contains(&time),
                has_fallen: false,
            })
        }
        None => [
            waiting(chosen, view.player.stamina),
            waiting((Some(view.threat), view.foe_guard), view.foe.stamina),
        ],
    };
    let player = Costume { hat: "cap", coat: Rgb::hex(0x4488d8), weapon: STEEL };
    for (facing, costume, pose) in
        [(-1, costume_of(view.opponent), &poses[1]), (1, player, &poses[0])]
    {
        Side { pixels: &mut pixels, facing, scale }.fighter(&costume, pose);
    }
    painter.pixels(area, &pixels);

    let scale = scale as u16;
    let row_of = |y: i32| area.height.saturating_sub((HEIGHT - y) as u16 * scale / 2);
    let (left, right) = area.cut_left(area.width / 2);
    for (nth, height) in ZONE_HEIGHTS.into_iter().enumerate() {
        for (half, pane) in [(left, GUARD), (right, ATTACK)] {
            painter.spot(half.part(0, row_of(height - 4), u16::MAX, 4 * scale), pane, nth);
        }
    }
    let beside = [left.cut_right(24 * scale).0, right.cut_left(24 * scale).1];
    let mut call = |side: usize, zone: Zone, words: &str, ink: Ink| {
        let (row, pen) =
            (beside[side].row(row_of(ZONE_HEIGHTS[zone as usize])), Ink::Back.on(ink).bold());
        let words = format!(" {words} ");
        match side {
            // A narrow scene has no room beside the fighters.
            _ if text::width(&words) > row.width => row,
            0 => painter.right(row, &words, pen),
            _ => painter.text(row, &words, pen),
        };
    };
    if let Some((round, _)) = acting {
        let blows = [
            (round.foe.attack, round.taken, Ink::Bad),
            (round.player.attack, round.dealt, Ink::Good),
        ];
        for (side, (zone, damage, ink)) in blows.into_iter().enumerate() {
            match damage {
                0 => call(side, zone, "blocked", Ink::Cool),
                _ => call(side, zone, &format!("{} -{damage}", name_of(zone)), ink),
            }
        }
    } else if poses.iter().all(|pose| !pose.has_fallen) {
        call(0, view.threat, &format!("threat: {}", name_of(view.threat)), Ink::Accent);
        if let Some(zone) = view.foe_guard {
            call(1, zone, "guarded", Ink::Cool);
        }
    }
}
