//! A live run, perhaps beside a pinned scenario. The pinned one is A. It keeps step with B, on B's seed.

use crate::live::Live;
use crate::running::Halt;
use report::figure::{Figure, Pen};
use scenario::link::Link;
use scenario::{Scenario, Setup};
use sim::view::Tone;
use sim::{Landing, Touch};

pub struct Pair {
    pub live: Live,
    pinned: Option<Live>,
    /// The tick that A is at or heading for, once B has ended.
    overtime: u32,
    /// How often B had been started when A last was.
    starts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    A,
    B,
    Alone,
}

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub role: Role,
    pub live: &'a Live,
}

impl Side<'_> {
    pub fn is_a(&self) -> bool {
        self.role == Role::A
    }

    pub fn name(&self) -> Option<&'static str> {
        match self.role {
            Role::A => Some("A"),
            Role::B => Some("B"),
            Role::Alone => None,
        }
    }

    /// A is drawn broad and pale, under B.
    pub(crate) fn pen(&self, pen: Pen) -> Pen {
        if self.is_a() { pen.faded(0.38).width(4.0) } else { pen }
    }

    /// "A: text".
    pub fn label(&self, text: &str) -> String {
        self.name().map_or(text.into(), |name| format!("{name}: {text}"))
    }
}

impl From<Live> for Pair {
    fn from(live: Live) -> Self {
        Self { starts: live.starts(), live, pinned: None, overtime: 0 }
    }
}

impl Pair {
    /// Opens what it can of a link, and says what it could not.
    pub fn open(link: &Link) -> (Self, Vec<String>) {
        let (live, faults) = Live::open(link);
        let a = link.side_a().filter(|a| Setup::new(&a.scenario).is_ok());
        let pinned = a.map(|a| Live::open(&Link { at: None, ..a }).0);
        (Self { starts: live.starts(), live, pinned, overtime: link.at.unwrap_or(0) }, faults)
    }

    /// A link that opens on exactly what is on show.
    pub fn moment(&self) -> Link {
        let at = Some(self.destination().unwrap_or(self.tick()));
        let select_in_a = self.pinned().and_then(Live::selected);
        Link { at, select_in_a, compare: self.pinned_scenario().cloned(), ..self.live.moment() }
    }

    pub fn pinned(&self) -> Option<&Live> {
        // A goes when B's world is given another shape.
        let has_shape = |a: &Live| a.timeline().model().has_shape_of(self.live.timeline().model());
        self.pinned.as_ref().filter(|a| self.starts == self.live.starts() || has_shape(a))
    }

    pub fn pinned_scenario(&self) -> Option<&Scenario> {
        self.pinned().map(|a| &a.timeline().setup().scenario)
    }

