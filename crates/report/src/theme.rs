//! The colours behind each tone, after Okabe and Ito's palette for colour-blind readers.

use plotters::style::RGBColor;
use sim::view::Tone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    /// Each has a contrast of at least 3 to 1 with the panel that it is drawn on.
    pub fn colour(self, tone: Tone) -> RGBColor {
        self.pick(match tone {
            Tone::Grey => [0x7d858f, 0x8b949f],
            Tone::Amber => [0xc98200, 0xf0ad33],
            Tone::Blue => [0x0f72b8, 0x5ab0ee],
            Tone::Pink => [0xc8629f, 0xe592c3],
            Tone::Green => [0x00926a, 0x35c79b],
            Tone::Orange => [0xd1500a, 0xf58448],
            Tone::Violet => [0x6a4bb5, 0xb39df2],
            Tone::Ink => [0x22272e, 0xe7eaee],
        })
    }

    pub fn text(self) -> RGBColor {
        self.pick([0x59626d, 0xa3acb7])
    }

    pub fn paper(self) -> RGBColor {
        self.pick([0xffffff, 0x1b1f26])
    }

    pub fn grid(self) -> RGBColor {
        self.pick([0xeaecef, 0x2b313a])
    }

    fn pick(self, light_and_dark: [u32; 2]) -> RGBColor {
        let [_, red, green, blue] = light_and_dark[self as usize].to_be_bytes();
        RGBColor(red, green, blue)
    }
}
