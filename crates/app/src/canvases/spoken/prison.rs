use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::prison::{Duty, Ground, Guard, Move, Prison, View};

use super::{Spoken, WAYS, answer_row, named, offset, row_asked};
use crate::canvases::prison::{alarm, will_light};
use crate::ui::Painter;

/// `None` for bare floor.
fn fixture(view: &View, cell: Cell) -> Option<String> {
    Some(match *view.ground.get(cell).unwrap_or(&Ground::Wall) {
        Ground::Wall => "wall".into(),
        Ground::Exit => "the exit".into(),
        Ground::Hide => "a hiding place".into(),
        Ground::Key(key) if !view.holds(key) => format!("key {}", key + 1),
        Ground::Door(key) => {
            format!("door {}, {}", key + 1, if view.holds(key) { "open" } else { "locked" })
        }
        Ground::Floor | Ground::Key(_) => return None,
    })
}

fn square(view: &View, next: &[Guard], cell: Cell) -> String {
    let is_floor = !matches!(view.ground.get(cell), None | Some(Ground::Wall | Ground::Hide));
    let light = match view.guards.iter().any(|guard| view.sees(guard, cell)) {
        true => Some("lit"),
        false => will_light(view, next, cell).then_some("lit next turn"),
    };
    match (fixture(view, cell), light.filter(|_| is_floor)) {
        _ if view.guards.iter().any(|guard| guard.cell == cell) => "a guard".into(),
        (Some(fixture), Some(light)) => format!("{fixture}, {light}"),
        (fixture, light) => fixture.unwrap_or(light.unwrap_or("dark").into()),
    }
}

impl Spoken for Prison {
    const MOVES: &str = "Type up, down, left, right or wait. A dark square is safe. Also: guards, \
        around, which finds the exit, keys and hiding places, and row 4.";

    fn tell(view: &View, painter: &mut Painter) {
        let (here, next, ground) = (view.player, view.guards_next(), view.ground);
        painter.state(view.name.unwrap_or_default());
        painter.state(&format!(
            "{} columns, {} rows. Par is {} turns.",
            ground.width(),
            ground.height(),
            view.par
        ));
        for cell in ground.cells().filter(|&it| ground[it] != Ground::Wall) {
            let Some(thing) = fixture(view, cell) else { continue };
            painter.answer("around", &format!("{}: {thing}.", offset(here, cell)));
            if ground[cell] != Ground::Hide {
                painter.item(&format!("At {} is {thing}", named(cell)));
            }
        }
        painter.state(alarm(view).0);
        let beside =
            Direction::ALL.map(|way| (WAYS[way as usize], square(view, &next, here.step(way))));
        let ways = beside
            .into_iter()
            .chain([("here", square(view, &next, here))])
            .filter(|it| it.1 != "wall");
        let ways: Vec<_> = ways.map(|(way, square)| format!("{way} {square}")).collect();
        painter.keyed(view.turns, &format!("You are at {}: {}.", named(here), ways.join("; ")));
        for guard in view.guards {
            let kind = if matches!(guard.duty, Duty::Sentry { .. }) { "sentry" } else { "guard" };
            painter.answer(
                "guards",
                &format!(
                    "A {kind} {}, facing {}.",
                    offset(here, guard.cell),
                    WAYS[guard.facing as usize]
                ),
            );
        }
        if let Some(row) = row_asked(painter).filter(|&row| row < ground.height()) {
            let said = |cell| if cell == here { "you".into() } else { square(view, &next, cell) };
            answer_row(row, (0..ground.width()).map(|x| said(Cell(x, row))).collect(), painter);
        }
    }

    fn read(_: &View, words: &[&str]) -> Option<Move> {
        let [word] = *words else { return None };
        let way = Direction::ALL.into_iter().find(|&way| WAYS[way as usize].starts_with(word));
        way.map(Move::Step).or("wait".starts_with(word).then_some(Move::Wait))
    }
}
