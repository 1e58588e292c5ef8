//! Turning the caller's pointers and numbers into checked values. Each macro names its argument in the error.

use crate::status::{Checked, Failure, Status};
use bytemuck::CheckedBitPattern;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

/// What a pointer points to.
macro_rules! given {
    ($pointer:ident) => {
        (&*crate::arguments::check_pointer($pointer, stringify!($pointer))?)
    };
}

/// What a handle points to, to change it.
macro_rules! given_mut {
    ($pointer:ident) => {
        &mut *crate::arguments::check_pointer($pointer, stringify!($pointer))?.cast_mut()
    };
}

/// The items of a pointer and a count.
macro_rules! list {
    ($pointer:expr, $count:expr) => {
        crate::arguments::list($pointer, $count, stringify!($pointer))?
    };
}

/// Text that ends in a zero byte.
macro_rules! name {
    ($pointer:ident) => {
        crate::arguments::name($pointer, stringify!($pointer))?
    };
}

/// The place for a result. Take it before changing the battle, since an error must change nothing.
macro_rules! out {
    ($pointer:ident) => {
        crate::arguments::out($pointer, stringify!($pointer))?
    };
}

/// The variant of an enum.
macro_rules! choice {
    ($value:expr) => {
        crate::arguments::choice($value)?
    };
}

/// Converts an enum that C gives to the engine's, whose variants have the same names.
macro_rules! accept {
    ($ours:ident => $theirs:ty: $($variant:ident)* $(, not $other:ident)?) => {
        impl $ours {
            pub(crate) unsafe fn checked(value: std::mem::MaybeUninit<Self>) -> crate::status::Checked<$theirs> {
                match choice!(value) {
                    $(Self::$variant => Ok(<$theirs>::$variant),)*
                    $(Self::$other => Err(crate::arguments::no_variant::<Self>(Self::$other as u32)),)?
                }
            }
        }
    };
}

/// Converts one of the engine's enums to ours, whose variants have the same names.
macro_rules! report {
    ($theirs:ty => $ours:ident: $($variant:ident)* $(, else $other:ident)?) => {
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                match value {
                    $(<$theirs>::$variant => Self::$variant,)*
                    $(_ => Self::$other,)?
                }
            }
        }
    };
}

pub(crate) fn check_pointer<T>(pointer: *const T, name: &str) -> Checked<*const T> {
    if pointer.is_null() {
        Err(Failure(Status::NullPointer, format!("`{name}` is null")))
    } else if !pointer.is_aligned() {
        Err(Failure(Status::InvalidArgument, format!("`{name}` is not aligned to {} bytes", align_of::<T>())))
    } else {
        Ok(pointer)
    }
}

/// A negative count arrives as a vast one, which this refuses before anything is read.
fn check_count<T>(count: usize, name: &str) -> Checked {
    let most = i32::MAX as usize / size_of::<T>();
    let too_long = || Failure(Status::WrongLength, format!("`{name}` has {count} items, past the limit of {most}"));
    (count <= most).then_some(()).ok_or_else(too_long)
}

pub(crate) unsafe fn list<'a, T>(pointer: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_count::<T>(count, name)?;
    Ok(std::slice::from_raw_parts(check_pointer(pointer, name)?, count))
}

pub(crate) fn utf8<'a>(bytes: &'a [u8], name: &str) -> Checked<&'a str> {
    str::from_utf8(bytes).map_err(|error| Failure(Status::InvalidArgument, format!("`{name}` is not UTF-8: {error}")))
}

pub(crate) unsafe fn name<'a>(pointer: *const c_char, name: &str) -> Checked<&'a str> {
    utf8(CStr::from_ptr(check_pointer(pointer, name)?).to_bytes(), name)
}

pub(crate) unsafe fn out<'a, T>(pointer: *mut T, name: &str) -> Checked<&'a mut MaybeUninit<T>> {
    check_pointer(pointer, name).map(|_| &mut *pointer.cast())
}

/// Writes a result that the caller may decline with null.
pub(crate) unsafe fn offer<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        pointer.write_unaligned(value);
    }
}

/// The same for an array of results.
pub(crate) unsafe fn offer_all<T>(pointer: *mut T, values: impl IntoIterator<Item = T>) {
    if !pointer.is_null() {
        values.into_iter().enumerate().for_each(|(place, value)| pointer.add(place).write_unaligned(value));
    }
}

/// Writes as many items as fit, and the count of all of them.
pub(crate) unsafe fn fill<T>(
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
    items: impl IntoIterator<Item = T>,
) -> Checked {
    let (count, mut total) = (out!(count), 0);
    if capacity > 0 {
        check_pointer(buffer, "buffer").and(check_count::<T>(capacity, "buffer"))?;
    }
    for item in items {
        if total < capacity {
            buffer.add(total).write(item);
        }
        total += 1;
    }
    count.write(total);
    let too_small = || Failure(Status::BufferTooSmall, format!("there are {total} items, and room for {capacity}"));
    (total <= capacity).then_some(()).ok_or_else(too_small)
}

/// Makes a handle, or leaves null if that fails.
pub(crate) fn create<T>(handle: &mut MaybeUninit<*mut T>, make: impl FnOnce() -> Checked<T>) -> Checked {
    let handle = handle.write(std::ptr::null_mut());
    *handle = Box::into_raw(Box::new(make()?));
    Ok(())
}

pub(crate) unsafe fn destroy<T: ?Sized>(handle: *mut T) -> Checked {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
    Ok(())
}

pub(crate) unsafe fn choice<Enum: CheckedBitPattern<Bits = u32>>(value: MaybeUninit<Enum>) -> Checked<Enum> {
    let number = value.as_ptr().cast::<u32>().read();
    bytemuck::checked::try_cast(number).map_err(|_| no_variant::<Enum>(number))
}

pub(crate) fn no_variant<Enum>(number: u32) -> Failure {
    let name = std::any::type_name::<Enum>().rsplit("::").next().unwrap_or_default();
    Failure(Status::InvalidArgument, format!("{number} is not a valid {name}"))
}
