//! Error codes, their messages, and the guard that keeps panics on this side.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. After an error, the battle is as it was, and `maniple_last_error` names the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    /// It worked.
    Ok,
    /// A pointer was null.
    NullPointer,
    /// A number, an enum, a position or a text was unusable.
    InvalidArgument,
    /// An array had the wrong number of items.
    WrongLength,
    /// The results do not fit. Their count has been written, so call again with that much room.
    BufferTooSmall,
    /// The id names no unit of this battle.
    StaleUnit,
    /// The rules have no definition of that name or id.
    UnknownDefinition,
    /// The text is not a valid rule set or scenario.
    InvalidRules,
    /// The bytes are damaged, or belong to other rules or another version.
    InvalidData,
    /// The arguments are sound but the battle does not allow it, as when a unit cannot pay.
    Refused,
    /// A replay did not go as it was recorded. The tick in which that was found has run.
    Diverged,
    /// The battle is in another call, on another thread or around this hook.
    Busy,
    /// A fault in the engine. A battle that it interrupted can only be freed.
    Panicked,
}

#[derive(Debug)]
pub(crate) struct Failure(pub Status, pub String);

pub(crate) type Checked<T = ()> = Result<T, Failure>;

impl From<maniple::Error> for Failure {
    fn from(error: maniple::Error) -> Self {
        use maniple::Error;
        let status = match error {
            Error::StaleUnit(_) => Status::StaleUnit,
            Error::WrongLength { .. } | Error::Geometry(maniple::AreaError::Grid { .. }) => Status::WrongLength,
            Error::UnknownDefinition { .. } => Status::UnknownDefinition,
            Error::Geometry(_) | Error::OutOfRange { .. } | Error::Threads(_) | Error::ChunkRows(_) => {
                Status::InvalidArgument
            }
            _ => Status::Refused,
        };
        Self(status, error.to_string())
    }
}

impl From<maniple::AreaError> for Failure {
    fn from(error: maniple::AreaError) -> Self {
        maniple::Error::from(error).into()
    }
}

impl From<maniple::RulesError> for Failure {
    fn from(error: maniple::RulesError) -> Self {
        Self(Status::InvalidRules, error.to_string())
    }
}

impl From<maniple::LoadError> for Failure {
    fn from(error: maniple::LoadError) -> Self {
        match error {
            maniple::LoadError::Config(error) => error.into(),
            other => Self(Status::InvalidData, other.to_string()),
        }
    }
}

impl From<maniple::PlaybackError> for Failure {
    fn from(error: maniple::PlaybackError) -> Self {
        let status = match error {
            maniple::PlaybackError::Diverged { .. } => Status::Diverged,
            maniple::PlaybackError::NoSuchTick(_) => Status::InvalidArgument,
            _ => Status::InvalidData,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

impl Failure {
    /// Leaves the message for `maniple_last_error`.
    pub fn report(self) -> Status {
        let message = CString::new(self.1.replace('\0', "\\0")).unwrap_or_default();
        // A call from the destructor of a host's thread-local may find ours gone.
        _ = LAST_ERROR.try_with(|last| last.replace(message));
        self.0
    }
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Checked) -> Status {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(Status::Panicked, format!("a fault in the engine: {}", cause.unwrap_or("no cause was given"))))
    });
    result.map_or_else(Failure::report, |()| Status::Ok)
}

/// The UTF-8 message of this thread's last error, valid until its next. Never null.
#[unsafe(no_mangle)]
pub extern "C" fn maniple_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
