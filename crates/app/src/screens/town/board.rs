//! The notice board: the week's goal, who has helped, and the news.

use crate::host::town::Board;
use crate::screens::crowd::scene::draw_gauge;
use crate::town_view::TownView;
use crate::ui::{Cut, Ink, Painter, Rect, text};

pub fn draw(board: &Board, town: &TownView, painter: &mut Painter, area: Rect) {
    let Some(((goal, stage, percent), week)) = town.goal().zip(town.around.week) else {
        return draw_news(board, painter, area);
    };
    let (left, right) = area.cut_left(area.width * 3 / 5);
    let columns = left.width - 4;
    let rows = text::height(&goal.summary, columns) + text::height(&stage.text, columns) + 4;
    let (picture, words) = left.cut_bottom(rows);
    painter.panel(picture, &goal.title, true);
    let scene = stage.scene.as_deref().or(town.loaded.world.scene.as_deref());
    town.loaded.gallery.scene(painter, picture.inset(1, 1), scene, "");
    let inside = painter.panel(words, "", false);
    let gauge = painter.right(
        inside,
        &format!(" {} of {}", week.done.min(week.needed), week.needed),
        Ink::Text,
    );
    draw_gauge(percent, painter, gauge);
    let rest = painter.wrapped(inside.cut_top(1).1, &goal.summary, Ink::Dim);
    let rest = painter.wrapped(rest, &stage.text, Ink::Text);
    let terms = match percent {
        100 => "Done. Everyone who helped has been paid.".into(),
        _ => format!("An errand adds 1, a case 2. Pays {} gold.", goal.gold),
    };
    painter.text(rest, &terms, Ink::Cool);

    let (names, news) = right.cut_top(right.height * 2 / 5);
    let names = painter.panel(names, &format!("Helpers · you {}", board.own_share), false);
    if board.helpers.is_empty() {
        painter.text(names, "Nobody yet.", Ink::Dim);
    }
    for (y, (name, share)) in (0..names.height).zip(&board.helpers) {
        let rest = painter.right(names.row(y), &share.to_string(), Ink::Dim);
        painter.text(rest, name, if *name == town.name { Ink::Accent } else { Ink::Text });
    }
    draw_news(board, painter, news);
}

fn draw_news(board: &Board, painter: &mut Painter, area: Rect) {
    let mut rest = painter.panel(area, "News", false);
    if board.notices.is_empty() {
        painter.text(rest, "Nothing is posted yet.", Ink::Dim);
    }
    for (day, words) in &board.notices {
        let (margin, column) = rest.cut_left(4);
        if text::height(words, column.width) > rest.height {
            break;
        }
        painter.text(margin, &day.strftime("%a").to_string(), Ink::Dim);
        rest = rest.cut_bottom(painter.wrapped(column, words, Ink::Text).height).1;
    }
}
