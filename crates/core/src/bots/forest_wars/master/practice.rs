//! Self-play, which makes the examples that the networks learn from.

use super::super::bitboard::{Bitboard, Spot};
use super::super::chambers::Rooms;
use super::super::position::{Position, Side};
use super::features::{Features, Survey};
use super::judge::{CERTAIN, outlook, race};
pub use super::network::learnt_weights;
use super::node::Node;
use super::{Master, network};
use crate::rng::Rng;

/// The share of moves made at random, so that the networks also meet what a search meets.
const STRAY_PERCENT: u32 = 4;
/// How much of an example's lesson comes from the next move's, and not from its own search.
const HINDSIGHT_PERCENT: i32 = 88;
/// Most of a game is spent apart, so only some of that is kept.
const APART_PERCENT: u32 = 25;

/// Most games are decided in their first moves, so only these are played to the end.
const WHOLE_PERCENT: u32 = 15;
/// A start with a lead of this many steps is drawn again.
const EVEN_LEAD: i32 = 60;

/// A position, and how it turned out for the player to move, from -16,384 to 16,384.
pub type Example = (Features, i32);

/// Plays one last life against itself, from a start that `seed` draws.
pub fn self_play(weights: &[i16], with_powers: bool, nodes: u32, seed: u64) -> Vec<Example> {
    let (networks, mut rng, mut rooms) = (network::read(weights), Rng::new(seed), Rooms::new(1));
    let mut masters = [(); 2].map(|()| Master::new(&networks, nodes));
    let is_even = |node: &Node| Survey::of(&node.position, &mut rooms).lead().abs() < EVEN_LEAD;
    let mut starts = std::iter::repeat_with(|| start(&mut rng, with_powers));
    let (mut node, mut moves) = (starts.find(is_even).expect("the draws never end"), Vec::new());
    let length = if rng.percent(WHOLE_PERCENT) { usize::MAX } else { 20 + rng.below(20) };
    let mut result = loop {
        let position = &node.position;
        let survey = Survey::of(position, &mut rooms);
        if position.exits().is_empty() {
            break -CERTAIN;
        }
        if let Some(score) = race(position, &survey, with_powers) {
            break outlook(score);
        }
        let Some((best, score)) = masters[moves.len() % 2].choose(&node, &|_| 0) else {
            break -CERTAIN;
        };
        if moves.len() == length {
            break score;
        }
        let is_apart = survey.territory.is_divided;
        let actions: Vec<_> = node.actions().take(position.exits().count() as usize).collect();
        let stray = rng.pick(&actions).copied().filter(|_| !is_apart && rng.percent(STRAY_PERCENT));
        let is_kept = !is_apart || rng.percent(APART_PERCENT);
        let features = is_kept.then(|| survey.features(position, with_powers));
        moves.push((features, score, stray.is_some_and(|stray| stray != best)));
        node = node.after(stray.unwrap_or(best));
    };
    let learn = |(features, searched, strayed): (Option<Features>, i32, bool)| {
        let hindsight = if strayed { 0 } else { HINDSIGHT_PERCENT };
        result = (searched * (100 - hindsight) - result * hindsight) / 100;
        Some((features?, result))
    };
    moves.into_iter().rev().filter_map(learn).collect()
}

/// Two players anywhere, in a forest that a third of the time has some walls in it.
fn start(rng: &mut Rng, with_powers: bool) -> Node {
    let anywhere = |rng: &mut Rng| Spot::new(rng.below(29) as u8, rng.below(14) as u8);
    let mut free = Bitboard::ALL;
    for _ in 0..if rng.percent(33) { rng.below(14) } else { 0 } {
        let shifts = [Bitboard::up, Bitboard::right, Bitboard::down, Bitboard::left];
        let (mut site, shift) = (Bitboard::of(anywhere(rng)), shifts[rng.below(4)]);
        for _ in 0..=rng.below(8) {
            free -= site;
            site = shift(site) & Bitboard::ALL;
        }
    }
    let [mover, rival] = [(); 2].map(|()| {
        let head = std::iter::repeat_with(|| anywhere(rng)).find(|&spot| free.contains(spot));
        let head = head.expect("the draws never end");
        free -= Bitboard::of(head);
        let mut up_to = |most: usize| u8::from(with_powers) * rng.below(most + 2).min(most) as u8;
        let (axes, waits, leaps) = (up_to(2), up_to(4), up_to(1));
        Side { head, lives: 1, axes, waits, leaps, ..Side::default() }
    });
    let position = Position { free, rocks: Bitboard::EMPTY, mover, rival };
    Node { position, trees: [Bitboard::EMPTY; 2] }
}
