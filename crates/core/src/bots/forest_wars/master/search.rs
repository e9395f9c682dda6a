//! A best-first search. The evaluation is noisy, so a line is valued by the mean of all that was
//! found below it as well as by its minimax value, which alone would pick out the errors.

use super::super::position::Action;
use super::judge::{CERTAIN, Judge, Verdict, outlook};
use super::network::Networks;
use super::node::Node;

/// The share of a line's value that is its mean. The rest is its minimax.
const MEAN_PERCENT: i32 = 55;
/// How strongly a line that has been little tried draws the search.
const CURIOSITY: i32 = 2500;
/// What is held against a move that has been tried only once, when choosing.
const DOUBT: i32 = 1500;
/// One settled move with a better outlook than this settles its position.
const DECISIVE: i16 = 15_500;
/// Walking this many moves of the tree takes as long as judging a position. The budget counts
/// both, or a move whose lines run deep would take three times as long as another.
const MOVES_PER_NODE: u64 = 20;

/// A position in the tree. Values are outlooks for the player who has just moved.
#[derive(Clone, Copy, Default)]
struct Branch {
    action: Action,
    /// The place of its first child in the tree, and how many there are.
    first: u32,
    children: u8,
    /// Whether `minimax` is final.
    is_settled: bool,
    minimax: i16,
    /// Its minimax and its mean together.
    value: i16,
    visits: i32,
    sum: i64,
}

impl Branch {
    fn children(&self) -> std::ops::Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.children)
    }

    fn value(&self) -> i32 {
        self.value.into()
    }

    /// Counts what one more visit has found.
    fn add(&mut self, found: i32) {
        (self.visits, self.sum) = (self.visits + 1, self.sum + i64::from(found));
        let (minimax, mean) = (i32::from(self.minimax), self.sum / i64::from(self.visits));
        let share = if self.is_settled { 0 } else { MEAN_PERCENT };
        self.value = (minimax + (mean as i32 - minimax) * share / 100) as i16;
    }
}

/// A move to choose from, and what is added to its outlook for reasons that the search cannot see.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub action: Action,
    pub bonus: i32,
}

pub struct Search<'a> {
    tree: Vec<Branch>,
    /// The position that the tree grows from.
    root: Option<Node>,
    pub judge: Judge<'a>,
}

impl<'a> Search<'a> {
    pub fn new(networks: &'a Networks, nodes: u32) -> Self {
        let judge = Judge::new(networks, (nodes as usize).clamp(64, 1 << 13));
        Self { tree: Vec::new(), root: None, judge }
    }

    /// The best candidate, and the outlook after it.
    pub fn choose(
        &mut self,
        node: &Node,
        candidates: &[Candidate],
        nodes: u32,
    ) -> Option<(Action, i32)> {
        self.replant(node, candidates);
        let (before, mut path, mut walked) = (self.judge.judged, Vec::new(), 0);
        while self.judge.judged - before + walked / MOVES_PER_NODE < nodes.into()
            && !self.tree[0].is_settled
        {
            let judged = self.judge.judged;
            self.descend(node, candidates, &mut path);
            // A line that ends in a settled position judges nothing, and still costs a node.
            walked +=
                path.len() as u64 + if self.judge.judged == judged { MOVES_PER_NODE } else { 0 };
        }
        let children = self.tree[self.tree[0].children()].iter().zip(candidates);
        let doubt =
            |branch: &Branch| if branch.is_settled { 0 } else { DOUBT / branch.visits.isqrt() };
        let (best, _) = children.max_by_key(|(it, each)| it.value() + each.bonus - doubt(it))?;
        Some((best.action, best.value()))
    }

