//! Where each factor goes in a sweep's figures.

use crate::grid::Grid;
use crate::{Place, ReportOptions};
use report::figure::Pen;
use scenario::Result;
use sim::view::Tone;

const MOST_LINES: usize = 12;
const MOST_PANELS: usize = 12;
/// Orange is kept for mishaps.
const TONES: [Tone; 6] = [Tone::Blue, Tone::Amber, Tone::Green, Tone::Pink, Tone::Violet, Tone::Ink];

pub struct Layout<'a> {
    pub grid: &'a Grid,
    /// One for each factor.
    places: Vec<Place>,
    pub tested: usize,
    pub is_heat_map: bool,
}

impl<'a> Layout<'a> {
    pub fn new(grid: &'a Grid, analysis: &ReportOptions) -> Result<Self> {
        let mut places = vec![None; grid.factors.len()];
        for (key, place) in &analysis.places {
            let is_taken =
                *place == Place::Axis && (analysis.over_time || places.contains(&Some(Place::Axis)));
            let factor = grid.find(key)?;
            places[factor] = places[factor].or(Some(*place).filter(|_| !is_taken));
        }
        let unplaced = |places: &[Option<Place>]| {
            (0..places.len()).filter(|&it| places[it].is_none()).collect::<Vec<_>>()
        };
        // A setting suits the axis better than a set of texts does.
        let first = unplaced(&places).into_iter().min_by_key(|factor| grid.texts().contains(factor));
        if let Some(factor) = first.filter(|_| !analysis.over_time && !places.contains(&Some(Place::Axis))) {
            places[factor] = Some(Place::Axis);
        }
        for factor in unplaced(&places) {
            let panels = (0..places.len()).filter(|&it| it == factor || places[it] == Some(Place::Panels));
            places[factor] = Some(if !places.contains(&Some(Place::Colours)) {
                Place::Colours
            } else if grid.count(panels) <= MOST_PANELS {
                Place::Panels
            } else {
                Place::Averaged
            });
        }
        let tested = analysis.tested.as_ref().map_or(Ok(0), |key| grid.find(key))?;
        let mut layout =
            Self { grid, places: places.into_iter().flatten().collect(), tested, is_heat_map: false };
        let is_usual = grid.factors.len() == 2 && grid.texts().is_empty() && analysis.places.is_empty();
        layout.is_heat_map = layout.can_be_heat_map() && analysis.heat_map.unwrap_or(is_usual);
        Ok(layout)
    }

    fn can_be_heat_map(&self) -> bool {
        self.at(Place::Axis).len() == 1 && self.at(Place::Colours).len() == 1
    }

    /// With every choice made. There is none about a heat map where there can be no such map.
    pub fn settled(&self, analysis: &ReportOptions) -> ReportOptions {
        let keys = || self.grid.factors.iter().map(|factor| factor.key.clone());
        ReportOptions {
            tested: keys().nth(self.tested),
            places: keys().zip(self.places.iter().copied()).collect(),
            heat_map: self.can_be_heat_map().then_some(self.is_heat_map),
            ..analysis.clone()
        }
    }

    pub fn at(&self, place: Place) -> Vec<usize> {
        (0..self.places.len()).filter(|&factor| self.places[factor] == place).collect()
    }

    /// The conditions in each panel, with what follows its title.
    pub fn panels(&self) -> Vec<(String, Vec<usize>)> {
        let factors = self.at(Place::Panels);
        let titled = |conditions: Vec<usize>| {
            let name = self.grid.name(&factors, conditions[0]);
            (if name.is_empty() { name } else { format!(", with {name}") }, conditions)
        };
        self.thinned(&factors, &self.grid.all(), MOST_PANELS).into_iter().map(titled).collect()
    }

    /// The conditions behind each of a panel's lines, with its name and pen. A line alone has `tone`.
    pub fn lines(&self, panel: &[usize], tone: Tone) -> Vec<(String, Pen, Vec<usize>)> {
        let factors = self.at(Place::Colours);
        if factors.is_empty() {
            return vec![("mean".into(), Pen::new(tone), panel.into())];
        }
        let lines = self.thinned(&factors, panel, MOST_LINES).into_iter().enumerate();
        let line = |(index, conditions): (usize, Vec<usize>)| {
            let pen = Pen::new(TONES[index % TONES.len()]).dashed((index + index / TONES.len()) % 2 == 1);
            (self.grid.name(&factors, conditions[0]), pen, conditions)
        };
        lines.map(line).collect()
    }

    /// What the figures leave out, as sentences.
    pub fn remarks(&self) -> Vec<String> {
        let averaged = self.at(Place::Averaged);
        let mut remarks = vec![];
        if !averaged.is_empty() {
            remarks
                .push(format!("The figure averages each seed's trials over {}.", self.grid.keys(&averaged)));
        }
        for (place, most, noun) in
            [(Place::Colours, MOST_LINES, "lines"), (Place::Panels, MOST_PANELS, "panels")]
        {
            let count = self.grid.count(self.at(place));
            if count > most && !(self.is_heat_map && place == Place::Colours) {
                remarks.push(format!(
                    "Of the {count} {noun}, at most {most} are drawn, for evenly spaced values."
                ));
            }
        }
        remarks
    }

    /// The groups by `factors`. Where they are too many, the factor with the most values loses some, evenly.
    fn thinned(&self, factors: &[usize], conditions: &[usize], most: usize) -> Vec<Vec<usize>> {
        let mut counts: Vec<usize> = factors.iter().map(|&factor| self.grid.count([factor])).collect();
        while counts.iter().product::<usize>() > most {
            *counts.iter_mut().max().expect("a product over 1 has a factor") -= 1;
        }
        let is_kept = |condition: usize, (&factor, &count): (&usize, &usize)| {
            let last = self.grid.count([factor]) - 1;
            (0..count).any(|kept| kept * last / (count - 1).max(1) == self.grid.index(condition, factor))
        };
        let mut groups = self.grid.groups(factors, conditions);
        groups.retain(|group| factors.iter().zip(&counts).all(|it| is_kept(group[0], it)));
        groups
    }
}
