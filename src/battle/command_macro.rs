//! What a declaration in `commands.rs` comes to.

use crate::effects::CastStart;
use crate::state::UnitId;
use crate::unit::CastRefusal;

/// What a [`Command`](crate::Command) returned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// Nothing more to say.
    Done,
    /// The ids of the new units.
    Spawned(Vec<UnitId>),
    /// How many buffs were applied or removed.
    Count(usize),
    /// What became of each cast.
    Casts(Vec<Result<CastStart, CastRefusal>>),
}

macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $Variant:ident = $method:ident($($field:ident: $Type:tt),*) $(-> $Reply:ident($Result:ty))?;
    )*) => {
        /// A call on a battle, with its arguments. Peers must agree on [`Rules::fingerprint`](crate::Rules::fingerprint).
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the fields are the method's arguments")]
        pub enum Command {
            $(
                #[doc = concat!("[`Battle::", stringify!($method), "`].")]
                $Variant { $($field: commands!(@field $Type)),* },
            )*
        }

        impl Battle {
            /// Makes the call that a command stands for.
            pub fn apply(&mut self, command: &Command) -> Result<Reply, Error> {
                match command {
                    $(Command::$Variant { $($field),* } => {
                        self.$method($(commands!(@lend $field $Type)),*).map(commands!(@reply $($Reply)?))
                    })*
                }
            }

            $(
                $(#[$doc])*
                pub fn $method(
                    &mut self,
                    $($field: commands!(@argument $Type)),*
                ) -> Result<commands!(@result $($Result)?), Error> {
                    $(let $field = commands!(@convert $field $Type);)*
                    self.record(|| Command::$Variant { $($field: $field.to_owned()),* });
                    pastey::paste!(self.[<run_ $method>]($($field),*))
                }
            )*
        }

        impl Translate for Command {
            fn translate(&mut self, dictionary: &Dictionary) -> Result<(), Untranslatable> {
                match self {
                    $(Self::$Variant { $($field),* } => { $($field.translate(dictionary)?;)* })*
                }
                Ok(())
            }
        }
    };
    (@field [$Item:ty]) => { Vec<$Item> };
    (@field str) => { String };
    (@field {$Type:ty}) => { $Type };
    (@field ($Type:ty)) => { $Type };
    (@field $Type:ident) => { $Type };
    (@argument [$Item:ty]) => { &[$Item] };
    (@argument str) => { &str };
    (@argument {$Type:ty}) => { impl Into<$Type> };
    (@argument $Type:tt) => { commands!(@field $Type) };
    (@lend $field:ident [$Item:ty]) => { $field };
    (@lend $field:ident str) => { $field };
    (@lend $field:ident $Type:tt) => { $field.clone() };
    (@convert $field:ident {$Type:ty}) => { Into::<$Type>::into($field) };
    (@convert $field:ident $Type:tt) => { $field };
    (@result $Result:ty) => { $Result };
    (@result) => { () };
    (@reply $Reply:ident) => { Reply::$Reply };
    (@reply) => { |()| Reply::Done };
}

pub(super) use commands;
