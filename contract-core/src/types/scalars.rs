//! Booleans, numbers and the unit.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Constraints, Exact, Integer, Shape};
use crate::verdict::Expected;
use crate::walk::{At, Node};
use std::num::NonZero;

impl Contract for () {
    const SHAPE: &'static Shape = &Shape::Null;

    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        reader.unit(at)
    }

    fn node(&self) -> Node<'_> {
        Node::Null
    }
}

impl Contract for bool {
    const SHAPE: &'static Shape = &Shape::Bool;

    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        let value = reader.bool();
        if value.is_none() {
            reader.wrong_type(at, Expected::Shape(Self::SHAPE));
        }
        value
    }

    #[inline]
    fn node(&self) -> Node<'_> {
        Node::Bool(*self)
    }
}

macro_rules! number {
    ($ty:ty, $shape:expr, |$reader:ident, $at:ident| $read:expr) => {
        impl Contract for $ty {
            const SHAPE: &'static Shape = &$shape;

            fn read($reader: &mut Reader<'_>, $at: &At<'_>) -> Option<Self> {
                $read
            }

            #[inline]
            fn node(&self) -> Node<'_> {
                Node::Number(Exact(*self).number())
            }

            #[inline(always)]
            fn meets(
                &self,
                constraints: &'static Constraints,
                checker: &mut Checker<'_>,
                at: &At<'_>,
            ) {
                checker.number_meets(Exact(*self).number(), constraints, at);
            }
        }
    };
}

macro_rules! integers {
    ($($ty:ty),+; pointer_sized: $pointer_sized:literal) => {$(
        number!(
            $ty,
            Shape::Integer(Integer { min: <$ty>::MIN as i128, max: <$ty>::MAX as u128, skips_zero: false, pointer_sized: $pointer_sized }),
            |reader, at| reader.integer(Self::SHAPE, at)
        );
        number!(
            NonZero<$ty>,
            Shape::Integer(Integer { min: Self::MIN.get() as i128, max: <$ty>::MAX as u128, skips_zero: <$ty>::MIN != 0, pointer_sized: $pointer_sized }),
            |reader, at| {
                let start = reader.pos;
                NonZero::new(reader.integer(Self::SHAPE, at)?).or_else(|| reader.out_of_range(start, Self::SHAPE, at))
            }
        );
    )+};
}

integers!(i8, i16, i32, i64, i128, u8, u16, u32, u64, u128; pointer_sized: false);
integers!(isize, usize; pointer_sized: true);
number!(f32, Shape::F32, |reader, at| reader.f32(at));
number!(f64, Shape::F64, |reader, at| reader.f64(at));
