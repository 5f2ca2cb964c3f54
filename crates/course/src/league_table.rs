//! A league's results: the table, the grid of who beat whom, and each match.

use crate::league::{Entrant, League, Placed};
use crate::standings::{MOST_RIVALS, share_of};
use report::number::for_people;
use report::table::{Cell, Table};
use report::{Block, Report};
use serde::Serialize;

/// More would not fit a screen.
const MOST_IN_GRID: usize = 60;

const METHOD: &str = "A win is worth 1 and a draw a half, and points are a percentage of those played for. Two entries are too close \
    to call where their intervals overlap.";

/// Everyone who has a place, best first, and the points that each of the first few took from each.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CrossTable {
    pub ranks: Vec<usize>,
    pub names: Vec<String>,
    /// In percent. Two who did not meet have none.
    pub points: Vec<Vec<Option<f64>>>,
}

/// A match that can be watched.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Game {
    pub seed: u32,
    /// These three are in the order of the seats.
    pub seats: [String; 2],
    pub names: [String; 2],
    pub scores: [Option<f64>; 2],
    pub link: String,
}

/// Its title, and its cell for one who has a place.
type Column<'a> = (&'a str, &'a dyn Fn(&Placed) -> Cell);

fn percent(share: f64) -> f64 {
    (share * 1000.0).round() / 10.0
}

impl League {
    fn name(&self, entrant: &Entrant, hides_names: bool) -> String {
        match &entrant.entry {
            _ if !hides_names || entrant.row.is_none() => entrant.label.clone(),
            Ok(entry) => self.matches.entries[*entry].code(),
            Err(_) => "(hidden)".into(),
        }
    }

    pub fn summary(&self, hides_names: bool) -> String {
        let (matches, field) = (&self.matches, self.field());
        let (broken, first) = (self.entrants.len() - field, matches.batch.first_seed);
        let whom = if self.is_sampled() {
            format!("{MOST_RIVALS} others, drawn by the seed,")
        } else {
            "every other".into()
        };
        let mut summary = format!("{}. Entries: {field}, and {broken} that cannot play.", self.lesson.name());
        summary += &match field {
            ..2 => " It takes two to play.".into(),
            _ => format!(
                " Each meets {whom} on seeds {first} to {}. {}",
                first.wrapping_add(matches.batch.trials - 1),
                matches.tournament.rule()
            ),
        };
        if !matches.is_done() {
            summary += " Nobody has a place until all the matches have been played.";
        }
        if matches.mishaps > 0 {
            summary += &format!(
                " The world's own text stopped {} matches, which count as they then stood.",
                matches.mishaps
            );
        }
        if hides_names { summary } else { summary + &self.list.headings_remark() }
    }

    /// Those with a place, and then those with none.
    fn lines(&self) -> Vec<(&Entrant, Option<Placed<'_>>)> {
        let placings = self.placings();
        let unplaced = self.entrants.iter().filter(|it| placings.is_empty() || it.entry.is_err());
        let unplaced: Vec<_> = unplaced.map(|entrant| (entrant, None)).collect();
        placings.into_iter().map(|it| (it.entrant, Some(it))).chain(unplaced).collect()
    }

    fn note(entrant: &Entrant, placed: Option<&Placed>, hides_names: bool) -> Cell {
        // A reason may quote a name, or a file's.
        let reason = entrant
            .entry
            .clone()
            .err()
            .map(|reason| if hides_names { "It cannot play.".into() } else { reason });
        let faulty = placed.map(|it| it.standing.faulty).filter(|&count| count > 0.0);
        let faults = faulty.map(|count| format!("It had faults in {} matches.", for_people(count.ceil())));
        let remarks = entrant.remarks.iter().filter(|_| !hides_names).cloned();
        reason.into_iter().chain(faults).chain(remarks).collect::<Vec<_>>().join(" ").into()
    }

    /// `columns` are those between `points` and `note`.
    fn sheet(&self, columns: &[Column], hides_names: bool) -> Table {
        let names = columns.iter().map(|(name, _)| *name);
        let mut table = Table::new(["rank", "student", "points"].into_iter().chain(names).chain(["note"]));
        for (entrant, placed) in self.lines() {
            let cell = |read: &dyn Fn(&Placed) -> Cell| placed.as_ref().map_or(Cell::Empty, read);
            let first = [
                cell(&|it| it.rank.into()),
                self.name(entrant, hides_names).into(),
                cell(&|it| percent(it.standing.share).into()),
            ];
            let note = Self::note(entrant, placed.as_ref(), hides_names);
            table.push(first.into_iter().chain(columns.iter().map(|(_, read)| cell(read))).chain([note]));
        }
        table
    }

