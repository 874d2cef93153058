//! Tuples of up to twelve values.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Field, Fields, Shape, Style};
use crate::walk::{At, Contents, Counter, NO_CHECK, Node, Visitor};

const fn fields_of(tuple: &'static Shape) -> &'static Fields {
    match tuple {
        Shape::Tuple(fields) => fields,
        _ => &Fields::UNIT,
    }
}

macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $ty:ident $index:tt $($rest:tt)*) => {
        tuple!($($done)* $ty $index);
        tuples!([$($done)* $ty $index] $($rest)*);
    };
}

macro_rules! tuple {
    ($($ty:ident $index:tt)+) => {
        impl<$($ty: Contract),+> Contract for ($($ty,)+) {
            const SHAPE: &'static Shape = &Shape::Tuple(&Fields {
                style: Style::Tuple,
                list: &[$(Field::new(stringify!($index), $ty::SHAPE)),+],
                ..Fields::UNIT
            });

            fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
                let mut tuple = reader.object::<1>(fields_of(Self::SHAPE), at)?;
                let mut slots = ($(None::<$ty>,)+);
                while let Some(index) = tuple.next_by_itself(reader) {
                    match index {
                        $($index => slots.$index = $ty::read(reader, tuple.at()),)+
                        _ => {}
                    }
                }
                Some(($(slots.$index?,)+))
            }

            fn node(&self) -> Node<'_> {
                Node::List(fields_of(Self::SHAPE).list.len())
            }

            #[inline]
            fn count(&self, counter: &mut Counter<'_>, site: usize) {
                let first = counter.within(site);
                $(self.$index.count(counter, first + $index);)+
            }

            fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
                Contents { fields: fields_of(Self::SHAPE), values: &[$(&self.$index),+], check: NO_CHECK }.visit(visitor, at);
            }

            fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
                let mut at = at.fields(fields_of(Self::SHAPE));
                $(self.$index.normalize(checker, at.select($index));)+
            }
        }
    };
}

tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