    /// Makes `node` the root, keeping what was found below it on the last move.
    fn replant(&mut self, node: &Node, candidates: &[Candidate]) {
        let old = std::mem::take(&mut self.tree);
        let below = |at: usize, from: Node| {
            let old = &old;
            old[at].children().map(move |child| (child, from.after(old[child].action)))
        };
        let mut lines =
            self.root.iter().flat_map(|&root| below(0, root)).flat_map(|(at, it)| below(at, it));
        let kept = lines
            .find(|(_, reached)| reached.key() == node.key())
            .map(|(at, _)| &old[old[at].children()]);
        self.tree.push(Branch {
            first: 1,
            children: candidates.len() as u8,
            visits: 1,
            ..Branch::default()
        });
        for &Candidate { action, .. } in candidates {
            let known = kept.and_then(|kept| kept.iter().find(|branch| branch.action == action));
            let branch = known.copied().unwrap_or_else(|| self.sprout(node, action));
            self.tree[0].visits += branch.visits;
            self.tree.push(branch);
        }
        let mut at = 1;
        while let Some(branch) = self.tree.get(at).copied() {
            self.tree[at].first = self.tree.len() as u32;
            self.tree.extend_from_slice(&old[branch.children()]);
            at += 1;
        }
        self.root = Some(*node);
    }

    fn sprout(&mut self, node: &Node, action: Action) -> Branch {
        let Verdict { score, is_settled } = self.judge.verdict(&node.after(action));
        let value = -outlook(score);
        Branch {
            action,
            is_settled,
            minimax: value as i16,
            value: value as i16,
            visits: 1,
            sum: value.into(),
            ..Branch::default()
        }
    }

    /// Follows the most promising line to its end, looks one move further, and reports back.
    fn descend(&mut self, root: &Node, candidates: &[Candidate], path: &mut Vec<usize>) {
        let (mut node, mut at) = (*root, 0);
        path.clear();
        path.push(0);
        while self.tree[at].children > 0 && !self.tree[at].is_settled {
            at = self.most_promising(at, if at == 0 { candidates } else { &[] });
            node.play(self.tree[at].action);
            path.push(at);
        }
        if !self.tree[at].is_settled {
            self.expand(at, &node);
        }
        let mut found: Option<i32> = None;
        for &at in path.iter().rev() {
            let children = &self.tree[self.tree[at].children()];
            let (best, is_settled) =
                children.iter().fold((-CERTAIN as i16, true), |(best, all), it| {
                    (best.max(it.minimax), all && it.is_settled)
                });
            let is_won = children.iter().any(|it| it.is_settled && it.minimax > DECISIVE);
            let branch = &mut self.tree[at];
            if branch.children > 0 {
                (branch.minimax, branch.is_settled) = (-best, is_settled || is_won && at > 0);
            }
            let value = found.unwrap_or(branch.minimax.into());
            branch.add(value);
            found = Some(-value);
        }
    }

    fn most_promising(&self, parent: usize, candidates: &[Candidate]) -> usize {
        let Branch { visits, first, children, .. } = self.tree[parent];
        if children == 1 {
            return first as usize;
        }
        let curiosity = CURIOSITY * (visits as u32 * 16).isqrt() as i32 / 4;
        let mut best = (i32::MIN, 0);
        for at in self.tree[parent].children() {
            let branch = &self.tree[at];
            let bonus = candidates.get(at - first as usize).map_or(0, |it| it.bonus);
            let unknown = if branch.is_settled { 0 } else { curiosity / branch.visits };
            best = best.max((branch.value() + bonus + unknown, at));
        }
        best.1
    }

    fn expand(&mut self, at: usize, node: &Node) {
        let (position, first) = (&node.position, self.tree.len());
        let exits = position.exits();
        // A turn is worth buying only when cornered, or face to face.
        let is_close = position.mover.head.distance(position.rival.head) <= 3;
        let stalls = position.stalls().filter(|_| is_close || !exits.has_several());
        for action in exits.spots().map(Action::Step).chain(position.leaps()).chain(stalls) {
            let branch = self.sprout(node, action);
            self.tree.push(branch);
        }
        (self.tree[at].first, self.tree[at].children) =
            (first as u32, (self.tree.len() - first) as u8);
    }
}
