//! A deserializer over a JSON value, whose errors carry a path.
//!
//! `serde_path_to_error` does the same, but it and `serde_json` are compiled afresh for every type
//! that they read, which made them a quarter of the WebAssembly module. This one offers each type
//! only the form that it asks for.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Expected, Visitor};
use serde_json::Value;

use crate::{Code, Error};

type Result<T> = std::result::Result<T, Fault>;

/// A path and a problem. Boxed, so that results stay small.
#[derive(Debug)]
pub(super) struct Fault(Box<(String, String)>);

impl Fault {
    pub fn into_error(self, root: &str, code: Code) -> Error {
        Error::at(code, &format!("{root}{}", self.0.0), &self.0.1)
    }

    #[inline(never)]
    fn in_field(mut self, name: &str) -> Self {
        self.0.0.insert_str(0, &format!(".{name}"));
        self
    }

    #[inline(never)]
    fn in_item(mut self, index: usize) -> Self {
        self.0.0.insert_str(0, &format!("[{index}]"));
        self
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self(Box::new((String::new(), problem.to_string())))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Fault {}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Value);

impl Reader<'_> {
    #[inline(never)]
    fn is_not(self, expected: &dyn Expected) -> Fault {
        let found = match self.0 {
            Value::Array(_) => "an array".into(),
            Value::Object(_) => "an object".into(),
            scalar => scalar.to_string().chars().take(40).collect::<String>(),
        };
        de::Error::custom(format_args!("must be {expected}, but is {found}"))
    }
}

/// Implements the methods that accept one kind of value.
macro_rules! expect {
    ($($method:ident $(($($ignored:ty),*))?)|+ => $name:literal, $get:ident, $visit:ident, $wrap:expr) => {$(
        fn $method<V: Visitor<'de>>(self, $($(_: $ignored,)*)? visitor: V) -> Result<V::Value> {
            visitor.$visit($wrap(self.0.$get().ok_or_else(|| self.is_not(&$name))?))
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    expect!(deserialize_bool => "true or false", as_bool, visit_bool, |value| value);
    expect!(deserialize_u8 | deserialize_u16 | deserialize_u32 | deserialize_u64
        => "a whole number, 0 or more", as_u64, visit_u64, |value| value);
    expect!(deserialize_f32 | deserialize_f64 => "a number", as_f64, visit_f64, |value| value);
    expect!(deserialize_str | deserialize_string | deserialize_identifier
        => "a string", as_str, visit_borrowed_str, |value| value);
    expect!(deserialize_seq | deserialize_tuple(usize) | deserialize_tuple_struct(&'static str, usize)
        => "an array", as_array, visit_seq, |items: &'de Vec<Value>| Items(items.iter().enumerate()));
    expect!(deserialize_map | deserialize_struct(&'static str, &'static [&'static str])
        => "an object", as_object, visit_map, Fields::of);

    serde::forward_to_deserialize_any!(i8 i16 i32 i64 char bytes byte_buf unit unit_struct);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) if number.is_u64() => self.deserialize_u64(visitor),
            Value::Number(number) => match number.as_i64() {
                Some(negative) => visitor.visit_i64(negative),
                None => self.deserialize_f64(visitor),
            },
            Value::String(_) => self.deserialize_str(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        let tagged = self.0.as_object().and_then(|fields| fields.iter().next());
        let variant = tagged.map(|(name, content)| (name.as_str(), content));
        let variant = variant.or(self.0.as_str().map(|name| (name, &Value::Null)));
        let (name, content) = variant.ok_or_else(|| self.is_not(&"a string"))?;
        visitor.visit_enum(Variant(name, Reader(content)))
    }
}

struct Items<'de>(std::iter::Enumerate<std::slice::Iter<'de, Value>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item)).map(Some).map_err(|fault| fault.in_item(index))
    }
}

struct Fields<'de> {
    rest: serde_json::map::Iter<'de>,
    current: (&'de str, &'de Value),
}

impl<'de> Fields<'de> {
    fn of(fields: &'de serde_json::Map<String, Value>) -> Self {
        Self { rest: fields.iter(), current: ("", &Value::Null) }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((name, value)) = self.rest.next() else { return Ok(None) };
        self.current = (name, value);
        seed.deserialize(StrDeserializer::<Fault>::new(name))
            .map(Some)
            .map_err(|fault| fault.in_field(name))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader(self.current.1)).map_err(|fault| fault.in_field(self.current.0))
    }
}

struct Variant<'de>(&'de str, Reader<'de>);

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Fault;
    type Variant = Reader<'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'de>)> {
        Ok((seed.deserialize(StrDeserializer::new(self.0))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'de> {
    type Error = Fault;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_seq(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_map(self, visitor)
    }
}
