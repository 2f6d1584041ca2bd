//! A thermograph as the books draw it: temperature rises, and numbers grow towards Left.

use lastmove_theory::BitTest;
use lastmove_values::{Dyadic, Side, Thermograph};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::legend::Legend;
use super::{Area, Drawn, FONT};

const WALLS: [(Side, RGBColor, &str); 2] = [
    (Side::Left, RGBColor(33, 102, 172), "Left starts"),
    (Side::Right, RGBColor(178, 24, 43), "Right starts"),
];
const GUIDE: RGBColor = RGBColor(222, 222, 222);
const LETTER: (i32, i32) = (11, 20);
/// Longer labels would crowd out the picture.
const LONGEST_LABEL: usize = 15;

pub fn draw<B: DrawingBackend>(
    area: &Area<B>,
    legend: &Area<B>,
    thermograph: &Thermograph,
) -> Drawn<B> {
    let walls = Side::BOTH.map(|side| thermograph.corners(side));
    let (foot, mean) = (thermograph.temperature.clone().max(Dyadic::ZERO), &thermograph.mean);
    // The ends and the mast come first, since a label that would touch an earlier one is left out.
    let chief = [(&walls[0][0].0, mean), (&foot, &walls[0][0].1), (&foot, &walls[1][0].1)];
    let corners = walls.iter().flatten().map(|(temperature, stop)| (temperature, stop));
    let (temperatures, stops): (Vec<_>, Vec<_>) = chief.into_iter().chain(corners).unzip();
    let widest = |numbers: &[&Dyadic]| {
        LETTER.0 * numbers.iter().map(|it| label(it).len()).max().unwrap_or(0) as i32
    };
    let (width, height) = area.dim_in_pixel();
    let (left, right, top, bottom) =
        (50 + widest(&temperatures), width as i32 - 20, 24, height as i32 - 64);
    let inset = 30.max(widest(&stops) / 2);
    let across = |stop: &Dyadic| {
        let share = share(&(&walls[0][0].1 - stop), &(&walls[0][0].1 - &walls[1][0].1));
        left + inset + (share.unwrap_or(0.5) * f64::from(right - left - 2 * inset)) as i32
    };
    let up = |temperature: &Dyadic| {
        bottom - (share(temperature, &foot).unwrap_or(0.0) * 0.75 * f64::from(bottom - top)) as i32
    };

    let line =
        |points: Vec<(i32, i32)>, style: ShapeStyle| area.draw(&PathElement::new(points, style));
    let font = |across, up| TextStyle::from((FONT, 17)).pos(Pos::new(across, up));
    for (x, text) in spaced(&stops, across, |text| LETTER.0 * (text.len() as i32 + 1)) {
        line(vec![(x, top), (x, bottom + 5)], GUIDE.into())?;
        area.draw_text(&text, &font(HPos::Center, VPos::Top), (x, bottom + 10))?;
    }
    for (y, text) in spaced(&temperatures, up, |_| LETTER.1) {
        line(vec![(left - 5, y), (right, y)], GUIDE.into())?;
        area.draw_text(&text, &font(HPos::Right, VPos::Center), (left - 10, y))?;
    }
    line(vec![(left, top), (left, bottom), (right, bottom)], BLACK.into())?;
    let middle = font(HPos::Center, VPos::Center);
    area.draw_text("stop", &middle, ((left + right) / 2, bottom + 46))?;
    area.draw_text(
        "temperature",
        &middle.transform(FontTransform::Rotate270),
        (20, (top + bottom) / 2),
    )?;

    let mut legend = Legend::new(legend);
    for (wall, (_, colour, name)) in walls.iter().zip(WALLS).filter(|(wall, _)| wall.len() > 1) {
        let points = wall.iter().map(|(temperature, stop)| (across(stop), up(temperature)));
        line(points.collect(), colour.stroke_width(3))?;
        legend.swatch(colour, name)?;
    }
    let x = across(mean);
    line(vec![(x, up(&foot)), (x, top + 10)], BLACK.stroke_width(3))?;
    area.draw(&Polygon::new([(x, top - 4), (x - 7, top + 14), (x + 7, top + 14)], BLACK))?;
    legend.swatch(BLACK, "the mast")?;
    legend.note(&["mean", &label(mean)])?;
    legend.note(&["temperature", &label(&thermograph.temperature)])
}

/// The places and labels of those numbers that have room.
fn spaced(
    numbers: &[&Dyadic],
    place: impl Fn(&Dyadic) -> i32,
    room: impl Fn(&str) -> i32,
) -> Vec<(i32, String)> {
    let mut kept: Vec<(i32, String)> = Vec::new();
    for (at, text) in numbers.iter().map(|number| (place(number), label(number))) {
        if kept.iter().all(|(other, its)| 2 * (at - other).abs() >= room(&text) + room(its)) {
            kept.push((at, text));
        }
    }
    kept
}

fn label(number: &Dyadic) -> String {
    let text = number.to_string();
    if text.len() <= LONGEST_LABEL {
        text
    } else {
        format!("{}...{}", &text[..6], &text[text.len() - 6..])
    }
}

/// `part / whole`, for numbers of any size, unless `whole` is 0.
fn share(part: &Dyadic, whole: &Dyadic) -> Option<f64> {
    let exponent = part.exponent().max(whole.exponent());
    let [part, whole] = [part, whole].map(|number| number.scaled(exponent));
    let spare = whole.bit_len().saturating_sub(64);
    let [part, whole] = [part, whole].map(|number| (number >> spare).to_f64().value());
    (whole != 0.0).then(|| part / whole)
}
