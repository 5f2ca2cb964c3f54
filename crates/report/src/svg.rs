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
    svg_of_panels(&[figure])
}

/// In rows, each as large as one alone.
pub fn svg_of_panels(figures: &[&Figure]) -> String {
    let columns = if matches!(figures.len(), 1 | 2 | 4) { figures.len().min(2) } else { 3 };
    let (rows, mut text) = (figures.len().div_ceil(columns), String::new());
    let area = SVGBackend::with_string(&mut text, (SIZE.0 * columns as u32, SIZE.1 * rows as u32))
        .into_drawing_area();
    let mut panels = area.split_evenly((rows, columns)).into_iter().zip(figures);
    area.fill(&WHITE)
        .and_then(|()| panels.try_for_each(|(panel, figure)| page(&panel, figure)))
        .and_then(|()| area.present())
        .expect("a string takes any write");
    drop((area, panels));
    // Control characters, as in a plan's name, are not allowed in XML.
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn page<B: DrawingBackend>(area: &DrawingArea<B, Shift>, figure: &Figure) -> Drawn<B> {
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
    draw(&area.margin(y + 32, 20, 20, 20), figure, SURFACE).map(drop)
}
