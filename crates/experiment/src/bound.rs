//! A comparison of something named with a number, as a user writes it: `dead<=0`.

use scenario::Result;
use sim::settings::parse_number;

type Relation = fn(&f64, &f64) -> bool;

/// Longer ones first.
const SIGNS: [(&str, Relation); 8] = [
    ("<=", f64::le),
    (">=", f64::ge),
    ("==", f64::eq),
    ("≤", f64::le),
    ("≥", f64::ge),
    ("<", f64::lt),
    (">", f64::gt),
    ("=", f64::eq),
];

#[derive(Clone, Debug)]
pub struct Bound {
    pub key: String,
    sign: &'static str,
    test: Relation,
    number: f64,
}

impl Bound {
    /// There is none if the text does not have that form.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let split = |&(sign, test): &(&'static str, Relation)| Some((text.split_once(sign)?, sign, test));
        let Some(((key, number), sign, test)) = SIGNS.iter().find_map(split) else { return Ok(None) };
        Ok(parse_number(number.trim(), false)?.map(|number| Self {
            key: key.trim().into(),
            sign,
            test,
            number,
        }))
    }

    pub fn is_met(&self, value: Option<f64>) -> bool {
        value.is_some_and(|value| (self.test)(&value, &self.number))
    }

    /// In proportion to the number, where that is large.
    pub(crate) fn shortfall(&self, value: Option<f64>) -> f64 {
        match value {
            _ if self.is_met(value) => 0.0,
            Some(value) => ((value - self.number).abs() / self.number.abs().max(1.0)).max(f64::MIN_POSITIVE),
            None => f64::INFINITY,
        }
    }
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}{}", self.key, self.sign, self.number)
    }
}
