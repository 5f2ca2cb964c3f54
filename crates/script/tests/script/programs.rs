//! Random programs as trees, and their text with no more brackets than the manual's precedence needs.

use proptest::prelude::{Rng, RngExt};

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Number,
    Truth,
    Vector,
}

pub enum Expr {
    Word(String),
    Element(Box<Expr>),
    Prefix(&'static str, Box<Expr>),
    Infix(Box<Expr>, &'static str, Box<Expr>),
    Part(Box<Expr>, &'static str),
    /// The condition, then the two values.
    Choice(Box<[Expr; 3]>),
    Call(String, Vec<Expr>),
    Gather(&'static str, Option<Box<Expr>>, Box<Group>),
}

pub struct Group {
    pub member: String,
    pub count: Expr,
    pub condition: Option<Expr>,
}

pub enum Statement {
    Let(String, Expr),
    Assign(Expr, &'static str, Expr),
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    For(Group, Vec<Statement>),
    Return(Expr),
}

pub struct Def {
    pub name: String,
    pub result: Type,
    /// Its parameters are always `p`, `ok: truth` and `w: vector`.
    pub body: Vec<Statement>,
}

pub struct Program {
    pub defs: Vec<Def>,
    pub each_tick: Vec<Statement>,
}

pub const VARIABLES: &str = "var a = 1.5\nvar b = -2\nvar t = true\nvar v = vec(3, 4)\nvar q = [0.5, 2, 1]\n";
const TYPES: [Type; 3] = [Type::Number, Type::Truth, Type::Vector];

pub struct Author<R> {
    rng: R,
    /// Those that can be assigned.
    names: Vec<(String, Type)>,
    defs: Vec<Def>,
    made: usize,
}

impl<R: Rng> Author<R> {
    pub fn program(rng: R) -> Program {
        let names = [("a", Type::Number), ("b", Type::Number), ("t", Type::Truth), ("v", Type::Vector)];
        let mut author =
            Self { rng, names: names.map(|(name, ty)| (name.into(), ty)).into(), defs: vec![], made: 0 };
        for _ in 0..author.below(4) {
            let (name, result) = (author.fresh("f"), author.pick(&TYPES));
            author.names.extend(["p", "ok", "w"].map(String::from).into_iter().zip(TYPES));
            let mut body = author.block(1, Some(result));
            body.push(Statement::Return(author.expr(result, 2)));
            author.names.truncate(names.len());
            author.defs.push(Def { name, result, body });
        }
        Program { each_tick: author.block(2, None), defs: author.defs }
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.random_range(0..count)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn fresh(&mut self, letter: &str) -> String {
        self.made += 1;
        format!("{letter}{}", self.made)
    }

    fn name(&mut self, ty: Type) -> Expr {
        let names: Vec<String> = self.names.iter().filter(|it| it.1 == ty).map(|it| it.0.clone()).collect();
        Expr::Word(self.pick(&names))
    }

    fn block(&mut self, depth: usize, result: Option<Type>) -> Vec<Statement> {
        let known = self.names.len();
        let block = (0..=self.below(4)).map(|_| self.statement(depth, result)).collect();
        self.names.truncate(known);
        block
    }

    fn statement(&mut self, depth: usize, result: Option<Type>) -> Statement {
        let ty = self.pick(&TYPES);
        match self.below(if depth == 0 { 5 } else { 8 }) {
            0 => {
                let (name, value) = (self.fresh("x"), self.expr(ty, 3));
                self.names.push((name.clone(), ty));
                Statement::Let(name, value)
            }
            1 => {
                Statement::Assign(self.element(2), self.pick(&["=", "+=", "*="]), self.expr(Type::Number, 3))
            }
            2 => Statement::Assign(
                self.name(Type::Number),
                self.pick(&["+=", "-=", "*=", "/="]),
                self.expr(Type::Number, 3),
            ),
            3 | 4 => Statement::Assign(self.name(ty), "=", self.expr(ty, 3)),
            5 => {
                let (group, body) = self.group(2, |it| it.block(depth - 1, result));
                Statement::For(group, body)
            }
            choice => {
                let branches = (0..=self.below(2))
                    .map(|_| (self.expr(Type::Truth, 2), self.block(depth - 1, result)))
                    .collect();
                let leaving = result.map(|ty| Statement::Return(self.expr(ty, 1)));
                Statement::If(
                    branches,
                    if choice == 6 { self.block(depth - 1, result) } else { leaving.into_iter().collect() },
                )
            }
        }
    }

    fn group<T>(&mut self, depth: usize, inside: impl FnOnce(&mut Self) -> T) -> (Group, T) {
        let (member, count) = (self.fresh("i"), self.small(depth, 4));
        self.names.push((member.clone(), Type::Number));
        let condition = (self.below(3) == 0).then(|| self.expr(Type::Truth, depth));
        let made = inside(self);
        self.names.pop();
        (Group { member, count, condition }, made)
    }

    /// A whole number under `count`.
    fn small(&mut self, depth: usize, count: usize) -> Expr {
        match self.below(2) {
            0 => Expr::Word((count - 1 - self.below(2)).to_string()),
            _ => Expr::Infix(
                Expr::Call("floor".into(), vec![self.expr(Type::Number, depth)]).into(),
                "%",
                Expr::Word(count.to_string()).into(),
            ),
        }
    }

    fn element(&mut self, depth: usize) -> Expr {
        Expr::Element(self.small(depth, 3).into())
    }

    fn call(&mut self, name: &str, parameters: &[Type], depth: usize) -> Expr {
        Expr::Call(name.into(), parameters.iter().map(|&ty| self.expr(ty, depth)).collect())
    }

    fn infix(&mut self, left: Type, operators: &[&'static str], right: Type, depth: usize) -> Expr {
        Expr::Infix(self.expr(left, depth).into(), self.pick(operators), self.expr(right, depth).into())
    }

    fn gather(&mut self, names: &[&'static str], item: Option<Type>, depth: usize) -> Expr {
        let (group, item) = self.group(depth, |it| item.map(|ty| it.expr(ty, depth).into()));
        Expr::Gather(self.pick(names), item, group.into())
    }

    fn expr(&mut self, ty: Type, depth: usize) -> Expr {
        use Type::{Number, Truth, Vector};
        let (choice, Some(depth)) = (self.below(16), depth.checked_sub(1)) else {
            return match (ty, self.below(2)) {
                (Number, 0) => Expr::Word(
                    self.pick(&["0.25", "1", "2", "3", "1e1", "s_level", "gain", "tick", "pi"]).into(),
                ),
                (Truth, 0) => Expr::Word(self.pick(&["true", "false", "s_near"]).into()),
                _ => self.name(ty),
            };
        };
        let defs: Vec<String> =
            self.defs.iter().filter(|def| def.result == ty).map(|def| def.name.clone()).collect();
        match (ty, choice) {
            (_, 0) => {
                Expr::Choice([self.expr(Truth, depth), self.expr(ty, depth), self.expr(ty, depth)].into())
            }
            (_, 1 | 2) if !defs.is_empty() => {
                let name = self.pick(&defs);
                self.call(&name, &TYPES, depth)
            }
            (_, 1..=3) => self.expr(ty, 0),
            (Number, 4..=6) => self.infix(Number, &["+", "-", "*", "/", "%"], Number, depth),
            (Number, 7) => self.infix(Truth, &["+", "*"], Number, depth),
            (Number, 8) => Expr::Infix(
                self.call("abs", &[Number], depth).into(),
                "^",
                self.expr(Number, depth.min(1)).into(),
            ),
            (Number | Vector, 9) => Expr::Prefix("-", self.expr(ty, depth).into()),
            (Number, 10) => self.element(depth),
            (Number, 11) => Expr::Part(self.expr(Vector, depth).into(), self.pick(&["x", "y"])),
            (Number, 12) => self.gather(&["sum", "min", "max", "mean", "best"], Some(Number), depth),
            (Number, 13) => self.gather(&["count", "one_of"], None, depth),
            (Number, _) => {
                let calls: [(&str, &[Type]); 8] = [
                    ("min", &[Number; 3]),
                    ("max", &[Number; 2]),
                    ("clamp", &[Number; 3]),
                    ("sin", &[Number]),
                    ("random", &[]),
                    ("random", &[Number; 2]),
                    ("length", &[Vector]),
                    ("dot", &[Vector; 2]),
                ];
                let (name, parameters) = self.pick(&calls);
                self.call(name, parameters, depth)
            }
            (Truth, 4..=8) => self.infix(Number, &["<", "<=", ">", ">=", "==", "!="], Number, depth),
            (Truth, 9..=11) => self.infix(Truth, &["and", "or"], Truth, depth),
            (Truth, 12) => Expr::Prefix("not ", self.expr(Truth, depth).into()),
            (Truth, 13) => self.infix(Vector, &["==", "!="], Vector, depth),
            (Truth, 14) => self.gather(&["any"], None, depth),
            (Truth, _) => self.call("chance", &[Number], depth),
            (Vector, 4..=6) => self.infix(Vector, &["+", "-"], Vector, depth),
            (Vector, 7) => self.infix(Vector, &["*", "/"], Number, depth),
            (Vector, 8) => self.infix(Number, &["*"], Vector, depth),
            (Vector, 10) => self.gather(&["sum", "mean"], Some(Vector), depth),
            (Vector, 11) => self.call("unit", &[Vector], depth),
            (Vector, 12) => self.call("polar", &[Number; 2], depth),
            (Vector, _) => self.call("vec", &[Number; 2], depth),
        }
    }
}

impl Expr {
    /// In brackets if it binds more loosely than `least`.
    fn text(&self, least: u8) -> String {
        let (binding, text) = match self {
            Self::Choice(parts) => {
                (0, format!("{} if {} else {}", parts[1].text(1), parts[0].text(1), parts[2].text(0)))
            }
            Self::Prefix("-", operand) => (7, format!("- {}", operand.text(7))),
            Self::Prefix(not, operand) => (3, format!("{not}{}", operand.text(3))),
            Self::Infix(left, operator, right) => {
                let (binding, on_left, on_right) = match *operator {
                    "or" => (1, 1, 2),
                    "and" => (2, 2, 3),
                    "+" | "-" => (5, 5, 6),
                    "*" | "/" | "%" => (6, 6, 7),
                    "^" => (8, 9, 7),
                    _ => (4, 5, 5),
                };
                (binding, format!("{} {operator} {}", left.text(on_left), right.text(on_right)))
            }
            Self::Word(word) => (9, word.clone()),
            Self::Element(index) => (9, format!("q[{}]", index.text(0))),
            Self::Part(vector, part) => (9, format!("{}.{part}", vector.text(9))),
            Self::Call(name, arguments) => (
                9,
                format!("{name}({})", arguments.iter().map(|it| it.text(0)).collect::<Vec<_>>().join(", ")),
            ),
            Self::Gather(name, item, group) => (
                9,
                format!(
                    "{name}({}{})",
                    item.as_ref().map_or(String::new(), |it| it.text(0) + " for "),
                    group.text()
                ),
            ),
        };
        if binding < least { format!("({text})") } else { text }
    }
}

impl Group {
    fn text(&self) -> String {
        let condition = self.condition.as_ref().map_or(String::new(), |it| format!(" if {}", it.text(1)));
        format!("{} in range({}){condition}", self.member, self.count.text(0))
    }
}

fn block(header: String, statements: &[Statement]) -> String {
    let text = |statement: &Statement| match statement {
        Statement::Let(name, value) => format!("let {name} = {}\n", value.text(0)),
        Statement::Assign(target, operator, value) => {
            format!("{} {operator} {}\n", target.text(0), value.text(0))
        }
        Statement::Return(value) => format!("return {}\n", value.text(0)),
        Statement::For(group, body) => block(format!("for {}", group.text()), body),
        Statement::If(branches, otherwise) => {
            let words = ["if"].into_iter().chain(std::iter::repeat("elif"));
            let branches = words
                .zip(branches)
                .map(|(word, (condition, body))| block(format!("{word} {}", condition.text(0)), body));
            branches.chain((!otherwise.is_empty()).then(|| block("else".into(), otherwise))).collect()
        }
    };
    let body: String = statements.iter().map(text).collect();
    body.lines().fold(header + ":\n", |text, line| text + "  " + line + "\n")
}

impl Program {
    pub fn text(&self) -> String {
        let defs: String = self
            .defs
            .iter()
            .map(|def| block(format!("def {}(p, ok: truth, w: vector)", def.name), &def.body))
            .collect();
        format!("{VARIABLES}{defs}{}", block("each tick".into(), &self.each_tick))
    }
}