    pub fn report(&self, hides_names: bool) -> Report {
        let places = |it: &Placed| match it.ranks {
            [best, worst] if best == worst => "no".into(),
            [best, worst] => format!("places {best} to {worst}").into(),
        };
        let columns: [Column; 5] = [
            ("95% interval", &|it| {
                it.standing.interval.map(|end| format!("{:.1}", percent(end))).join(" to ").into()
            }),
            ("too close to call", &places),
            ("won", &|it| it.standing.won.into()),
            ("drawn", &|it| it.standing.drawn.into()),
            ("lost", &|it| it.standing.lost.into()),
        ];
        vec![
            Block::Text(self.summary(hides_names)),
            Block::Table(self.sheet(&columns, hides_names)),
            Block::Text(METHOD.into()),
        ]
    }

    /// With every column of the class list, unless names are hidden.
    pub fn table(&self, hides_names: bool) -> Table {
        let columns: [Column; 10] = [
            ("points_low", &|it| percent(it.standing.interval[0]).into()),
            ("points_high", &|it| percent(it.standing.interval[1]).into()),
            ("best_rank", &|it| it.ranks[0].into()),
            ("worst_rank", &|it| it.ranks[1].into()),
            ("won", &|it| it.standing.won.into()),
            ("drawn", &|it| it.standing.drawn.into()),
            ("lost", &|it| it.standing.lost.into()),
            ("faulty_matches", &|it| it.standing.faulty.into()),
            ("code", &|it| self.matches.entries[it.entry].code().into()),
            ("copies", &|it| it.copies.into()),
        ];
        let (mut table, lines) = (self.sheet(&columns, hides_names), self.lines());
        table.add_column("first_seed", vec![self.matches.batch.first_seed.into(); lines.len()]);
        table.add_column("lesson", vec![self.lesson.name().into(); lines.len()]);
        if !hides_names {
            self.list.add_own_columns(
                &mut table,
                lines.iter().map(|(entrant, _)| Some(&self.list.students[entrant.row?])),
            );
        }
        table
    }

    pub fn grid(&self, hides_names: bool) -> CrossTable {
        let placings = self.placings();
        let shown = || placings.iter().take(MOST_IN_GRID).enumerate();
        let row = |(row, own): (usize, &Placed)| {
            let cell = |(column, rival): (usize, &Placed)| {
                share_of(self.matches.between(own.entry, rival.entry)).filter(|_| row != column)
            };
            shown().map(|rival| cell(rival).map(percent)).collect()
        };
        CrossTable {
            ranks: placings.iter().map(|it| it.rank).collect(),
            names: placings.iter().map(|it| self.name(it.entrant, hides_names)).collect(),
            points: shown().map(row).collect(),
        }
    }

    /// The matches between two, by their places in the grid.
    pub fn games(&self, pair: [usize; 2], hides_names: bool) -> Vec<Game> {
        let placings = self.placings();
        match pair.map(|place| placings.get(place)) {
            [Some(own), Some(rival)] if pair[0] != pair[1] => {
                self.games_of(own, rival, hides_names).collect()
            }
            _ => vec![],
        }
    }

    fn games_of<'a>(
        &'a self,
        own: &'a Placed,
        rival: &'a Placed,
        hides_names: bool,
    ) -> impl Iterator<Item = Game> + 'a {
        self.matches.between(own.entry, rival.entry).map(move |played| {
            let mut names = [own, rival].map(|it| self.name(it.entrant, hides_names));
            let mut scores = played.scores;
            names.swap(0, played.seat);
            scores.swap(0, played.seat);
            let seats = [0, 1].map(|seat| self.matches.tournament.seat_name(seat).into());
            Game {
                seed: played.seed,
                seats,
                names,
                scores,
                link: self.matches.link(own.entry, rival.entry, played),
            }
        })
    }

    /// Hands on a row for each match that two students played. Its link goes under `base`.
    pub fn each_match(
        &self,
        base: &str,
        hides_names: bool,
        mut take: impl FnMut([Cell; 6]) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        let mut placings = self.placings();
        if self.is_sampled() {
            // Whom an entry met is drawn for all its copies together.
            placings.dedup_by_key(|it| it.entry);
        }
        for (place, own) in placings.iter().enumerate() {
            for game in placings[place + 1..].iter().flat_map(|rival| self.games_of(own, rival, hides_names))
            {
                let ([first, second], [for_first, for_second]) =
                    (game.names.map(Cell::from), game.scores.map(Cell::from));
                take([
                    first,
                    second,
                    game.seed.into(),
                    for_first,
                    for_second,
                    format!("{base}{}", game.link).into(),
                ])?;
            }
        }
        Ok(())
    }
}

impl CrossTable {
    /// A column for each rival, under their row's number.
    pub fn table(&self) -> Table {
        let numbers = (1..=self.points.len()).map(|number| number.to_string());
        let mut table = Table::new(["points taken from".to_string()].into_iter().chain(numbers));
        for (number, (name, points)) in (1..).zip(self.names.iter().zip(&self.points)) {
            table.push(
                [format!("{number}. {name}").into()]
                    .into_iter()
                    .chain(points.iter().map(|it| it.map(f64::round).into())),
            );
        }
        table
    }
}
