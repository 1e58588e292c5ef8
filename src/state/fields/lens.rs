//! The way from a value to one of its parts, to read or to write that.

use std::marker::PhantomData;

pub(crate) trait Lens<Outer, Part: Copy>: Copy {
    fn get(self, outer: &Outer) -> Part;
    fn set(self, outer: &mut Outer, part: Part);

    /// The way on to a part of the part.
    #[inline(always)]
    fn then<Inner: Copy>(
        self,
        get: impl Fn(Part) -> Inner + Copy,
        set: impl Fn(&mut Part, Inner) + Copy,
    ) -> impl Lens<Outer, Inner> {
        Then { first: self, get, set, part: PhantomData }
    }
}

/// From a value to itself.
#[derive(Clone, Copy)]
pub(crate) struct Whole;

impl<T: Copy> Lens<T, T> for Whole {
    #[inline(always)]
    fn get(self, outer: &T) -> T {
        *outer
    }

    #[inline(always)]
    fn set(self, outer: &mut T, part: T) {
        *outer = part;
    }
}

#[derive(Clone, Copy)]
struct Then<First, Get, Set, Part> {
    first: First,
    get: Get,
    set: Set,
    part: PhantomData<Part>,
}

impl<Outer, Part: Copy, Inner: Copy, First, Get, Set> Lens<Outer, Inner> for Then<First, Get, Set, Part>
where
    First: Lens<Outer, Part>,
    Get: Fn(Part) -> Inner + Copy,
    Set: Fn(&mut Part, Inner) + Copy,
{
    #[inline(always)]
    fn get(self, outer: &Outer) -> Inner {
        (self.get)(self.first.get(outer))
    }

    #[inline(always)]
    fn set(self, outer: &mut Outer, inner: Inner) {
        let mut part = self.first.get(outer);
        (self.set)(&mut part, inner);
        self.first.set(outer, part);
    }
}
