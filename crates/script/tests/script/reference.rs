//! The compiled code against a plain evaluator, which shares nothing with the compiler.

use crate::programs::{Author, Def, Expr, Group, Statement};
use crate::toy::{GAIN, LEVEL, TICK, analyse, draw, run};
use proptest::test_runner::{RngAlgorithm, TestRng};
use script::Exit;
use std::collections::BTreeMap;

/// One number, or a vector's two. A truth is 1 or 0.
type Value = Vec<f64>;

enum Stop {
    Return(Value),
    Fault,
}

struct Evaluator<'a> {
    defs: &'a [Def],
    variables: BTreeMap<String, Value>,
    locals: BTreeMap<String, Value>,
    draws: u32,
}

fn checked(numbers: &[f64]) -> Result<(), Stop> {
    if numbers.iter().any(|it| it.is_nan()) { Err(Stop::Fault) } else { Ok(()) }
}

fn least(a: f64, b: f64) -> f64 {
    if a.is_nan() || b < a { b } else { a }
}

fn arithmetic(a: &[f64], operator: &str, b: &[f64]) -> Value {
    let one = |a: f64, b: f64| match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "^" => libm::pow(a, b),
        _ if a % b == 0.0 => 0f64.copysign(b),
        _ if (a % b < 0.0) == (b < 0.0) => a % b,
        _ => a % b + b,
    };
    (0..a.len().max(b.len())).map(|part| one(a[part % a.len()], b[part % b.len()])).collect()
}

