//! A figure as a file for a written report: on white, with its title and legend.

use crate::draw::Drawn;
use crate::figure::Figure;
use crate::{Surface, Theme, draw};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};
use sim::view::Tone;

const SIZE: (u32, u32) = (1440, 900);
const MARGIN: i32 = 32;
const SURFACE: Surface = Surface { theme: Theme::Light, scale: 2.0, font_size: 14.0 };

pub fn svg(figure: &Figure) -> String {
    let mut text = String::new();
    page(&SVGBackend::with_string(&mut text, SIZE).into_drawing_area(), figure)
        .expect("a string takes any write");
    // Control characters, as in a plan's name, are not allowed in XML.
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn page<B: DrawingBackend>(area: &DrawingArea<B, Shift>, figure: &Figure) -> Drawn<B> {
    area.fill(&WHITE)?;
    let ink = SURFACE.theme.colour(Tone::Ink);
    area.draw_text(
        &figure.title,
        &Surface { font_size: 20.0, ..SURFACE }.font(ink, HPos::Left, VPos::Center),
        (MARGIN, 48),
    )?;
    let (mut x, mut y) = (MARGIN, 104);
    for key in &figure.legend {
        let width = 84 + SURFACE.text_width(&key.label) as i32;
        if x > MARGIN && x + width > SIZE.0 as i32 {
            (x, y) = (MARGIN, (y + 36).min(SIZE.1 as i32 / 2));
        }
        match key.pen.width {
            0.0 => area.draw(&Circle::new((x + 28, y), 7, SURFACE.fill(key.pen)))?,
            _ => SURFACE.path(area, key.pen, vec![(x, y), (x + 42, y)])?,
        }
        area.draw_text(&key.label, &SURFACE.font(ink, HPos::Left, VPos::Center), (x + 52, y))?;
        x += width;
    }
    draw(&area.margin(y + 32, 20, 20, 20), figure, SURFACE)?;
    area.present()
}