    /// A and then B, or the one run.
    pub fn sides(&self) -> impl Iterator<Item = Side<'_>> + Clone {
        let a = self.pinned().map(|live| Side { role: Role::A, live });
        a.into_iter()
            .chain([Side { role: if a.is_some() { Role::B } else { Role::Alone }, live: &self.live }])
    }

    /// Says in a figure's legend how the sides are drawn.
    pub(crate) fn add_keys(&self, figure: &mut Figure) {
        for side in self.sides() {
            if let Some(name) = side.name() {
                figure.key(name, side.pen(Pen::new(Tone::Ink)));
            }
        }
    }

    /// Pins the latest scenario, and starts both from tick 0.
    pub fn pin(&mut self) {
        self.reset();
        self.pinned = Some(Live::new(self.live.timeline().setup().clone()));
    }

    pub fn unpin(&mut self) {
        self.pinned = None;
    }

    /// The side that holds the selected creature, or else B.
    pub fn inspected(&self) -> Side<'_> {
        let sides = self.sides().filter(|side| !side.is_a() || side.live.selected().is_some());
        sides.min_by_key(|side| side.live.selected().is_none()).expect("B is always there")
    }

    /// One creature is selected at a time, on either side.
    pub fn select(&mut self, id: Option<u32>, is_in_a: bool) {
        self.live.select(id.filter(|_| !is_in_a));
        if let Some(a) = &mut self.pinned {
            a.select(id.filter(|_| is_in_a));
        }
    }

    /// It lands on both sides where it can. The answer is that of the side that was touched, if it landed there.
    pub fn touch(&mut self, touch: Touch, is_in_a: bool) -> Landing {
        let tick = self.live.timeline().tick();
        if self.tick() > tick {
            return Err("B has ended. Go back to before that to touch the world.".into());
        }
        let touched = self.pinned().filter(|_| is_in_a).unwrap_or(&self.live);
        let touch = touched.timeline().simulation().lasting(touch);
        let is_in_step = self.pinned().is_some() && !self.is_out_of_step();
        self.live.admit(touch)?;
        // Where A is elsewhere, it takes the touch from B's log as it catches up.
        let Some(a) = self.pinned.as_mut().filter(|a| is_in_step && a.timeline().tick() == tick) else {
            return self.live.touch_as_named(touch);
        };
        a.admit(touch).map_err(|refusal| format!("In A: {refusal}"))?;
        let in_b = self.live.touch_as_named(touch);
        let in_a = a.touch_as_named(touch);
        match (&in_a, &in_b) {
            (Ok(_), Err(_)) => self.live.keep_miss(touch)?,
            (Err(_), Ok(_)) => a.keep_miss(touch)?,
            _ => {}
        }
        if is_in_a { in_a.or(in_b) } else { in_b.or(in_a) }
    }

    /// A, while it runs on after the end of B.
    fn survivor(&self) -> Option<&Live> {
        self.pinned().filter(|_| self.live.timeline().is_over())
    }

    /// The tick on show: that of the side that has gone further, if one has ended.
    pub fn tick(&self) -> u32 {
        self.live.timeline().tick().max(self.survivor().map_or(0, |a| a.timeline().tick()))
    }

    pub fn frontier(&self) -> u32 {
        self.sides().map(|side| side.live.timeline().frontier()).max().unwrap_or(0)
    }

    pub fn destination(&self) -> Option<u32> {
        let own = self.live.timeline().destination().map(|tick| tick.max(self.overtime));
        own.or(self.survivor().and_then(|a| a.timeline().destination()))
    }

    pub fn seek(&mut self, tick: u32) {
        self.live.seek(tick);
        self.overtime = tick;
    }

    pub fn stop_seeking(&mut self) {
        self.live.stop_seeking();
        self.overtime = self.tick();
    }

    pub fn reset(&mut self) {
        self.live.reset();
        self.overtime = 0;
    }

    /// Whether there is replaying to do before all that is on show is right.
    pub fn is_behind(&self) -> bool {
        self.sides().any(|side| side.live.is_behind()) || self.is_out_of_step()
    }

    /// Where A belongs.
    fn tick_for_a(&self) -> u32 {
        let b = self.live.timeline();
        if b.is_over() { b.tick().max(self.overtime) } else { b.tick() }
    }

    fn is_out_of_step(&self) -> bool {
        let (Some(a), b) = (self.pinned().map(Live::timeline), self.live.timeline()) else { return false };
        let lags = a.tick() < self.tick_for_a() && !a.is_over();
        lags || a.tick() > self.tick_for_a()
            || self.starts != self.live.starts()
            || !a.counts_like(b)
            || !a.has_touches_of(b.replay().log())
    }

    /// B waits whenever A has yet to catch up. A run that ends lets the other go on.
    pub fn advance(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let (ticks, start) = (if self.is_out_of_step() { 0 } else { ticks }, self.live.timeline().tick());
        let halt = self.live.advance(ticks, is_time_up);
        if self.pinned().is_none() {
            self.unpin();
            return halt;
        }
        if self.live.timeline().destination().is_some() {
            return None;
        }
        self.overtime = self.tick_for_a();
        self.bring_a_along(is_time_up);
        match halt? {
            Halt::Ended(_) => {
                self.run_a_alone(ticks.saturating_sub(self.live.timeline().tick() - start), is_time_up)
            }
            Halt::Breakpoint(text) => {
                self.select(self.live.selected(), false);
                Some(Halt::Breakpoint(format!("B: {text}")))
            }
            Halt::Fault(text) => {
                self.select(self.live.selected(), false);
                Some(Halt::Fault(format!("B: {text}")))
            }
            trial => Some(trial),
        }
    }

    fn bring_a_along(&mut self, is_time_up: &mut dyn FnMut() -> bool) {
        let (Some(a), b) = (&mut self.pinned, self.live.timeline()) else { return };
        if self.starts != self.live.starts() {
            self.starts = self.live.starts();
            let Setup { scenario, plans } = a.timeline().setup().clone();
            a.restart(Setup { scenario: scenario.beside(&b.setup().scenario), plans });
        }
        a.keep_step_with(b);
        a.seek(self.overtime);
        // B may have used up the time, but A must still get through as many ticks.
        let mut looks = 0;
        a.advance(0, &mut || {
            looks += 1;
            looks > 64 && is_time_up()
        });
    }

    fn run_a_alone(&mut self, ticks: u32, is_time_up: &mut dyn FnMut() -> bool) -> Option<Halt> {
        let a = self.pinned.as_mut().filter(|a| a.timeline().destination().is_none())?;
        let halt = a.advance(ticks, is_time_up);
        self.overtime = a.timeline().tick();
        halt
    }
}
