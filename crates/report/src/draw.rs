//! A figure's axes and layers. Titles and legends are left to HTML, or to the SVG's own margin.

use crate::Theme;
use crate::figure::{Axis, Figure, Layer, Pen};
use crate::number::in_full;
use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use sim::view::Tone;

pub(crate) type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

const FONT: &str = "Inter, system-ui, Helvetica, Arial, sans-serif";

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub theme: Theme,
    /// Device pixels to one unit of length. plotters works in whole pixels, so everything is scaled up.
    pub scale: f64,
    /// In units of length.
    pub font_size: f64,
}

impl Surface {
    /// An estimate, since text cannot be measured on every back end.
    pub(crate) fn text_width(&self, text: &str) -> f64 {
        let width = |c: char| if " .,:;ijltf".contains(c) { 0.34 } else { 0.62 };
        text.chars().map(width).sum::<f64>() * self.line()
    }

    pub(crate) fn line(&self) -> f64 {
        self.font_size * self.scale
    }

    pub(crate) fn font(&self, colour: RGBColor, h: HPos, v: VPos) -> TextStyle<'static> {
        (FONT, self.line()).into_font().color(&colour).pos(Pos::new(h, v))
    }

    pub(crate) fn stroke(&self, pen: Pen) -> ShapeStyle {
        self.theme
            .colour(pen.tone)
            .mix(pen.opacity)
            .stroke_width((pen.width * self.scale).round().max(1.0) as u32)
    }

    pub(crate) fn fill(&self, pen: Pen) -> ShapeStyle {
        self.theme.colour(pen.tone).mix(pen.opacity).filled()
    }

    pub(crate) fn path<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        pen: Pen,
        points: Vec<(i32, i32)>,
    ) -> Drawn<B> {
        let dash = |length: f64| (length * self.scale).round() as u32;
        if pen.dashed {
            area.draw(&DashedPathElement::new(points, dash(5.0), dash(3.0), self.stroke(pen)))
        } else {
            area.draw(&PathElement::new(points, self.stroke(pen)))
        }
    }
}

/// Where a figure's data lies on its surface, in device pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    x: [f64; 2],
    y: [f64; 2],
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Frame {
    /// A place outside the axes' ranges is moved to their edge.
    pub fn pixel(&self, [x, y]: [f64; 2]) -> (i32, i32) {
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)).clamp(0.0, 1.0);
        let (x, y) = (
            self.left + share(x, self.x) * (self.right - self.left),
            self.bottom - share(y, self.y) * (self.bottom - self.top),
        );
        (x.round() as i32, y.round() as i32)
    }

    /// The value on the horizontal axis under a pixel.
    pub fn x_at(&self, pixel: f64) -> f64 {
        self.x[0] + ((pixel - self.left) / (self.right - self.left)).clamp(0.0, 1.0) * (self.x[1] - self.x[0])
    }
}

/// At most `most` labelled places on an axis.
fn ticks(axis: &Axis, most: f64) -> Vec<(f64, String)> {
    let most = (most as usize).max(2);
    if !axis.names.is_empty() {
        return axis.names.iter().step_by(axis.names.len().div_ceil(most)).cloned().collect();
    }
    let [low, high] = axis.range;
    if high - low < 1e-9 * high.abs().max(1.0) {
        return vec![(low, in_full(low))];
    }
    let round = RangedCoordf64::from(low..high).key_points(most);
    round
        .into_iter()
        .filter(|value| !axis.is_whole || (value - value.round()).abs() < 1e-9)
        .map(|value| (value, in_full(if value.abs() < (high - low) * 1e-9 { 0.0 } else { value })))
        .collect()
}

