//! Both sides of "close him in within N", by searching every line.

use super::position::{Action, Position};

fn actions(position: &Position) -> impl Iterator<Item = Action> {
    position.exits().spots().map(Action::Step).chain(position.leaps()).chain(position.stalls())
}

/// The actions with which the mover closes the rival in within `moves`, against any defence.
pub fn forcing(position: &Position, moves: u8) -> impl Iterator<Item = Action> {
    actions(position).filter(move |&action| {
        let next = position.after(action);
        let fails = |reply| moves > 1 && can_force(&next.after(reply), moves - 1);
        moves > 0 && (next.exits().is_empty() || actions(&next).all(fails))
    })
}

fn can_force(position: &Position, moves: u8) -> bool {
    !position.exits().is_empty() && forcing(position, moves).next().is_some()
}

/// The reply that holds out longest against a solver with `moves` left.
pub fn defence(position: &Position, moves: u8) -> Option<Action> {
    actions(position).max_by_key(|&reply| {
        let next = position.after(reply);
        (1..=moves).take_while(|&needed| !can_force(&next, needed)).count()
    })
}
