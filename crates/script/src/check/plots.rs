//! What a `plot` or a `histogram` may name.

use super::checker::{Checker, Meaning};
use crate::outline::{Metric, Plot, Plotted};
use crate::physics::Measure;
use crate::syntax::Name;
use source::Diagnostic;

const MOST_PLOTS: usize = 12;
const MOST_LINES: usize = 8;

impl Checker<'_> {
    pub fn plot(&mut self, title: Name, names: &[Name], is_histogram: bool) {
        let most = if is_histogram { 1 } else { MOST_LINES };
        if self.outline.plots.len() == MOST_PLOTS {
            self.refuse(
                title.span,
                format!("There are {MOST_PLOTS} plots already, which is the limit"),
                "Put several lines in one.",
            );
        } else if let Some(extra) = names.get(most) {
            let message = if is_histogram {
                "A histogram shows one variable".into()
            } else {
                format!("A plot has at most {MOST_LINES} lines, and this has {}", names.len())
            };
            self.refuse(extra.span, message, "Give the rest a plot of their own.");
        } else {
            let lines: Vec<Plotted> = names
                .iter()
                .filter_map(|&name| {
                    if self.is_world() {
                        self.worlds_metric(name, is_histogram)
                    } else {
                        self.plotted(name, is_histogram)
                    }
                })
                .collect();
            let title =
                Some(title.text.trim()).filter(|it| !it.is_empty()).or(names.first().map(|it| it.text));
            if let Some(title) = title.filter(|_| !lines.is_empty()) {
                self.outline.plots.push(Plot { title: title.into(), lines, is_histogram });
            }
        }
    }

    fn worlds_metric(&mut self, Name { text, span }: Name, is_histogram: bool) -> Option<Plotted> {
        let metrics = &self.outline.world.metrics;
        let fits = |metric: &&Metric| !is_histogram || matches!(metric.measure, Measure::Mean(..));
        let problem = match metrics.iter().position(|metric| metric.key == text) {
            Some(index) if fits(&&metrics[index]) => return Some(Plotted::Metric(index)),
            Some(_) => Diagnostic::error(span, format!("`{text}` is one number, and a histogram needs many"))
                .hint("Name a kind's variable, as in `rabbits.energy`."),
            None => {
                let problem =
                    Diagnostic::error(span, format!("There is no metric `{}`", source::shorten(text)));
                let keys = metrics.iter().filter(fits).map(|it| it.key.as_str());
                match keys.clone().find(|key| key.rsplit('.').next() == Some(text)) {
                    Some(key) => problem.hint(format!("Did you mean `{key}`?")).fix(span, key),
                    None => self.suggest(
                        problem,
                        text,
                        keys,
                        "Name a kind, `KIND.VARIABLE`, a `var`, a `tally` or a `metric`.",
                    ),
                }
            }
        };
        self.problems.push(problem);
        None
    }

    fn plotted(&mut self, Name { text, span }: Name, is_histogram: bool) -> Option<Plotted> {
        let within = text.strip_prefix(&self.world.species).and_then(|rest| rest.strip_prefix(".own."));
        let metric = self.world.metrics.iter().position(|metric| metric.name == text);
        let error = |message: String, hint: &str| Diagnostic::error(span, message).hint(hint);
        let keep = format!("Keep it in a variable, with `seen = {text}` under `each tick:`, and plot that.");
        let problem = match (self.meaning(within.unwrap_or(text)), metric) {
            (Some(Meaning::Broken), _) => return None,
            (Some(Meaning::Variable(_, index)), _) if self.outline.members.variables[index].is_metric() => {
                return Some(Plotted::Variable(index));
            }
            (Some(Meaning::Variable(..)), _) => error(
                format!("`{text}` is more than one number"),
                "Keep the number to plot in a variable of its own.",
            ),
            (_, Some(metric)) if !is_histogram => return Some(Plotted::Metric(metric)),
            (Some(_), _) | (_, Some(_)) => error(format!("`{text}` is not a variable"), &keep),
            (None, None) => {
                let own = self.outline.members.variables.iter().map(|it| it.name.as_str());
                let names = own.chain(self.world.metrics.iter().map(|it| it.name.as_str()));
                let problem = Diagnostic::error(
                    span,
                    format!("There is no variable or metric `{}`", source::shorten(text)),
                );
                self.suggest(problem, text, names, "Declare it with `var`.")
            }
        };
        self.problems.push(problem);
        None
    }
}