impl Evaluator<'_> {
    fn random(&mut self, from: f64, to: f64) -> f64 {
        self.draws += 1;
        let value = from + (to - from) * draw(self.draws);
        if value == to && value.is_finite() { from } else { value }
    }

    fn number(&mut self, expr: &Expr) -> Result<f64, Stop> {
        Ok(self.value(expr)?[0])
    }

    fn index(&mut self, expr: &Expr) -> Result<usize, Stop> {
        let index = self.number(expr)?;
        [0.0, 1.0, 2.0].iter().position(|&it| it == index).ok_or(Stop::Fault)
    }

    /// `visit` says whether to go on.
    fn each(
        &mut self,
        group: &Group,
        mut visit: impl FnMut(&mut Self, f64) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let count = self.number(&group.count)?;
        checked(&[count])?;
        for member in (0..count as u32).map(f64::from) {
            self.locals.insert(group.member.clone(), vec![member]);
            if group.condition.as_ref().map_or(Ok(1.0), |it| self.number(it))? != 0.0 && !visit(self, member)?
            {
                break;
            }
        }
        Ok(())
    }

    fn gather(&mut self, name: &str, item: Option<&Expr>, group: &Group) -> Result<Value, Stop> {
        let (mut items, mut chosen, mut greatest) = (vec![], None, None);
        self.each(group, |it, member| {
            let value = item.map_or(Ok(vec![member]), |item| it.value(item))?;
            if name == "best" {
                checked(&value)?;
            }
            if name == "best" && Some(value[0]) > greatest
                || name == "one_of" && it.random(0.0, items.len() as f64 + 1.0) < 1.0
            {
                (chosen, greatest) = (Some(member), Some(value[0]));
            }
            items.push(value);
            Ok(name != "any")
        })?;
        // Over nobody, one part stands for both of a vector's.
        let sum = items
            .iter()
            .fold(vec![0.0; items.first().map_or(1, Vec::len)], |sum, item| arithmetic(&sum, "+", item));
        Ok(match name {
            "count" | "any" => vec![items.len() as f64],
            "sum" => sum,
            "mean" => arithmetic(&sum, "/", &[items.len() as f64]),
            "min" => vec![items.iter().fold(f64::INFINITY, |a, b| least(a, b[0]))],
            "max" => vec![-items.iter().fold(f64::INFINITY, |a, b| least(a, -b[0]))],
            _ => vec![chosen.ok_or(Stop::Fault)?],
        })
    }

    fn call(&mut self, name: &str, arguments: Vec<Value>) -> Result<Value, Stop> {
        if let Some(def) = self.defs.iter().find(|def| def.name == name) {
            let own = ["p", "ok", "w"].map(String::from).into_iter().zip(arguments).collect();
            let outer = std::mem::replace(&mut self.locals, own);
            let Err(Stop::Return(value)) = self.block(&def.body) else { return Err(Stop::Fault) };
            self.locals = outer;
            return Ok(value);
        }
        let parts = |index: usize| [arguments[index][0], *arguments[index].last().unwrap()];
        let dot = |[a, b]: [f64; 2], [c, d]: [f64; 2]| a * c + b * d;
        let numbers: Vec<f64> = arguments.iter().map(|it| it[0]).collect();
        Ok(match (name, &numbers[..]) {
            ("abs", [x]) => vec![x.abs()],
            ("floor", [x]) => vec![x.floor()],
            ("sin", &[x]) => vec![libm::sin(x)],
            ("min", &[a, b, c]) => vec![least(least(a, b), c)],
            ("max", [a, b]) => vec![-least(-a, -b)],
            ("clamp", &[x, low, high]) => {
                let raised = if x < low { low } else { x };
                vec![if raised > high { high } else { raised }]
            }
            ("random", []) => vec![self.random(0.0, 1.0)],
            ("random", &[from, to]) => vec![self.random(from, to)],
            ("chance", &[share]) => {
                let drawn = self.random(0.0, 1.0);
                checked(&[share]).map(|()| vec![f64::from(drawn < share)])?
            }
            ("vec", _) => numbers,
            ("polar", &[length, angle]) => vec![length * libm::cos(angle), length * libm::sin(angle)],
            ("dot", _) => vec![dot(parts(0), parts(1))],
            ("length", _) => vec![dot(parts(0), parts(0)).sqrt()],
            _ => match dot(parts(0), parts(0)).sqrt() {
                0.0 => vec![0.0; 2],
                length => arithmetic(&parts(0), "/", &[length]),
            },
        })
    }

    fn compare(&mut self, left: &Expr, operator: &str, right: &Expr) -> Result<bool, Stop> {
        let (a, b) = (self.value(left)?, self.value(right)?);
        checked(&[a.as_slice(), &b].concat())?;
        // Vectors are told apart by the first part in which they differ.
        let (a, b) = if a[0] == b[0] { (a[a.len() - 1], b[b.len() - 1]) } else { (a[0], b[0]) };
        Ok(match operator {
            "<" => a < b,
            "<=" => a <= b,
            ">" => a > b,
            ">=" => a >= b,
            "==" => a == b,
            _ => a != b,
        })
    }

    fn value(&mut self, expr: &Expr) -> Result<Value, Stop> {
        let one = match expr {
            Expr::Word(word) if let Some(value) = self.locals.get(word).or(self.variables.get(word)) => {
                return Ok(value.clone());
            }
            Expr::Word(word) => match word.as_str() {
                "true" | "s_near" => 1.0,
                "false" => 0.0,
                "s_level" => LEVEL,
                "gain" => GAIN,
                "tick" => TICK,
                "pi" => std::f64::consts::PI,
                number => number.parse().unwrap(),
            },
            Expr::Element(index) => self.index(index).map(|index| self.variables["q"][index])?,
            Expr::Part(vector, part) => {
                self.value(vector).map(|it| if *part == "x" { it[0] } else { it[it.len() - 1] })?
            }
            Expr::Prefix("-", operand) => return Ok(self.value(operand)?.iter().map(|it| -it).collect()),
            Expr::Prefix(_, operand) => 1.0 - self.number(operand)?,
            Expr::Infix(left, word @ ("and" | "or"), right) => match self.number(left)? {
                first if (first == 1.0) == (*word == "or") => first,
                _ => self.number(right)?,
            },
            Expr::Infix(left, operator, right) if operator.contains(['<', '>', '=']) => {
                self.compare(left, operator, right)?.into()
            }
            Expr::Infix(left, operator, right) => {
                return Ok(arithmetic(&self.value(left)?, operator, &self.value(right)?));
            }
            Expr::Choice(parts) => {
                return self
                    .number(&parts[0])
                    .and_then(|holds| self.value(&parts[if holds == 1.0 { 1 } else { 2 }]));
            }
            Expr::Call(name, arguments) => {
                let arguments = arguments.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?;
                return self.call(name, arguments);
            }
            Expr::Gather(name, item, group) => return self.gather(name, item.as_deref(), group),
        };
        Ok(vec![one])
    }

    fn assign(&mut self, target: &Expr, operator: &str, value: &Expr) -> Result<(), Stop> {
        let operator = operator.trim_end_matches('=');
        if let Expr::Element(index) = target {
            let (index, new) = if operator.is_empty() {
                let new = self.number(value)?;
                (self.index(index)?, new)
            } else {
                let index = self.index(index)?;
                (index, arithmetic(&[self.variables["q"][index]], operator, &self.value(value)?)[0])
            };
            checked(&[new])?;
            self.variables.get_mut("q").unwrap()[index] = new;
            return Ok(());
        }
        let (Expr::Word(name), old) = (target, self.value(target)?) else { unreachable!() };
        let given = self.value(value)?;
        let new = if operator.is_empty() { given } else { arithmetic(&old, operator, &given) };
        match self.variables.get_mut(name) {
            Some(parts) => {
                checked(&new)?;
                *parts = new.into_iter().cycle().take(parts.len()).collect();
            }
            None => drop(self.locals.insert(name.clone(), new)),
        }
        Ok(())
    }

    fn block(&mut self, statements: &[Statement]) -> Result<(), Stop> {
        'statements: for statement in statements {
            match statement {
                Statement::Let(name, value) => {
                    let value = self.value(value)?;
                    self.locals.insert(name.clone(), value);
                }
                Statement::Assign(target, operator, value) => self.assign(target, operator, value)?,
                Statement::For(group, body) => self.each(group, |it, _| it.block(body).map(|()| true))?,
                Statement::Return(value) => return Err(Stop::Return(self.value(value)?)),
                Statement::If(branches, otherwise) => {
                    for (condition, body) in branches {
                        if self.number(condition)? == 1.0 {
                            self.block(body)?;
                            continue 'statements;
                        }
                    }
                    self.block(otherwise)?;
                }
            }
        }
        Ok(())
    }
}