pub fn draw<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    figure: &Figure,
    surface: Surface,
) -> Result<Frame, DrawingAreaErrorKind<B::ErrorType>> {
    let (width, height) = area.dim_in_pixel();
    let (width, height, line) = (f64::from(width), f64::from(height), surface.line());
    // A low plot has no room for a row under its numbers, so a short label goes beside them.
    let is_compact = height < 20.0 * line && (figure.x.label.len() <= 4 || figure.x.names.len() == 1);
    let (top, bottom) = (0.7 * line, (height - line * if is_compact { 1.9 } else { 2.9 }).max(line));
    let rows = (bottom - top) / line;
    let y_ticks =
        ticks(&figure.y, if figure.y.names.is_empty() { (rows / 1.5).min(9.0) } else { rows / 0.9 });
    let widest =
        |ticks: &[(f64, String)]| ticks.iter().map(|(_, name)| surface.text_width(name)).fold(0.0, f64::max);
    let left = widest(&y_ticks).max(surface.text_width("000"))
        + line * if figure.y.label.is_empty() { 0.7 } else { 2.2 };
    let notes =
        figure.layers.iter().filter_map(|it| if let Layer::Note(_, text) = it { Some(text) } else { None });
    // The last number is centred on the right edge.
    let overhang =
        (surface.text_width(&in_full(figure.x.range[1].round())) / 2.0 + 0.4 * line).max(1.8 * line);
    let margin = notes.map(|text| surface.text_width(text) + 0.8 * line).fold(overhang, f64::max);
    let right = (width - margin).max(left + 1.0);
    let frame = Frame { x: figure.x.range, y: figure.y.range, left, right, top, bottom };
    let x_room = if figure.x.names.is_empty() {
        (widest(&ticks(&figure.x, (right - left) / (4.5 * line))) + line).max(4.5 * line)
    } else {
        widest(&figure.x.names) + line
    };
    let mut painter = Painter { area, surface, frame, is_compact, last_label: None };
    painter.axes(figure, &ticks(&figure.x, (right - left) / x_room), &y_ticks)?;
    figure.layers.iter().try_for_each(|layer| painter.layer(layer))?;
    Ok(frame)
}

struct Painter<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    surface: Surface,
    frame: Frame,
    is_compact: bool,
    /// The left edge and height of the last threshold's label.
    last_label: Option<(f64, f64)>,
}

