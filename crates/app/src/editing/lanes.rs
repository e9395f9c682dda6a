//! Lays a story's stages out one to a row, each below all that it needs, with lines between them.

use vindication_core::check::Stage;

use crate::ui::glyphs::joint;

/// Lines further right than this are not drawn.
const MOST_LANES: usize = 12;

#[derive(Debug)]
pub struct GraphRow {
    pub stage: usize,
    /// The lines that pass and meet on this row, and the stage's mark.
    pub lines: String,
    /// The stages just before it, without those that they need in turn, and those just after it.
    pub needs: Vec<usize>,
    pub opens: Vec<usize>,
}

fn reversed(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut opens = vec![Vec::new(); needs.len()];
    for (stage, needs) in needs.iter().enumerate() {
        needs.iter().for_each(|&need| opens[need].push(stage));
    }
    opens
}

/// Follows one thread as far as it goes, with its loose ends first, so that few lines run at once.
/// What lies on a cycle comes last.
fn order(needs: &[Vec<usize>]) -> Vec<usize> {
    let (opens, mut lacking) = (reversed(needs), Vec::from_iter(needs.iter().map(Vec::len)));
    let mut ready: Vec<_> = (0..needs.len()).rev().filter(|&stage| lacking[stage] == 0).collect();
    let mut order = Vec::new();
    while let Some(stage) = ready.pop() {
        order.push(stage);
        let before = ready.len();
        for &next in opens[stage].iter().rev() {
            lacking[next] -= 1;
            ready.extend((lacking[next] == 0).then_some(next));
        }
        ready[before..].sort_by_key(|&next| opens[next].is_empty());
    }
    order.extend((0..needs.len()).filter(|&stage| lacking[stage] > 0));
    order
}

/// Drops each need that another of the stage's needs already has behind it, or that comes later.
fn keep_nearest(needs: &mut [Vec<usize>], order: &[usize]) {
    let mut rank = vec![0; order.len()];
    order.iter().enumerate().for_each(|(nth, &stage)| rank[stage] = nth);
    // For each stage, one bit for each that comes before it.
    let mut behind: Vec<Vec<u64>> = vec![Vec::new(); order.len()];
    for &stage in order {
        let mut bits = vec![0; rank[stage] / 64 + 1];
        needs[stage].sort_by_key(|&need| std::cmp::Reverse(rank[need]));
        needs[stage].retain(|&need| {
            let (word, bit) = (rank[need] / 64, 1 << (rank[need] % 64));
            let is_new = rank[need] < rank[stage] && bits[word] & bit == 0;
            if is_new {
                bits.iter_mut().zip(&behind[need]).for_each(|(bits, more)| *bits |= more);
                bits[word] |= bit;
            }
            is_new
        });
        behind[stage] = bits;
    }
}

pub fn lay_out(stages: &[Stage], mark: fn(&Stage) -> &'static str) -> Vec<GraphRow> {
    let mut needs: Vec<Vec<_>> =
        stages.iter().map(|it| it.needs.iter().map(|need| need.0).collect()).collect();
    let order = order(&needs);
    keep_nearest(&mut needs, &order);
    let opens = reversed(&needs);

    // Each lane holds the stage whose line runs down it, and how many stages still wait for that.
    let mut lanes: Vec<Option<(usize, usize)>> = Vec::new();
    // A mark just below another would seem to follow from it, so that lane is left to one that does.
    let mut above = None;
    let row = |stage: usize| {
        let is_needed =
            |lane: &Option<(usize, usize)>| lane.is_some_and(|it| needs[stage].contains(&it.0));
        let met: Vec<_> = (0..lanes.len()).filter(|&lane| is_needed(&lanes[lane])).collect();
        for &lane in &met {
            lanes[lane] =
                lanes[lane].map(|(from, waiting)| (from, waiting - 1)).filter(|it| it.1 > 0);
        }
        let mut free = met.iter().copied().chain(met.first().copied().unwrap_or(0)..);
        let is_free = |lane: &usize| {
            lanes.get(*lane).is_none_or(Option::is_none)
                && (met.contains(lane) || above != Some(*lane))
        };
        let own = free.find(is_free).unwrap_or_default();
        above = Some(own);
        lanes.resize(lanes.len().max(own + 1), None);
        let (left, right) =
            (own.min(*met.first().unwrap_or(&own)), own.max(*met.last().unwrap_or(&own)));
        let mut lines = String::new();
        for (lane, held) in lanes.iter().enumerate().take(MOST_LANES) {
            let (leftwards, rightwards) =
                (left < lane && lane <= right, left <= lane && lane < right);
            lines += match held {
                _ if lane == own => mark(&stages[stage]),
                _ if met.contains(&lane) => joint([true, held.is_some(), leftwards, rightwards]),
                Some(_) => "│",
                None => joint([false, false, leftwards, rightwards]),
            };
            lines += if rightwards { "─" } else { " " };
        }
        lanes[own] = Some((stage, opens[stage].len())).filter(|it| it.1 > 0);
        while lanes.pop_if(|lane| lane.is_none()).is_some() {}
        GraphRow { stage, lines, needs: needs[stage].clone(), opens: opens[stage].clone() }
    };
    order.into_iter().map(row).collect()
}
