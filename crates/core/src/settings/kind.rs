//! What sort of value a parameter's type wants, learnt by asking it to deserialise itself.
//!
//! So an author declares a parameter with no more than its field: an enum that derives
//! `Deserialize` gets its choices listed, checked and suggested.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeOwned, Visitor};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Integer {
        least: i128,
        most: i128,
    },
    Switch,
    Choice(&'static [&'static str]),
    Text,
    /// Anything else. It is offered a number if the word is one, and otherwise the word.
    Other,
}

impl Kind {
    pub(crate) fn of<T: DeserializeOwned>() -> Self {
        T::deserialize(Probe).err().map_or(Self::Other, |Asked(kind)| kind)
    }
}

/// A deserialiser that gives nothing, and fails with what it was asked for.
struct Probe;

#[derive(Debug)]
struct Asked(Kind);

impl Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "asked for {:?}", self.0)
    }
}

impl std::error::Error for Asked {}

impl de::Error for Asked {
    fn custom<T: Display>(_: T) -> Self {
        Self(Kind::Other)
    }
}

macro_rules! asked {
    ($($method:ident => $kind:expr,)+) => {$(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Asked> {
            Err(Asked($kind))
        }
    )+};
}

macro_rules! integer {
    ($type:ty) => {
        Kind::Integer { least: <$type>::MIN.into(), most: <$type>::MAX.into() }
    };
}

impl<'de> de::Deserializer<'de> for Probe {
    type Error = Asked;

    asked! {
        deserialize_any => Kind::Other,
        deserialize_bool => Kind::Switch,
        deserialize_str => Kind::Text,
        deserialize_string => Kind::Text,
        deserialize_i8 => integer!(i8),
        deserialize_i16 => integer!(i16),
        deserialize_i32 => integer!(i32),
        deserialize_i64 => integer!(i64),
        deserialize_u8 => integer!(u8),
        deserialize_u16 => integer!(u16),
        deserialize_u32 => integer!(u32),
        deserialize_u64 => integer!(u64),
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Asked> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Asked> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Asked> {
        Err(Asked(Kind::Choice(variants)))
    }

    serde::forward_to_deserialize_any! {
        i128 u128 f32 f64 char bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