impl<B: DrawingBackend> Painter<'_, B> {
    fn text(&self, text: &str, (x, y): (f64, f64), h: HPos, v: VPos) -> Drawn<B> {
        self.area.draw_text(text, &self.surface.font(self.surface.theme.text(), h, v), (x as i32, y as i32))
    }

    fn across(&self, y: f64) -> Vec<(i32, i32)> {
        self.frame.x.map(|x| self.frame.pixel([x, y])).into()
    }

    fn axes(&self, figure: &Figure, x_ticks: &[(f64, String)], y_ticks: &[(f64, String)]) -> Drawn<B> {
        let (Frame { left, right, top, bottom, x, y }, surface, line) =
            (self.frame, self.surface, self.surface.line());
        for (value, name) in y_ticks {
            if figure.y.names.is_empty() {
                self.area.draw(&PathElement::new(
                    self.across(*value),
                    surface.theme.grid().stroke_width(surface.scale.round() as u32),
                ))?;
            }
            self.text(
                name,
                (left - 0.5 * line, self.frame.pixel([x[0], *value]).1.into()),
                HPos::Right,
                VPos::Center,
            )?;
        }
        surface.path(self.area, Pen::new(Tone::Grey).faded(0.6).width(1.0), self.across(y[0]))?;
        for (value, name) in x_ticks {
            self.text(
                name,
                (self.frame.pixel([*value, y[0]]).0.into(), bottom + line),
                HPos::Center,
                VPos::Center,
            )?;
        }
        match (self.is_compact, figure.x.names.is_empty()) {
            (true, true) => {
                let first = x_ticks.first().filter(|(value, _)| *value == x[0]);
                let overhang = first.map_or(0.0, |(_, name)| surface.text_width(name) / 2.0 + 0.5 * line);
                let right = left - overhang.max(1.6 * line);
                self.text(&figure.x.label, (right, bottom + line), HPos::Right, VPos::Center)?
            }
            (true, false) => self.text(&figure.x.label, (right, bottom + line), HPos::Right, VPos::Center)?,
            (false, _) => self.text(
                &figure.x.label,
                ((left + right) / 2.0, bottom + 2.2 * line),
                HPos::Center,
                VPos::Center,
            )?,
        }
        if surface.text_width(&figure.y.label) > bottom - top + line {
            return Ok(());
        }
        let upright = surface
            .font(surface.theme.text(), HPos::Center, VPos::Center)
            .transform(FontTransform::Rotate270);
        self.area.draw_text(&figure.y.label, &upright, ((0.9 * line) as i32, ((top + bottom) / 2.0) as i32))
    }

    fn layer(&mut self, layer: &Layer) -> Drawn<B> {
        let Self { area, surface, frame, .. } = *self;
        let pixels = |points: &mut dyn Iterator<Item = [f64; 2]>| {
            let mut pixels: Vec<_> = points.map(|point| frame.pixel(point)).collect();
            pixels.dedup();
            pixels
        };
        match layer {
            Layer::Line(pen, points) => surface.path(area, *pen, pixels(&mut points.iter().copied())),
            Layer::Band(_, edges) if edges.iter().all(|edge| edge[1] == edge[2]) => Ok(()),
            Layer::Band(pen, edges) => {
                let mut outline =
                    edges.iter().map(|it| [it[0], it[1]]).chain(edges.iter().rev().map(|it| [it[0], it[2]]));
                area.draw(&Polygon::new(pixels(&mut outline), surface.fill(*pen)))
            }
            Layer::Dots(pen, points) => {
                let radius = (pen.width * surface.scale).round() as u32;
                points.iter().try_for_each(|&point| {
                    area.draw(&Circle::new(frame.pixel(point), radius, surface.fill(*pen)))
                })
            }
            Layer::Boxes(pen, boxes) => boxes.iter().try_for_each(|&[left, bottom, right, top]| {
                let (corner, (x, y)) = (frame.pixel([left, top]), frame.pixel([right, bottom]));
                area.draw(&Rectangle::new([corner, (x.max(corner.0 + 1), y)], surface.fill(*pen)))
            }),
            Layer::Threshold(guide, from) => {
                let ends = [*from, frame.x[1]].map(|x| frame.pixel([x, guide.value]));
                surface.path(area, Pen::threshold(guide), ends.into())?;
                let (line, y) = (surface.line(), f64::from(frame.pixel([frame.x[1], guide.value]).1));
                // The first is the lowest. Its label goes below, unless that is where the lines are.
                let is_low = y > frame.top + 0.3 * (frame.bottom - frame.top);
                let is_below = self.last_label.is_none() && is_low && y + 1.2 * line < frame.bottom;
                let y = if is_below { y + 0.7 * line } else { (y - 0.6 * line).max(0.5 * line) };
                let x = self
                    .last_label
                    .filter(|(_, last)| (y - last).abs() < line)
                    .map_or(frame.right, |(left, _)| left);
                self.last_label = Some((x - surface.text_width(&guide.label) - 0.3 * line, y));
                // One that would run off the plot is left out. Its line remains.
                if x - surface.text_width(&guide.label) < frame.left {
                    return Ok(());
                }
                let corners = [(x - surface.text_width(&guide.label), y - 0.45 * line), (x, y + 0.45 * line)];
                area.draw(&Rectangle::new(
                    corners.map(|(x, y)| (x as i32, y as i32)),
                    surface.theme.paper().mix(0.75).filled(),
                ))?;
                self.text(&guide.label, (x, y), HPos::Right, VPos::Center)
            }
            Layer::Moment(pen, x) => surface.path(area, *pen, frame.y.map(|y| frame.pixel([*x, y])).into()),
            Layer::Label { room, text, .. }
                if surface.text_width(text)
                    > room / (frame.x[1] - frame.x[0]) * (frame.right - frame.left) =>
            {
                Ok(())
            }
            Layer::Label { at, text, .. } => area.draw_text(
                text,
                &surface.font(surface.theme.colour(Tone::Ink), HPos::Center, VPos::Center),
                frame.pixel(*at),
            ),
            Layer::Note(y, text) => self.text(
                text,
                (frame.right + 0.5 * surface.line(), frame.pixel([0.0, *y]).1.into()),
                HPos::Left,
                VPos::Center,
            ),
        }
    }
}
