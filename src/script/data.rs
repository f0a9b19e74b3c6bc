//! Scripts' arrays and maps as tables and charts.

use std::any::TypeId;
use std::collections::BTreeSet;

use rhai::Dynamic;
use serde_json::Value;

use super::convert::{ARRAY, Argument, MAP, argument, read};
use super::{display, types};
use crate::error::{Result, bail};
use crate::render::{Chart, Series};
use crate::report::Table;
use crate::words;

/// An array of maps.
pub struct Rows(Vec<Value>);

argument!(Rows, "array", [ARRAY], |value, name| match value.as_array_ref() {
    Ok(rows) => match rows.iter().position(|row| !row.is_map()) {
        Some(index) => bail!(
            "`{name}` must be an array of maps, but item {index} is of type {}",
            types::name_of(&rows[index])
        ),
        None => Some(Rows(rows.iter().map(|row| json(row, 0)).collect())),
    },
    Err(_) => None,
});

argument!(Vec<String>, "array", [ARRAY], |value, name| match value.as_array_ref() {
    Ok(items) => Some(
        items.iter().map(|item| read(Some(item), &format!("{name}[…]"))).collect::<Result<_>>()?
    ),
    Err(_) => None,
});

argument!(Chart, "array or map", [ARRAY, MAP], |value, _| Some(Chart::new(
    match value.as_map_ref() {
        Ok(named) =>
            named.iter().map(|(name, points)| series(name, points)).collect::<Result<_>>()?,
        Err(_) => vec![series("", value)?],
    }
)?));

impl Rows {
    /// With every key as a column, in alphabetical order, unless `columns` chooses.
    pub fn into_table(self, columns: Option<Vec<String>>) -> Result<Table> {
        let keys: BTreeSet<&String> =
            self.0.iter().filter_map(Value::as_object).flat_map(|row| row.keys()).collect();
        if let Some(unknown) =
            columns.iter().flatten().find(|column| !self.0.is_empty() && !keys.contains(column))
        {
            bail!(
                "no row has a column {unknown:?}; they have {}{}",
                words::listed(&keys, "and"),
                words::suggestion(unknown, &keys)
            );
        }
        Ok(Table::of_records(
            &self.0,
            columns.unwrap_or_else(|| keys.into_iter().cloned().collect()),
        ))
    }
}

fn json(value: &Dynamic, depth: usize) -> Value {
    if let Ok(items) = value.as_array_ref()
        && depth < display::DEEPEST
    {
        items.iter().map(|item| json(item, depth + 1)).collect()
    } else if let Ok(fields) = value.as_map_ref()
        && depth < display::DEEPEST
    {
        fields.iter().map(|(name, field)| (name.as_str(), json(field, depth + 1))).collect()
    } else if value.is_unit() {
        Value::Null
    } else {
        let number = value.as_int().map(Value::from).or(value.as_float().map(Value::from));
        number.or(value.as_bool().map(Value::from)).unwrap_or_else(|_| display::plain(value).into())
    }
}

fn series(name: &str, values: &Dynamic) -> Result<Series> {
    let Ok(values) = values.as_array_ref() else {
        bail!("the series {name:?} must be an array, not of type {}", types::name_of(values));
    };
    let number = |value: &Dynamic| f64::from_dynamic(value, "").ok().flatten();
    let point = |(index, value): (usize, &Dynamic)| {
        let pair = value
            .as_array_ref()
            .ok()
            .filter(|pair| pair.len() == 2)
            .and_then(|pair| number(&pair[0]).zip(number(&pair[1])));
        match pair.or(number(value).map(|y| (index as f64, y))) {
            Some(point) => Ok(point),
            None => bail!(
                "a series holds numbers or [x, y] pairs, but item {index} is {}",
                display::inline(value)
            ),
        }
    };
    Ok(Series {
        name: name.to_owned(),
        points: values.iter().enumerate().map(point).collect::<Result<_>>()?,
    })
}
