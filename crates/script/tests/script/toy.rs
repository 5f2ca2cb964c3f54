//! A world of one creature, with two senses, two actions and a setting.

use script::{Analysis, Exit, Holder, Host, Surroundings, Trace};
use source::Word;

pub const LEVEL: f64 = 7.5;
pub const GAIN: f64 = 2.0;
pub const TICK: f64 = 3.0;

pub fn world() -> Surroundings {
    Surroundings {
        species: "toys".into(),
        senses: vec![
            (Word::new("s_level", "sense", "A level."), false),
            (Word::new("s_near", "sense", ""), true),
        ],
        actions: vec![(Word::new("a_eat", "action", "Eats."), 0), (Word::new("a_walk", "action", ""), 0)],
        settings: vec![Word::new("gain", "setting", "")],
        metrics: vec![Word::new("alive", "metric", "")],
        has_births: true,
        taken: vec![],
    }
}

pub fn analyse(text: &str) -> Analysis {
    script::analyse(text.into(), &world())
}

/// The nth random number.
pub fn draw(count: u32) -> f64 {
    (f64::from(count) * 0.618_033_988_75).fract()
}

#[derive(Default)]
pub struct Toy {
    pub numbers: Vec<f64>,
    pub draws: u32,
    pub steps: u64,
    pub trace: Trace,
}

impl Host for Toy {
    fn tick(&self) -> f64 {
        TICK
    }
    fn sense(&mut self, index: u32) -> Option<f64> {
        Some([LEVEL, 1.0][index as usize])
    }
    fn random(&mut self) -> f64 {
        self.draws += 1;
        draw(self.draws)
    }
    fn load(&self, _: Holder, offset: usize) -> f64 {
        self.numbers[offset]
    }
    fn store(&mut self, _: Holder, offset: usize, value: f64) {
        self.numbers[offset] = value;
    }
    fn spend(&mut self, steps: u32) -> bool {
        self.steps += u64::from(steps);
        self.steps <= 1_000_000
    }
    fn trace(&mut self) -> Option<&mut Trace> {
        Some(&mut self.trace)
    }
}

/// Works out the variables and runs one tick, as far as the first fault.
pub fn run(analysis: &Analysis, is_watched: bool) -> (Toy, Exit) {
    let program = analysis
        .program
        .as_ref()
        .unwrap_or_else(|| panic!("{}\n{:#?}", analysis.text, analysis.diagnostics[0]));
    let settings: Vec<f64> =
        [GAIN].into_iter().chain(analysis.outline.settings.iter().map(|it| it.range.default)).collect();
    let (mut machine, code) =
        (program.machine(&settings), if is_watched { &program.watched } else { &program.plain });
    let mut toy = Toy { numbers: vec![0.0; program.width()], ..Toy::default() };
    let functions = program.routines.starts.iter().chain(&program.routines.each_tick);
    let exit =
        functions.map(|&function| machine.run(code, function, &mut toy)).find(|exit| *exit != Exit::Done);
    (toy, exit.unwrap_or(Exit::Done))
}
