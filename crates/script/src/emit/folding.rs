//! What can be known of an expression before it runs.

use crate::code::Holder;
use crate::tree::{Arithmetic, Cell, Expr, Node, Operation, Owner, Type};

impl Expr {
    /// Its value, if it is only arithmetic on plain numbers, as `-20 deg` is. A NaN is left to happen as it runs.
    pub(super) fn constant(&self) -> Option<f64> {
        let value = match &self.node {
            Node::Number(value) => *value,
            Node::Apply(Operation::Unary(function), operands) => function.of(operands[0].constant()?),
            Node::Apply(Operation::Arithmetic(arithmetic), operands) if self.ty == Type::Number => {
                let b = operands[1].constant()?;
                let a = operands[0].constant()?;
                match arithmetic {
                    Arithmetic::Add => a + b,
                    Arithmetic::Subtract => a - b,
                    Arithmetic::Multiply => a * b,
                    Arithmetic::Divide => a / b,
                }
            }
            _ => return None,
        };
        (!value.is_nan()).then_some(value)
    }

    /// Whether it surely changes no variable.
    pub(super) fn is_simple(&self) -> bool {
        match &self.node {
            Node::Number(_) | Node::Local(_) | Node::Setting(_) => true,
            Node::Load(cell) => cell.plain_holder().is_some(),
            Node::Apply(_, operands) => operands.iter().all(Self::is_simple),
            _ => false,
        }
    }
}

impl Cell {
    /// Whose it is, if nothing need be worked out to find it.
    pub(super) fn plain_holder(&self) -> Option<Holder> {
        match self.owner {
            _ if self.element.is_some() => None,
            Owner::Me => Some(Holder::Me),
            Owner::World => Some(Holder::World),
            Owner::Parent | Owner::Other(_) => None,
        }
    }
}
