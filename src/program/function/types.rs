//! The types that a called function may take and return, in every language's spelling.

use crate::base::text::{Literal, pattern};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Type {
    Integer,
    Real,
    Boolean,
    Letter,
    Text,
    List(Box<Type>),
    /// The source does not say.
    Any,
}

impl Type {
    /// `None` for a type that cannot be passed.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.trim().trim_matches(['"', '\'']).trim();
        let generic = pattern(
            r"^(?:\w+(?:::|\.))*(vector|List|ArrayList|list|Array|Sequence|Optional)\s*[<\[](.*)[>\]]$",
        );
        if let Some(item) = name.strip_suffix("[]") {
            return Some(Self::List(Box::new(Self::named(item)?)));
        } else if let Some(parts) = generic.captures(name) {
            let item = Self::named(&parts[2])?;
            return Some(if &parts[1] == "Optional" {
                item
            } else {
                Self::List(Box::new(item))
            });
        }
        let integer = pattern(
            r"^((un)?signed|short|long|int|\s)+$|^(std::)?(size_t|u?int\d+_t)$|^(Integer|Long|ll)$",
        );
        Some(match name {
            "" | "number" | "any" | "Any" => Self::Any,
            "list" | "List" => Self::List(Box::new(Self::Any)),
            "double" | "float" | "long double" | "Double" | "Float" => Self::Real,
            "bool" | "boolean" | "Boolean" => Self::Boolean,
            "char" | "Character" | "character" => Self::Letter,
            "string" | "std::string" | "String" | "str" => Self::Text,
            _ if integer.is_match(name) => Self::Integer,
            _ => return None,
        })
    }

    pub fn holds(&self, value: &Literal) -> bool {
        match (self, value) {
            (Self::List(item), Literal::List(items)) => items.iter().all(|it| item.holds(it)),
            (Self::Integer, Literal::Number(digits)) => !digits.contains(['.', 'e', 'E']),
            (Self::Letter, Literal::Text(text)) => text.len() == 1,
            (Self::Any, _)
            | (Self::Real, Literal::Number(_))
            | (Self::Boolean, Literal::Boolean(_))
            | (Self::Text, Literal::Text(_)) => true,
            _ => false,
        }
    }

    /// The same type, with what it leaves open taken from a value.
    pub fn seen_as(self, value: &Literal) -> Self {
        match (self, value) {
            (Self::List(item), Literal::List(items)) => {
                Self::List(Box::new(items.iter().fold(*item, Self::seen_as)))
            }
            (Self::Any, Literal::List(_)) => Self::List(Box::new(Self::Any)).seen_as(value),
            (Self::Any | Self::Integer, Literal::Number(_)) if Self::Integer.holds(value) => {
                Self::Integer
            }
            (Self::Any | Self::Integer, Literal::Number(_)) => Self::Real,
            (Self::Any, Literal::Text(_)) => Self::Text,
            (Self::Any, Literal::Boolean(_)) => Self::Boolean,
            (known, _) => known,
        }
    }
}