#[test]
fn compiled_code_does_what_a_plain_evaluator_does_watched_or_not_and_however_laid_out() {
    let (mut rng, mut faults) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
    for _ in 0..3000 {
        let program = Author::program(&mut rng);
        let variables = [
            ("a", vec![1.5]),
            ("b", vec![-2.0]),
            ("t", vec![1.0]),
            ("v", vec![3.0, 4.0]),
            ("q", vec![0.5, 2.0, 1.0]),
        ];
        let by_name = variables.clone().map(|(name, value)| (name.to_string(), value)).into();
        let mut evaluator =
            Evaluator { defs: &program.defs, variables: by_name, locals: BTreeMap::new(), draws: 0 };
        let has_fault = evaluator.block(&program.each_tick).is_err();
        let expected: Vec<u64> = variables
            .iter()
            .flat_map(|(name, _)| &evaluator.variables[*name])
            .map(|it| it.to_bits())
            .collect();
        faults += u32::from(has_fault);

        let (text, analysis) = (program.text(), analyse(&program.text()));
        let runs = [false, true].map(|is_watched| run(&analysis, is_watched));
        for (toy, exit) in &runs {
            let bits: Vec<u64> = toy.numbers.iter().map(|it| it.to_bits()).collect();
            assert_eq!(
                (bits, toy.draws, *exit != Exit::Done),
                (expected.clone(), evaluator.draws, has_fault),
                "{text}"
            );
        }
        // As text, since a fault may hold a NaN.
        let [plain, watched] = runs.each_ref().map(|(toy, exit)| format!("{exit:?} after {}", toy.steps));
        assert_eq!(plain, watched, "{text}");
        assert!(runs[0].0.steps as f64 <= analysis.program.as_ref().unwrap().most_steps, "{text}");
        let tidy = analyse(&script::format(&text, script::Dialect::Behaviours).unwrap());
        assert!(tidy.runs_like(&analysis) && tidy.fingerprint() == analysis.fingerprint(), "{text}");
    }
    assert!((100..1500).contains(&faults), "{faults} programs had a fault");
}
