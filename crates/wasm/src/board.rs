//! A session's world as it is drawn and touched. `zoom` is how much larger than life it is drawn.

use crate::session::Session;
use crate::{Js, list_to_js, sentence, to_js};
use live::view::{self, Grip, Mark, Scene};
use scenario::Key;
use sim::space::Point;
use sim::{Handle, Touch};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Session {
    /// A view of wasm memory, good until the next call into it.
    #[expect(unsafe_code, reason = "copying a swarm on every frame would cost more than drawing it")]
    pub fn scene(&mut self, is_a: bool, zoom: f64) -> js_sys::Float32Array {
        Scene::new(self.pair.pinned().filter(|_| is_a).unwrap_or(&self.pair.live), zoom).rows(&mut self.rows);
        // SAFETY: the page reads the view at once, before anything can allocate and move the memory.
        unsafe { js_sys::Float32Array::view(&self.rows) }
    }

    pub fn shading(&self, is_a: bool, field: usize) -> Vec<u8> {
        view::shading(self.side(is_a), field)
    }

    pub fn marks(&self, is_a: bool) -> Js<Vec<Ts<Mark>>> {
        list_to_js(view::marks(self.side(is_a)))
    }

    pub fn under(&self, is_a: bool, zoom: f64, place: Ts<Point>, reach: f64) -> Js<Vec<Ts<Grip>>> {
        list_to_js(Scene::new(self.side(is_a), zoom).under(place.to_rust()?, reach))
    }

    pub fn grip(&self, is_a: bool, zoom: f64, handle: Ts<Handle>) -> Js<Option<Ts<Grip>>> {
        Scene::new(self.side(is_a), zoom).find(handle.to_rust()?).map(to_js).transpose()
    }

    pub fn things(&self, is_a: bool) -> Js<Vec<Ts<Grip>>> {
        list_to_js(Scene::new(self.side(is_a), 1.0).things())
    }

    pub fn free_place(&self) -> Js<Ts<Point>> {
        to_js(Scene::new(&self.pair.live, 1.0).free_place())
    }

    /// Returns what was touched or added.
    pub fn touch(&mut self, touch: Ts<Touch>, is_in_a: bool) -> Js<Ts<Handle>> {
        to_js(self.pair.touch(touch.to_rust()?, is_in_a).map_err(sentence)?)
    }

    pub fn take_back_touch(&mut self) {
        self.pair.live.take_back_touch();
    }

    /// As the setting `arrangement` takes it.
    pub fn arrangement(&self) -> String {
        let scenario = self.pair.live.latest();
        scenario.get(Key::Arrangement).written(&scenario.model).1
    }
}
