//! The tables of two runs, A and B, as one.

use crate::table::{Cell, Table};
use std::collections::BTreeMap;

/// Matches rows by their first `keys` cells. Each other column becomes `_A`, `_B` and `_difference`, which is
/// B − A. A column that only one has keeps its side's name.
pub fn side_by_side([a, b]: [Table; 2], keys: usize) -> Table {
    let mut rows: Vec<[Option<&[Cell]>; 2]> = vec![];
    let mut places = BTreeMap::new();
    for (side, table) in [&a, &b].into_iter().enumerate() {
        for row in &table.rows {
            let key: Vec<String> =
                row[..keys].iter().map(|cell| serde_json::Value::from(cell).to_string()).collect();
            let place = *places.entry(key).or_insert_with(|| {
                rows.push([None; 2]);
                rows.len() - 1
            });
            rows[place][side] = Some(row);
        }
    }
    let mut joined = Table::new(&b.columns[..keys]);
    joined.rows = rows.iter().filter_map(|[a, b]| Some(a.or(*b)?[..keys].to_vec())).collect();
    let only_in_a = a.columns.iter().filter(|name| !b.columns.contains(name));
    for name in b.columns[keys..].iter().chain(only_in_a) {
        let [in_a, in_b] = [(0, &a), (1, &b)].map(|(side, table)| {
            let column = table.columns.iter().position(|it| it == name)?;
            Some(
                rows.iter()
                    .map(|row| row[side].map_or(Cell::Empty, |row| row[column].clone()))
                    .collect::<Vec<_>>(),
            )
        });
        let difference = |(a, b): (&Cell, &Cell)| Cell::from(a.number().zip(b.number()).map(|(a, b)| b - a));
        let differences =
            in_a.as_ref().zip(in_b.as_ref()).map(|(a, b)| a.iter().zip(b).map(difference).collect());
        for (suffix, cells) in [("A", in_a), ("B", in_b), ("difference", differences)] {
            if let Some(cells) = cells {
                joined.add_column(format!("{name}_{suffix}"), cells);
            }
        }
    }
    joined
}

/// A's rows and then B's, with a column that says whose each is.
pub fn one_above_the_other([a, b]: [Table; 2]) -> Table {
    let sides = [("A", a.rows.len()), ("B", b.rows.len())];
    let only_in_a = a.columns.iter().filter(|name| !b.columns.contains(name));
    let mut joined = Table::new(b.columns.iter().chain(only_in_a));
    for table in [&a, &b] {
        let places: Vec<_> =
            joined.columns.iter().map(|name| table.columns.iter().position(|it| it == name)).collect();
        for row in &table.rows {
            joined.push(places.iter().map(|place| place.map_or(Cell::Empty, |place| row[place].clone())));
        }
    }
    joined.add_column("side", sides.into_iter().flat_map(|(name, count)| vec![name.into(); count]));
    joined
}
