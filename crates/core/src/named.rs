//! Enums whose values users choose by name. Every front end parses and prints them the same way.

/// An enum whose values have names. They parse in any letter case, and with `_` for `-`.
pub trait Named: Copy + std::str::FromStr<Err = UnknownName> + 'static {
    /// Each value that can be chosen: its usual name and any others, and a line of help.
    const CHOICES: &[(Self, &[&str], &str)];
}

/// A word that names no value. It prints as `must be one of single, multi, not "many"`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be one of {}, not {word:?}", names.join(", "))]
pub struct UnknownName {
    word: String,
    names: Vec<&'static str>,
}

#[doc(hidden)]
pub fn parse_name<T: Named>(word: &str) -> Result<T, UnknownName> {
    let plain = word.to_ascii_lowercase().replace('_', "-");
    let chosen = T::CHOICES.iter().find(|(_, names, _)| names.contains(&plain.as_str()));
    let names = || T::CHOICES.iter().map(|(_, names, _)| names[0]).collect();
    chosen.map(|choice| choice.0).ok_or_else(|| UnknownName { word: word.into(), names: names() })
}

/// Declares a [`Named`] enum, with `ALL`, `name`, `FromStr`, `Display` and `Serialize`. The first
/// line of a value's documentation is its help. A value after `else` cannot be chosen by name.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $enum:ident {
            $(#[doc = $help:literal] $(#[$more:meta])* $value:ident = $name:literal $(| $alias:literal)*,)*
        } $(else {
            $(#[$other_attribute:meta])* $other:ident = $other_name:literal,
        })?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $(#[doc = $help] $(#[$more])* $value,)*
            $($(#[$other_attribute])* $other,)?
        }

        impl $enum {
            /// Every value that can be chosen by name.
            pub const ALL: &[$enum] = &[$($enum::$value),*];

            /// The name that the command, Python and JavaScript use.
            pub const fn name(self) -> &'static str {
                match self {
                    $($enum::$value => $name,)*
                    $($enum::$other => $other_name,)?
                }
            }
        }

        impl $crate::Named for $enum {
            const CHOICES: &[($enum, &[&str], &str)] = &[$(($enum::$value, &[$name $(, $alias)*], $help)),*];
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(word: &str) -> Result<$enum, Self::Err> {
                $crate::parse_name(word)
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl serde::Serialize for $enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}
