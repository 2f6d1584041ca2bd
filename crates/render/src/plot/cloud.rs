//! More points than there are pixels, drawn by how many fall on each dot.

use lastmove_search::Outcome;
use plotters::prelude::*;

use super::{Area, Drawn};

/// The side of a dot, in pixels.
const DOT: usize = 2;
/// Few shades let neighbouring dots be one rectangle, which keeps an SVG small.
const SHADES: u32 = 4;

pub struct Cloud {
    width: usize,
    /// How many points each dot has, and the worst of their outcomes, so that no loss is hidden.
    dots: Vec<(u32, Outcome)>,
}

impl Cloud {
    pub fn new((width, height): (u32, u32)) -> Self {
        let [width, height] = [width, height].map(|it| it as usize / DOT + 1);
        Self { width, dots: vec![(0, Outcome::Win); width * height] }
    }

    pub fn add(&mut self, (x, y): (i32, i32), outcome: Outcome) {
        let dot = &mut self.dots[y as usize / DOT * self.width + x as usize / DOT];
        *dot = (dot.0 + 1, dot.1.min(outcome));
    }

    pub fn draw<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        colour: fn(Outcome) -> RGBColor,
    ) -> Drawn<B> {
        let most = self.dots.iter().map(|it| it.0).max().unwrap_or(0).max(2);
        let look = |&(count, outcome): &(u32, Outcome)| {
            let shade = (f64::from(count).log(most.into()) * f64::from(SHADES)) as u32;
            let shade = if outcome == Outcome::Win { shade.min(SHADES - 1) } else { SHADES - 2 };
            (count > 0).then_some((shade, outcome))
        };
        for (y, row) in (0..).step_by(DOT).zip(self.dots.chunks(self.width)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| look(a) == look(b)) {
                let end = x + (run.len() * DOT) as i32;
                if let Some((shade, outcome)) = look(&run[0]) {
                    let corners = [(x, y), (end, y + DOT as i32)];
                    area.draw(&Rectangle::new(corners, shaded(colour(outcome), shade).filled()))?;
                }
                x = end;
            }
        }
        Ok(())
    }
}

/// From a pale tint, through the colour itself, to a dark one.
fn shaded(RGBColor(red, green, blue): RGBColor, shade: u32) -> RGBColor {
    let (towards, share) = [(255.0, 0.6), (255.0, 0.3), (0.0, 0.0), (0.0, 0.4)][shade as usize];
    let [red, green, blue] =
        [red, green, blue].map(|it| (f64::from(it) * (1.0 - share) + towards * share) as u8);
    RGBColor(red, green, blue)
}
