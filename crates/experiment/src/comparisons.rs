//! A sweep's tests. Conditions share their seeds, so each test is of the differences seed by seed.

use crate::grid::Grid;
use crate::layout::Layout;
use crate::mishaps::{self, Mishaps};
use crate::stats::{Summary, Test, holm, paired};
use crate::{Batch, LENGTH, ReportOptions, tidy};
use report::number::interval;
use report::table::{Cell, Table};

/// Where mishaps befell more than this share, the two means are not of the same thing.
const MOST_MISHAPS: f64 = 0.2;

struct Comparison {
    conditions: [usize; 2],
    difference: Option<f64>,
    /// Or the whole verdict, where there can be no test.
    test: Result<Test, String>,
    /// The mishaps on both sides, as they follow the verdict.
    account: String,
}

/// Along the tested factor, at each level of the others.
pub fn table(
    &Layout { grid, tested, .. }: &Layout,
    batch: &Batch,
    key: &str,
    mishaps: &[Mishaps],
    analysis: &ReportOptions,
) -> Table {
    let names = tidy::names(&grid.labels());
    let pair = |b: usize| {
        let level = grid.index(b, tested);
        (level > 0).then(|| [b - grid.stride(tested) * if analysis.stepwise { 1 } else { level }, b])
    };
    let pairs = (0..grid.size()).filter_map(pair);
    let comparer = Comparer { grid, tested, batch, key, mishaps, names: &names, level: analysis.level() };
    let comparisons: Vec<Comparison> = pairs.filter_map(|pair| comparer.compare(pair)).collect();
    let p_values: Vec<_> = comparisons.iter().map(|it| it.test.as_ref().ok().map(|test| test.p)).collect();
    let mut table = Table::new([
        "condition",
        "against",
        "difference",
        &analysis.interval_name(),
        "p",
        "Holm p",
        "verdict",
    ]);
    for ((comparison, adjusted), p) in comparisons.into_iter().zip(holm(&p_values)).zip(&p_values) {
        let Comparison { conditions: [a, b], difference, test, account } = comparison;
        let range = test.as_ref().ok().zip(difference).map(|(test, centre)| interval(centre, test.margin));
        let verdict = test.err().unwrap_or_else(|| match difference {
            _ if adjusted >= Some(1.0 - analysis.level()) => "no clear difference".into(),
            Some(0.0..) => "higher".into(),
            _ => "lower".into(),
        });
        table.push([
            names[b].as_str().into(),
            names[a].as_str().into(),
            difference.into(),
            range.map_or(Cell::Empty, Cell::from),
            (*p).into(),
            adjusted.into(),
            (verdict + &account).into(),
        ]);
    }
    let differences: Vec<_> = table.rows.iter().map(|row| row[2].number()).collect();
    Table { rows: analysis.sort(table.rows, differences), ..table }
}

pub fn method(analysis: &ReportOptions) -> String {
    format!(
        "Two-tailed paired t-tests, seed by seed. Verdicts are at the {}% level, from p-values adjusted by Holm's method for the number of tests. Intervals are not adjusted.",
        analysis.confidence
    )
}

struct Comparer<'a> {
    grid: &'a Grid,
    tested: usize,
    batch: &'a Batch,
    key: &'a str,
    mishaps: &'a [Mishaps],
    names: &'a [String],
    level: f64,
}

impl Comparer<'_> {
    /// There is none until the two have a seed in common.
    fn compare(&self, conditions @ [a, b]: [usize; 2]) -> Option<Comparison> {
        let (pairs, model) = (self.batch.pairs(a, b), &self.batch.conditions[a].model);
        pairs.clone().next()?;
        let differences: Vec<f64> =
            pairs.clone().filter_map(|[a, b]| Some(b.last(self.key)? - a.last(self.key)?)).collect();
        let differences = Summary::of(&differences);
        let is_spoilt = conditions.iter().any(|&it| self.mishaps[it].share > MOST_MISHAPS)
            && !mishaps::are_measured_by(self.key, model);
        // A count of deaths says all that there is to say of them. A run's length does not say what ended it.
        let needs_account = self.key == LENGTH.0 || !mishaps::are_measured_by(self.key, model);
        let account = if needs_account { self.account([b, a]) } else { None };
        let (test, link) = match differences {
            _ if pairs.clone().all(|[a, b]| a.is_like(&b, self.key)) => {
                (Err(self.sameness(conditions)), "; ")
            }
            Some(differences) if !is_spoilt => {
                (paired(&differences, self.level).map_err(String::from), ", but ")
            }
            _ => (Err("not comparable".into()), ": "),
        };
        let account = account.map_or(String::new(), |account| format!("{link}{account}"));
        Some(Comparison { conditions, difference: differences.map(|it| it.mean), test, account })
    }

    fn account(&self, conditions: [usize; 2]) -> Option<String> {
        let unlucky = conditions.into_iter().filter(|&it| !self.mishaps[it].account.is_empty());
        let clauses: Vec<String> = unlucky
            .map(|it| format!("with {}, {}", self.names[it], self.mishaps[it].account.join(" and ")))
            .collect();
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }

    fn sameness(&self, conditions: [usize; 2]) -> String {
        let key = &self.grid.factors[self.tested].key;
        match conditions.map(|it| self.batch.conditions[it].settings.idleness(key)) {
            [Some(_), Some(cause)] => {
                format!("identical trial for trial, as {key} has no effect {}", cause.replace('`', ""))
            }
            _ => "identical trial for trial".into(),
        }
    }
}
