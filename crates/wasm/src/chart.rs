//! A figure, with the ways in which the page shows and exports it.

use crate::{Js, list_to_js, sentence, to_js};
use plotters::drawing::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use report::figure::{Figure, LegendEntry, Spot};
use report::table::ShownTable;
use report::{Frame, Surface, Theme};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Chart {
    pub(crate) figure: Figure,
    /// Where it was last drawn.
    frame: Option<Frame>,
}

impl Chart {
    pub(crate) fn new(figure: Figure) -> Self {
        Self { figure, frame: None }
    }

    /// The trial drawn nearest to a pixel, if one is within `reach`. The cells of a heat map reach each other.
    pub(crate) fn spot_at(&self, x: f64, y: f64, reach: f64) -> Option<Spot> {
        let (frame, reach) =
            (self.frame?, if self.figure.y.names.is_empty() { reach } else { f64::INFINITY });
        let distance = |point| {
            let (spot_x, spot_y) = frame.pixel(point);
            (f64::from(spot_x) - x).abs() + (f64::from(spot_y) - y).abs()
        };
        let spots = self.figure.spots.iter().map(|&(point, spot)| (distance(point), spot));
        spots
            .filter(|(distance, _)| *distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, spot)| spot)
    }
}

#[wasm_bindgen]
impl Chart {
    pub fn draw(&mut self, canvas: HtmlCanvasElement, is_dark: bool, scale: f64, font_size: f64) -> Js<()> {
        let backend = CanvasBackend::with_canvas_object(canvas)
            .ok_or(JsError::new("The canvas cannot be drawn on."))?;
        let surface = Surface { theme: if is_dark { Theme::Dark } else { Theme::Light }, scale, font_size };
        self.frame = Some(
            report::draw(&backend.into_drawing_area(), &self.figure, surface)
                .map_err(|it| sentence(it.to_string()))?,
        );
        Ok(())
    }

    pub fn title(&self) -> String {
        self.figure.title.clone()
    }

    pub fn legend(&self) -> Js<Vec<Ts<LegendEntry>>> {
        list_to_js(self.figure.legend.iter().cloned())
    }

    /// The tick under a pixel, if this is a plot over time.
    pub fn tick_at(&self, pixel: f64) -> Option<u32> {
        self.frame.filter(|_| self.figure.x.is_time).map(|frame| frame.x_at(pixel).round() as u32)
    }

    pub fn has_trials(&self) -> bool {
        !self.figure.spots.is_empty()
    }

    pub fn table(&self) -> Js<Ts<ShownTable>> {
        to_js(self.figure.table.shown())
    }

    pub fn csv(&self) -> String {
        self.figure.table.to_csv()
    }

    pub fn svg(&self) -> String {
        report::svg(&self.figure)
    }
}
