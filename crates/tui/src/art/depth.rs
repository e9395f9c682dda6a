//! Fits a picture's colours to a terminal that has few. By nearness alone, dusk would turn grey in
//! 256 colours, and every shadow would turn bright in 16.

use crate::ui::{Depth, Rgb};

const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

pub fn fit(colour: Rgb, depth: Depth) -> Rgb {
    match depth {
        Depth::Indexed => keeping_hue(colour),
        Depth::Basic => keeping_shadows(colour),
        Depth::True | Depth::None => colour,
    }
}

/// The colour of the cube or the grey ramp that is nearest, with a bias against grey.
fn keeping_hue(colour: Rgb) -> Rgb {
    let around = |value: u8| {
        let above = CUBE.partition_point(|&level| level < value).max(1);
        [CUBE[above - 1], CUBE[above]]
    };
    let (reds, greens, blues) = (around(colour.0), around(colour.1), around(colour.2));
    let corners = (0..8).map(|nth| Rgb(reds[nth & 1], greens[nth >> 1 & 1], blues[nth >> 2]));
    let tint = |it: Rgb| [it.0, it.1, it.2].map(|value| i32::from(value) - i32::from(it.luma()));
    let (wanted, luma) = (tint(colour), colour.luma());
    let error = |other: &Rgb| {
        let hue: i32 = tint(*other).iter().zip(wanted).map(|(a, b)| (a - b).pow(2)).sum();
        let is_grey = other.0 == other.1 && other.1 == other.2;
        hue * if is_grey { 2 } else { 1 } + 5 * i32::from(other.luma().abs_diff(luma)).pow(2)
    };
    // A blue must not become teal, nor a brown olive, for want of a dark enough step.
    let keeps_lead =
        |it: &Rgb| it.1 < it.0.max(it.2) || colour.1 >= colour.0.max(colour.2).saturating_sub(16);
    corners.filter(keeps_lead).chain([Rgb(luma, luma, luma)]).min_by_key(error).unwrap_or(colour)
}

fn keeping_shadows(colour: Rgb) -> Rgb {
    let is_cool = colour.2 > colour.0.saturating_add(20);
    match colour.luma() {
        0..58 => Rgb::BLACK,
        58..100 if is_cool => Rgb(0, 0, 170),
        58..90 if colour.0 < colour.1.saturating_add(60) => Rgb(96, 96, 96),
        _ => colour,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dusk_stays_blue_and_shadow_stays_dark() {
        assert_eq!(fit(Rgb::hex(0x182060), Depth::Indexed), Rgb(0, 0, 95));
        assert_eq!(fit(Rgb::hex(0x404040), Depth::Indexed), Rgb::hex(0x404040));
        assert_eq!(fit(Rgb::hex(0x48285c), Depth::Basic), Rgb::BLACK);
    }
}
